import { ChevronRight, Ellipsis } from 'lucide-react';
import { type ReactNode, type RefObject, useLayoutEffect, useRef, useState } from 'react';
import { DETAIL_SIZE, textWidth } from '../../../worker/drawing/metrics';
import type { Box, Picture } from '../../../worker/protocol/picture';
import { idOf } from '../../canvas/actions';
import { Menu, MenuItem } from '../../kit/menu';
import { Tooltip } from '../../kit/tooltip';
import { MAP } from '../../state/page/model';
import { useProject } from '../../state/project';
import { useWork } from '../../state/store';
import { openOnly, useView } from '../../state/view';
import styles from './explore.module.css';

/** A crumb's padding and chevron. */
const AROUND_CRUMB = 27;
const MENU_WIDTH = 28;

/** The open groups around the selection, or else down to the last of `asked`. */
function trailOf({ boxes, open }: Picture, asked: readonly string[], selected: string | undefined): Box[] {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const chosen = byId.get(selected ?? '');
  const latest = asked.findLast((id) => open.includes(id));
  const trail: Box[] = [];
  let box = chosen && (chosen.parent || chosen.shape === 'frame') ? chosen : byId.get(latest ?? '');
  for (; box; box = byId.get(box.parent ?? '')) if (open.includes(box.id)) trail.unshift(box);
  return trail;
}

/** Groups that opened by themselves name a place only if each lies in the one before. */
function wayIn({ boxes, open }: Picture): string[] {
  const parents = boxes.filter(({ id }) => open.includes(id)).map(({ parent }) => parent);
  return new Set(parents).size === parents.length ? open : [];
}

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(Number.POSITIVE_INFINITY);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setWidth(entry.contentRect.width));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

/** How many of the first crumbs must go into a menu for the others to show whole. */
function countFolded(labels: string[], room: number): number {
  const widths = labels.map((label, at) => textWidth(label, DETAIL_SIZE, at === labels.length - 1) + AROUND_CRUMB);
  let needed = widths.reduce((sum, width) => sum + width, 0);
  let folded = 0;
  while (folded < labels.length - 1 && needed > room - (folded > 0 ? MENU_WIDTH : 0)) needed -= widths[folded++] ?? 0;
  return folded;
}

/** A click goes back up to a level: it leaves only the groups down to that one open. */
export function Breadcrumb(): ReactNode {
  const drawn = useView((state) => state.drawn);
  const selected = useWork(({ selection }) => idOf(selection));
  const root = useProject(({ summary, folder }) =>
    summary?.root === '.' || summary?.root === MAP ? folder?.name : summary?.root.split('/').at(-1),
  );
  const isMap = useProject(({ summary }) => summary?.root === MAP);
  const trail = drawn
    ? trailOf(drawn.picture, drawn.request.open ?? (isMap ? [] : wayIn(drawn.picture)), selected)
    : [];
  const crumbs = [{ id: '', label: root ?? '' }, ...trail].map(({ id, label }, depth) => ({ id, label, depth }));
  const nav = useRef<HTMLElement>(null);
  const folded = countFolded(
    crumbs.map(({ label }) => label),
    useWidth(nav),
  );
  const goUpTo = (depth: number): void => openOnly(trail.slice(0, depth).map(({ id }) => id));
  const trigger = (
    <button type="button" aria-label="Outer groups">
      <Ellipsis aria-hidden />
    </button>
  );
  return (
    <nav ref={nav} aria-label="Open groups" className={styles.breadcrumb}>
      <ol>
        {folded > 0 && (
          <li>
            <Menu trigger={trigger}>
              {crumbs.slice(0, folded).map(({ id, label, depth }) => (
                <MenuItem key={id} onSelect={() => goUpTo(depth)}>
                  {label}
                </MenuItem>
              ))}
            </Menu>
          </li>
        )}
        {crumbs.slice(folded).map(({ id, label, depth }) => (
          <li key={id}>
            {depth > 0 && <ChevronRight aria-hidden />}
            <Tooltip text={depth === 0 ? 'Close all groups' : `Close all but ${label}`}>
              <button
                type="button"
                aria-current={depth === trail.length ? 'location' : undefined}
                onClick={() => goUpTo(depth)}
              >
                {label}
              </button>
            </Tooltip>
          </li>
        ))}
      </ol>
    </nav>
  );
}
