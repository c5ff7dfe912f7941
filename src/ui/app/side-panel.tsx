import { PanelLeftClose, PanelLeftOpen } from 'lucide-react';
import { VisuallyHidden } from 'radix-ui';
import { type ReactNode, useLayoutEffect, useState } from 'react';
import { Panel, usePanelRef } from 'react-resizable-panels';
import { IconButton } from '../kit/button';
import { useShortcut } from '../kit/shortcuts';
import { useIsMapShown } from '../state/map';
import { setSideOpen } from '../state/selection';
import { usePage } from '../state/store';
import styles from './app.module.css';
import { MapTabs } from './map-tabs';
import { SideTabs } from './side-tabs';

const WIDTH = 268;

/** It closes by its button, and also when its edge is dragged shut. */
export function SidePanel(): ReactNode {
  const isOpen = usePage(({ isSideOpen }) => isSideOpen);
  const isMapShown = useIsMapShown();
  const [firstWidth] = useState(isOpen ? WIDTH : 0);
  const panel = usePanelRef();
  const [applied, setApplied] = useState(isOpen);
  useLayoutEffect(() => {
    if (applied === isOpen) return;
    setApplied(isOpen);
    if (!isOpen) panel.current?.collapse();
    else if (panel.current?.isCollapsed()) panel.current.resize(WIDTH);
  }, [applied, isOpen, panel]);
  return (
    <Panel
      id="browse"
      panelRef={panel}
      defaultSize={firstWidth}
      minSize={240}
      maxSize="40%"
      collapsible
      className={styles.side}
      groupResizeBehavior="preserve-pixel-size"
      onResize={({ inPixels }) => setSideOpen(inPixels > 0)}
    >
      <VisuallyHidden.Root asChild>
        <h2>Side panel</h2>
      </VisuallyHidden.Root>
      {isMapShown ? <MapTabs /> : <SideTabs />}
    </Panel>
  );
}

export function SidePanelButton(): ReactNode {
  const isOpen = usePage(({ isSideOpen }) => isSideOpen);
  const toggle = (): void => setSideOpen(!isOpen);
  useShortcut({ keys: ['b'], label: 'Show or hide the side panel', group: 'General' }, toggle);
  return (
    <IconButton
      size="small"
      icon={isOpen ? PanelLeftClose : PanelLeftOpen}
      label={isOpen ? 'Hide the side panel' : 'Show the outline, suggestions and problems'}
      keys="b"
      onClick={toggle}
    />
  );
}
