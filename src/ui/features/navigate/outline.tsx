import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { ListTree } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { TreeItem } from '../../../worker/protocol/view';
import { useShortcut } from '../../kit/shortcuts';
import { Empty } from '../../kit/status';
import { toggleCarve, useKeptMembers } from '../../state/carve';
import { useLateQuery } from '../../state/query';
import { select, useSelection } from '../../state/selection';
import { useTreeOptions } from '../../state/view';
import styles from './outline/outline.module.css';
import { OutlineRow, ROW_HEIGHT } from './outline/outline-row';
import { moveFor } from './outline/tree-keys';
import { useRows } from './outline/use-rows';

/** Keys of the whole page that act on the selection. In the tree they mean the row that the keyboard is on. */
const SELECTION_KEYS = new Set(['c', 'f', 'r', 's']);

const selectItem = ({ kind, id, label, blocks }: TreeItem): void =>
  select(kind === 'group' ? { kind, id, label, blocks } : { kind: 'node', address: id });

function useSelectedId(): string | undefined {
  return useSelection(({ selection }) => {
    if (selection?.kind === 'node') return selection.address;
    return selection?.kind === 'group' ? selection.id : undefined;
  });
}

export function Outline(): ReactNode {
  const selected = useSelectedId();
  const { rows, isLoaded, setItemOpen } = useRows(useTreeOptions(), selected);
  const members = useKeptMembers();
  const kept = useMemo(() => new Set(members), [members]);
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
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    // The row that aria-activedescendant names must exist, wherever the list is scrolled to.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), current])].sort((a, b) => a - b),
  });
  const target = found >= 0 ? elementId(cursor.id) : undefined;
  useEffect(() => {
    if (target) document.getElementById(target)?.scrollIntoView({ block: 'nearest' });
  }, [target]);

  const visible = list.getVirtualItems().flatMap(({ index }) => (rows[index] ? { index, row: rows[index] } : []));
  const addresses = visible.flatMap(({ row }) => row.item.address ?? []);
  const instances = new Map(useLateQuery('instanceCounts', [addresses]).data);

  const toggleKept = ({ blocks }: TreeItem): void => {
    if (blocks.length > 0) toggleCarve(blocks);
  };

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

  if (isLoaded && rows.length === 0) return <Empty icon={ListTree} title="No resources, module calls or outputs" />;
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
      <div className={styles.rows} style={{ height: rows.length * ROW_HEIGHT }}>
        {visible.map(({ index, row }) => (
          <OutlineRow
            key={row.item.id}
            id={elementId(row.item.id)}
            row={row}
            index={index}
            isCurrent={index === current}
            isSelected={row.item.id === selected}
            kept={kept}
            instances={instances.get(row.item.id)}
            onSelect={() => {
              moveTo(index);
              selectItem(row.item);
            }}
            onToggleOpen={() => {
              moveTo(index);
              setItemOpen(row.item.id, !row.isOpen);
            }}
            onToggleKept={() => {
              moveTo(index);
              toggleKept(row.item);
            }}
          />
        ))}
      </div>
    </div>
  );
}
