import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Box, Picture } from '../../../worker/protocol/picture';
import { idOf } from '../../canvas/actions';
import { useEstate } from '../../state/estate';
import { useSelection } from '../../state/selection';
import { openOnly, useView } from '../../state/view';
import styles from './explore.module.css';

const MOST_CRUMBS = 3;

/** The open groups around the selection, or else down to the group that was opened last. */
function trailOf({ boxes, open }: Picture, asked: readonly string[] | undefined, selected: string | undefined): Box[] {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const chosen = byId.get(selected ?? '');
  const latest = (asked ?? open).findLast((id) => open.includes(id));
  const trail: Box[] = [];
  let box = chosen && (chosen.parent || chosen.shape === 'frame') ? chosen : byId.get(latest ?? '');
  for (; box; box = byId.get(box.parent ?? '')) if (open.includes(box.id)) trail.unshift(box);
  return trail;
}

/** A click goes back up to a level: it leaves only the groups down to that one open. */
export function Breadcrumb(): ReactNode {
  const drawn = useView((state) => state.drawn);
  const selected = useSelection(({ selection }) => idOf(selection));
  const root = useEstate(({ summary, folder }) =>
    summary?.root === '.' ? folder?.name : summary?.root.split('/').at(-1),
  );
  const trail = drawn ? trailOf(drawn.picture, drawn.request.open, selected) : [];
  const crumbs = [{ id: '', label: root }, ...trail].map(({ id, label }, depth) => ({ id, label, depth }));
  const skipped = Math.max(0, trail.length - MOST_CRUMBS);
  return (
    <nav aria-label="Open groups" className={styles.breadcrumb}>
      <ol>
        {crumbs
          .filter(({ depth }) => depth === 0 || depth >= skipped)
          .map(({ id, label, depth }) => (
            <li key={id}>
              {depth > 0 && <ChevronRight aria-hidden />}
              <button
                type="button"
                title={depth === 0 ? 'Close all groups' : `Close all but ${label}`}
                aria-current={depth === trail.length ? 'location' : undefined}
                onClick={() => openOnly(trail.slice(0, depth).map((box) => box.id))}
              >
                {depth > 0 && depth === skipped ? '…' : label}
              </button>
            </li>
          ))}
      </ol>
    </nav>
  );
}
