// Names the lens that is on, says what it found, and leads back to the whole root.
import { ChevronDown, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { lensTitle } from '../../../worker/lib/lens-title';
import { FOCUS_DIRECTIONS } from '../../../worker/lib/view-options';
import { counted } from '../../../worker/lib/wording';
import type { FocusDirection, Lens } from '../../../worker/protocol/view';
import { Button, IconButton } from '../../kit/button';
import { Segmented } from '../../kit/controls';
import { Menu, MenuItem } from '../../kit/menu';
import { useIsMapShown } from '../../state/map';
import { focusOn, LENS_BAR_HEIGHT, showEverything, useView } from '../../state/view';
import styles from './explore.module.css';

const DIRECTIONS: Record<FocusDirection, string> = { 'needed-by': 'Needed by', both: 'Both', needs: 'Needs' };
const DEPTHS = [1, 2, 3, 4, 5, 0];

const depthLabel = (depth: number): string => (depth === 0 ? 'All steps' : counted(depth, 'step'));

/** The picture shows the calls or folders around a node, and the room is needed for its name. */
const withoutCalls = (address: string): string => address.replace(/^(?:module\.[^.]+\.)+|^.*\/(?=[^/]*\/)/, '');

function FocusControls({ address, direction, depth }: Extract<Lens, { kind: 'focus' }>): ReactNode {
  const trigger = (
    <Button size="small" aria-label={`Depth: ${depthLabel(depth)}`}>
      {depthLabel(depth)}
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <>
      <Segmented
        label="Direction"
        value={direction}
        options={FOCUS_DIRECTIONS.map((value) => ({ value, label: DIRECTIONS[value] }))}
        onChange={(next) => focusOn(address, next, depth)}
      />
      <Menu align="end" trigger={trigger}>
        {DEPTHS.map((each) => (
          <MenuItem key={each} checked={each === depth} onSelect={() => focusOn(address, direction, each)}>
            {depthLabel(each)}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

export function LensBar({ lens }: { lens: Lens }): ReactNode {
  const isMapShown = useIsMapShown();
  const noun = isMapShown ? 'map' : 'root';
  const caption = useView(({ drawn }) => (drawn?.request.lens.kind === lens.kind ? drawn.picture.caption : ''));
  return (
    <section className={styles.lens} style={{ minHeight: LENS_BAR_HEIGHT }} aria-label="Current view">
      <div className={styles.lensText}>
        <strong title={lensTitle(lens, isMapShown)}>{lensTitle(lens, isMapShown, withoutCalls)}</strong>
        <span role="status">{caption}</span>
      </div>
      {lens.kind === 'focus' && <FocusControls {...lens} />}
      <IconButton icon={X} label={`Show the whole ${noun}`} keys="w" onClick={showEverything} />
    </section>
  );
}
