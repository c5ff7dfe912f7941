import type { ReactNode } from 'react';
import { MapChanges } from '../features/map/map-changes';
import { MapProblemCount, MapProblems } from '../features/map/map-problems';
import { SharedModules } from '../features/map/shared-modules';
import { Outline } from '../features/navigate/outline';
import { Tabs } from '../kit/tabs';
import { useIsComparing } from '../state/comparison';
import type { SideTab } from '../state/page/model';
import { showTab } from '../state/selection';
import { usePage, useWork } from '../state/store';
import { usePanelKeys } from './panel-keys';

export function MapTabs(): ReactNode {
  const chosen = useWork(({ tab }) => tab);
  const isComparing = useIsComparing();
  // A narrow panel holds three tabs.
  const second: SideTab = isComparing ? 'changes' : 'modules';
  usePanelKeys(second);
  if (!usePage(({ isSideOpen }) => isSideOpen)) return null;
  const problems = (
    <>
      Problems
      <MapProblemCount />
    </>
  );
  return (
    <Tabs<SideTab>
      label="Side panel"
      value={chosen === 'changes' || chosen === 'modules' ? second : chosen}
      onChange={showTab}
      tabs={[
        { id: 'outline', label: 'Outline', content: <Outline /> },
        isComparing
          ? { id: 'changes', label: 'Changes', content: <MapChanges /> }
          : { id: 'modules', label: 'Modules', content: <SharedModules /> },
        { id: 'problems', label: problems, content: <MapProblems /> },
      ]}
    />
  );
}
