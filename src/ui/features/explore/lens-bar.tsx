// Names the lens that is on, says what it found, and leads back to the whole root.
import { ChevronDown, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { FOCUS_DIRECTIONS } from '../../../worker/lib/view-options';
import { counted } from '../../../worker/lib/wording';
import type { FocusDirection, Lens } from '../../../worker/protocol/view';
import { Button, IconButton } from '../../kit/button';
import { Segmented } from '../../kit/controls';
import { Menu, MenuItem } from '../../kit/menu';
import { useIsMapShown } from '../../state/map';
import { isMapShown } from '../../state/page/model';
import { pageNow } from '../../state/store';
import { focusOn, LENS_BAR_HEIGHT, showEverything, useView } from '../../state/view';
import styles from './explore.module.css';

const DIRECTIONS: Record<FocusDirection, string> = { 'needed-by': 'Needed by', both: 'Both', needs: 'Needs' };
const DEPTHS = [1, 2, 3, 4, 5, 0];

const depthLabel = (depth: number): string => (depth === 0 ? 'All steps' : counted(depth, 'step'));

/** The picture shows the calls or folders around a node, and the room is needed for its name. */
const withoutCalls = (address: string): string => address.replace(/^(?:module\.[^.]+\.)+|^.*\/(?=[^/]*\/)/, '');

function titleOf(lens: Lens, name: (address: string) => string): string {
  if (lens.kind === 'focus') return `Focus on ${name(lens.address)}`;
  if (lens.kind === 'route') return `Route between ${name(lens.from)} and ${name(lens.to)}`;
  if (lens.kind === 'split') return 'The roots after the split';
  if (lens.kind === 'cycle') return isMapShown(pageNow()) ? 'Ring of roots' : 'Dependency cycle';
  if (lens.kind === 'module') return `The reach of ${name(lens.folder)}`;
  return lens.kind === 'carve' ? 'The carve and its boundary' : 'The changes and what depends on them';
}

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
  const noun = useIsMapShown() ? 'map' : 'root';
  const caption = useView(({ drawn }) => (drawn?.request.lens.kind === lens.kind ? drawn.picture.caption : ''));
  return (
    <section className={styles.lens} style={{ minHeight: LENS_BAR_HEIGHT }} aria-label="Current view">
      <div className={styles.lensText}>
        <strong title={titleOf(lens, String)}>{titleOf(lens, withoutCalls)}</strong>
        <span role="status">{caption}</span>
      </div>
      {lens.kind === 'focus' && <FocusControls {...lens} />}
      <IconButton icon={X} label={`Show the whole ${noun}`} keys="w" onClick={showEverything} />
    </section>
  );
}
