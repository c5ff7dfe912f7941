import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { ListTree } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { isFiltered } from '../../../worker/lib/view-options';
import type { TreeItem } from '../../../worker/protocol/view';
import { useShortcut } from '../../kit/shortcuts';
import { Empty } from '../../kit/status';
import { toggleCarve } from '../../state/carve';
import { useQuery } from '../../state/query';
import { select } from '../../state/selection';
import { useOwners } from '../../state/split';
import { useWork } from '../../state/store';
import { useTreeOptions } from '../../state/view';
import styles from './outline/outline.module.css';
import { OutlineRow, type RowAction } from './outline/outline-row';
import { moveFor } from './outline/tree-keys';
import { type TreeRow, useRows } from './outline/use-rows';

const ONE_LINE = 26;
const TWO_LINES = 40;

/** Keys of the whole page that act on the selection. In the tree they mean the row that the keyboard is on. */
const SELECTION_KEYS = new Set(['c', 'f', 'r', 's']);

const selectItem = ({ kind, id, label, blocks }: TreeItem): void =>
  select(kind === 'group' ? { kind, id, label, blocks } : { kind: 'node', address: id });

function toggleKept({ blocks }: TreeItem): void {
  if (blocks.length > 0) toggleCarve(blocks);
}

function useSelectedId(): string | undefined {
  return useWork(({ selection }) => {
    if (selection?.kind === 'node') return selection.address;
    return selection?.kind === 'group' ? selection.id : undefined;
  });
}

export function Outline(): ReactNode {
  const selected = useSelectedId();
  const request = useTreeOptions();
  const { rows, isLoaded, setItemOpen } = useRows(request, selected);
  const owners = useOwners();
  const tree = useRef<HTMLDivElement>(null);
  const idPrefix = useId();
  const elementId = (id = ''): string => idPrefix + encodeURIComponent(id);
  useShortcut({ keys: ['space'], label: 'In the outline: keep in the carve, or take out', group: 'Carve' });

  // The keyboard's row follows the selection, and moves on from there.
  const [cursor, setCursor] = useState({ id: selected, selected });
  if (cursor.selected !== selected) setCursor({ id: selected ?? cursor.id, selected });
  const found = useMemo(() => rows.findIndex(({ item }) => item.id === cursor.id), [rows, cursor.id]);
  const current = Math.max(found, 0);
  const moveTo = (index: number): void => setCursor({ id: rows[index]?.item.id, selected });

  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => tree.current,
    estimateSize: (index) => (rows[index]?.item.kind === 'resource' ? TWO_LINES : ONE_LINE),
    getItemKey: useCallback((index: number) => rows[index]?.item.id ?? index, [rows]),
    overscan: 8,
    scrollPaddingStart: ONE_LINE,
    scrollPaddingEnd: ONE_LINE,
    // The row that aria-activedescendant names must exist, wherever the list is scrolled to.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), current])].sort((a, b) => a - b),
  });
  const target = found >= 0 ? cursor.id : undefined;
  // Not when the rows around it change: the user may have scrolled away to open a group.
  const showCurrent = useEffectEvent(() => list.scrollToIndex(current));
  useEffect(() => {
    if (target !== undefined) showCurrent();
  }, [target]);

  const visible = list
    .getVirtualItems()
    .flatMap(({ index, start }) => (rows[index] ? { index, start, row: rows[index] } : []));
  const addresses = visible.flatMap(({ row }) => row.item.address ?? []);
  const instances = new Map(useQuery('instanceCounts', [addresses]).data);

  const act = useCallback(
    (action: RowAction, { item, isOpen }: TreeRow): void => {
      setCursor((before) => ({ ...before, id: item.id }));
      if (action === 'select') selectItem(item);
      else if (action === 'toggle-open') setItemOpen(item.id, !isOpen);
      else toggleKept(item);
    },
    [setItemOpen],
  );

  function onKeyDown(event: KeyboardEvent): void {
    const item = rows[current]?.item;
    if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
    const move = moveFor(event.key, rows, current);
    if (move && 'to' in move) moveTo(move.to);
    else if (move) setItemOpen(item.id, move.open);
    else if (event.key === ' ') toggleKept(item);
    else if (event.key === 'Enter') selectItem(item);
    else {
      if (SELECTION_KEYS.has(event.key) && item.id !== selected) flushSync(() => selectItem(item));
      return;
    }
    event.preventDefault();
  }

  if (isLoaded && rows.length === 0)
    return (
      <Empty
        icon={ListTree}
        title={isFiltered(request) ? 'The filters hide everything' : 'No resources, module calls or outputs'}
      />
    );
  return (
    <div
      ref={tree}
      role="tree"
      aria-label="Outline"
      aria-busy={!isLoaded}
      aria-activedescendant={rows[current] && elementId(rows[current].item.id)}
      tabIndex={0}
      className={styles.tree}
      onKeyDown={onKeyDown}
    >
      <div className={styles.rows} style={{ height: list.getTotalSize() }}>
        {visible.map(({ index, start, row }) => (
          <OutlineRow
            key={row.item.id}
            id={elementId(row.item.id)}
            row={row}
            index={index}
            top={start}
            measure={list.measureElement}
            isCurrent={index === current}
            isSelected={row.item.id === selected}
            owners={owners}
            instances={instances.get(row.item.id)}
            onAct={act}
          />
        ))}
      </div>
    </div>
  );
}
