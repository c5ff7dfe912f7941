import { VisuallyHidden } from 'radix-ui';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Canvas } from '../canvas/canvas';
import { CarvePanel } from '../features/carve/carve-panel';
import { PartReads } from '../features/carve/parts/part-reads';
import { NodeChange } from '../features/compare/node-change';
import { ViewBar } from '../features/explore/view-bar';
import { Inspector } from '../features/inspect/inspector';
import { RouteHops } from '../features/inspect/route-hops';
import { MapInspector } from '../features/map/map-inspector';
import { MapButton } from '../features/map/map-tools';
import { NodeOnMap, RootOnMap } from '../features/map/other-roots';
import { ExamplePlan } from '../features/plan/example-plan';
import { NodeFacts } from '../features/values/node-facts';
import { onDemand } from '../kit/on-demand';
import { useIsMapShown } from '../state/map';
import { isPreviewCompact, shownForm, shownParts } from '../state/page/model';
import { usePlanName } from '../state/plan';
import { isAboutParts } from '../state/selection';
import { useWork } from '../state/store';
import styles from './app.module.css';
import { SidePanel, SidePanelButton } from './side-panel';
import { StatusBar } from './status-bar';

const MatrixView = onDemand(async () => (await import('../features/matrix/matrix-view')).MatrixView);
const SourcePanel = onDemand(async () => (await import('../features/inspect/source-panel')).SourcePanel);
const NodePlan = onDemand(async () => (await import('../features/plan/node-plan')).NodePlan);

function PlanOfNode(): ReactNode {
  return usePlanName() !== undefined && <NodePlan />;
}

function Centre(): ReactNode {
  const isMatrix = useWork(shownForm) === 'matrix';
  const showsSource = useWork(({ source }) => source !== undefined);
  return (
    <Group orientation="vertical">
      <Panel id="graph" minSize={160} className={styles.column}>
        <ViewBar>
          <SidePanelButton />
          <MapButton />
        </ViewBar>
        <div className={styles.canvas}>{isMatrix ? <MatrixView /> : <Canvas />}</div>
      </Panel>
      {showsSource && (
        <>
          <Separator className={styles.separator} aria-label="Resize the source" />
          <Panel id="source" defaultSize="38%" minSize={120} className={styles.side}>
            <SourcePanel />
          </Panel>
        </>
      )}
    </Group>
  );
}

/** The inspector's overview of the root gives way to a carve, until something is selected. */
function Details(): ReactNode {
  const selection = useWork((work) => work.selection);
  const hasCarve = useWork((work) => shownParts(work).length > 0);
  const isRoute = useWork(({ view }) => view.lens.kind === 'route');
  const isSmall = useWork((work) => isPreviewCompact(work) || (!hasCarve && !work.isTyping));
  return (
    <Group orientation="vertical">
      {(selection || !hasCarve || isRoute) && (
        <>
          <Panel id="inspector" minSize={44}>
            <aside className={styles.scroller} aria-label="Inspector" tabIndex={-1}>
              <RouteHops />
              {selection && isAboutParts(selection) ? (
                <PartReads selection={selection} />
              ) : (
                <Inspector
                  overview={
                    <>
                      <ExamplePlan />
                      <RootOnMap />
                    </>
                  }
                >
                  <PlanOfNode />
                  <NodeChange />
                  <NodeOnMap />
                  <NodeFacts />
                </Inspector>
              )}
            </aside>
          </Panel>
          <Separator className={styles.separator} aria-label="Resize the inspector" />
        </>
      )}
      {/* The group keeps a layout for each set of ids, so an empty carve or a click's preview leaves the room to the inspector. */}
      <Panel
        id={isSmall ? 'small-carve' : 'carve'}
        defaultSize={isSmall ? 180 : '58%'}
        minSize={44}
        groupResizeBehavior={isSmall ? 'preserve-pixel-size' : undefined}
      >
        <aside className={styles.scroller} aria-label="Carve" tabIndex={-1}>
          <CarvePanel />
        </aside>
      </Panel>
    </Group>
  );
}

function DetailsPanel(): ReactNode {
  if (!useIsMapShown()) return <Details />;
  return (
    <aside className={styles.scroller} aria-label="Inspector" tabIndex={-1}>
      <RouteHops />
      <MapInspector>
        <ExamplePlan />
      </MapInspector>
    </aside>
  );
}

export function Panels(): ReactNode {
  const isMapShown = useIsMapShown();
  const isNarrow = innerWidth < 1280;
  return (
    <>
      <VisuallyHidden.Root asChild>
        <h1>{isMapShown ? 'Map of roots' : 'Dependency graph'}</h1>
      </VisuallyHidden.Root>
      <Group className={styles.panels}>
        <SidePanel />
        <Separator className={styles.separator} aria-label="Resize the outline" />
        <Panel id="centre" minSize={320}>
          <Centre />
        </Panel>
        <Separator className={styles.separator} aria-label="Resize the details" />
        <Panel
          id="details"
          defaultSize={isNarrow ? 300 : 340}
          minSize={300}
          maxSize="50%"
          collapsible
          groupResizeBehavior="preserve-pixel-size"
          className={styles.side}
        >
          <DetailsPanel />
        </Panel>
      </Group>
      <StatusBar />
    </>
  );
}
