import { ChevronDown, Crosshair, Group, Route, SquareSplitHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { GROUPINGS, MAP_GROUPINGS } from '../../../worker/lib/view-options';
import type { Grouping } from '../../../worker/protocol/view';
import { Button, IconButton } from '../../kit/button';
import { Switch } from '../../kit/controls';
import { Menu, MenuHeading, MenuItem } from '../../kit/menu';
import { useShortcut } from '../../kit/shortcuts';
import { Tooltip } from '../../kit/tooltip';
import { useIsMapShown } from '../../state/map';
import { useMarks } from '../../state/plan';
import { useSelectedAddress } from '../../state/selection';
import { useShownMembers } from '../../state/split';
import { useWork, workNow } from '../../state/store';
import {
  focusOn,
  pickRouteFrom,
  setGrouping,
  showCarveView,
  showChanges,
  showEverything,
  showReferrers,
  useLens,
  useViewSettings,
} from '../../state/view';
import { Breadcrumb } from './breadcrumb';
import styles from './explore.module.css';
import { Filters } from './filters';
import { FormSwitch } from './form-switch';
import { LensBar } from './lens-bar';

const GROUPING_LABELS: Record<Grouping, string> = {
  auto: 'Automatic',
  module: 'Module',
  file: 'File',
  name: 'Name prefix',
  provider: 'Provider',
  service: 'Service',
  part: 'Part of the split',
  wave: 'Wave',
};

function GroupingMenu({ grouping }: { grouping: Grouping }): ReactNode {
  const isMapShown = useIsMapShown();
  const labels = isMapShown ? { ...GROUPING_LABELS, auto: 'Folder' } : GROUPING_LABELS;
  const trigger = (
    <Button variant="quiet" size="small" icon={Group} aria-label={`Group by: ${labels[grouping]}`}>
      <span className={styles.wide}>{labels[grouping]}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu align="end" trigger={trigger}>
      <MenuHeading>Group by</MenuHeading>
      {(isMapShown ? MAP_GROUPINGS : GROUPINGS).map((each) => (
        <MenuItem key={each} checked={each === grouping} onSelect={() => setGrouping(each)}>
          {labels[each]}
        </MenuItem>
      ))}
    </Menu>
  );
}

function CarveViewButton(): ReactNode {
  const hasCarve = useShownMembers().length > 0;
  const isCarveView = useLens().kind === 'carve';
  const carve = isCarveView ? showEverything : showCarveView;
  useShortcut({ keys: ['v'], label: 'Show the carve and its boundary', group: 'Carve' }, carve);
  return (
    <IconButton
      size="small"
      icon={SquareSplitHorizontal}
      label="Carve and boundary only"
      keys="v"
      aria-pressed={isCarveView}
      disabled={!hasCarve && !isCarveView}
      onClick={carve}
    />
  );
}

function LensButtons(): ReactNode {
  const address = useSelectedAddress();
  const isMapShown = useIsMapShown();
  const focus = (): void => void (address && focusOn(address));
  const route = (): void => pickRouteFrom(workNow().routeFrom ? undefined : address);
  useShortcut({ keys: ['f'], label: 'Focus on the selected node', group: 'Explore' }, focus);
  useShortcut({ keys: ['r'], label: 'Find a route from the selected node', group: 'Explore' }, route);
  useShortcut(
    { keys: ['w'], label: `Show the whole ${isMapShown ? 'map' : 'root'}`, group: 'Explore' },
    showEverything,
  );
  return (
    <div className={styles.buttons}>
      <IconButton
        size="small"
        icon={Crosshair}
        label="Focus on the selection"
        keys="f"
        disabled={!address}
        onClick={focus}
      />
      <IconButton
        size="small"
        icon={Route}
        label="Route from the selection"
        keys="r"
        disabled={!address}
        onClick={route}
      />
      {!isMapShown && <CarveViewButton />}
    </div>
  );
}

function RoutePrompt({ from }: { from: string }): ReactNode {
  return (
    <div className={styles.prompt} role="status">
      <span title={from}>Select the other end of the route</span>
      <Button size="small" onClick={() => pickRouteFrom(undefined)}>
        Cancel
      </Button>
    </div>
  );
}

/** `children` stand before the breadcrumb. */
export function ViewBar({ children }: { children: ReactNode }): ReactNode {
  const lens = useLens();
  const { grouping, referrers } = useViewSettings();
  const routeFrom = useWork((work) => work.routeFrom);
  const isMapShown = useIsMapShown();
  const isCompared = useMarks() !== undefined;
  return (
    <>
      <div className={styles.bar} data-crowded={isCompared}>
        <div className={styles.place}>
          {children}
          {routeFrom ? <RoutePrompt from={routeFrom} /> : <Breadcrumb />}
          <FormSwitch />
        </div>
        {isCompared && (
          <Switch checked={lens.kind === 'changes'} onChange={showChanges}>
            Only changes
          </Switch>
        )}
        {!isMapShown && (
          <Tooltip text="Draw locals, data sources, variables and providers as nodes">
            <span className={styles.switch}>
              <Switch checked={referrers} onChange={showReferrers}>
                Locals and data
              </Switch>
            </span>
          </Tooltip>
        )}
        <div className={styles.buttons}>
          <GroupingMenu grouping={grouping} />
          <Filters />
        </div>
        <LensButtons />
      </div>
      {lens.kind !== 'all' && <LensBar lens={lens} />}
    </>
  );
}
