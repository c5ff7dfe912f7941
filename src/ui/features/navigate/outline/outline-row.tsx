import { Check, ChevronDown, ChevronRight, Minus } from 'lucide-react';
import { type MouseEvent, memo, type ReactNode } from 'react';
import { partLetter } from '../../../../worker/drawing/parts';
import { counted } from '../../../../worker/lib/wording';
import type { TreeItem } from '../../../../worker/protocol/view';
import controls from '../../../kit/controls.module.css';
import { KindIcon, purposeText } from '../../../kit/kind';
import { PartMark, partTone } from '../../../kit/part-mark';
import { jointed } from '../../../kit/text';
import { watchDrag } from '../../../state/drag';
import type { Owners } from '../../../state/split';
import styles from './outline.module.css';
import type { TreeRow } from './use-rows';

const INDENT = 12;
const DEEPEST_INDENT = 8;

const MOST_MARKS = 3;

/** `checked` is about the active part, and undefined where nothing can be carved. `parts` hold some of its blocks. */
function keptState({ blocks }: TreeItem, { partOf, active }: Owners): { checked?: boolean | 'mixed'; parts: number[] } {
  if (blocks.length === 0) return { parts: [] };
  const owners = new Set(partOf.size > 0 ? blocks.map((block) => partOf.get(block)) : []);
  const parts = [...owners].filter((owner) => owner !== undefined).sort((first, second) => first - second);
  return { checked: owners.has(active) && (owners.size === 1 || 'mixed'), parts };
}

function countOf({ kind, resources }: TreeItem, instances: number | undefined): { short: string; long: string } {
  if (instances === 0) return { short: 'off', long: 'switched off' };
  if (instances && instances > 1) {
    return { short: `×${instances.toLocaleString('en')}`, long: counted(instances, 'instance') };
  }
  return { short: kind !== 'resource' && resources > 0 ? resources.toLocaleString('en') : '', long: '' };
}

export type RowAction = 'select' | 'toggle-open' | 'toggle-kept';

interface RowProps {
  id: string;
  row: TreeRow;
  index: number;
  top: number;
  /** Rows differ in height, because long names wrap. */
  measure(element: Element | null): void;
  isCurrent: boolean;
  isSelected: boolean;
  owners: Owners;
  instances: number | undefined;
  onAct(action: RowAction, row: TreeRow): void;
}

export const OutlineRow = memo(function OutlineRow(props: RowProps): ReactNode {
  const { id, row, index, top, measure, isCurrent, isSelected, owners, instances, onAct } = props;
  const { item, level, isOpen } = row;
  const { checked, parts } = keptState(item, owners);
  const marked = owners.isNamed ? parts : [];
  const count = countOf(item, instances);
  const name = [
    item.address ?? item.label,
    item.kind !== 'resource' && item.detail,
    count.long,
    ...marked.map((part) => `part ${partLetter(part)}`),
  ]
    .filter(Boolean)
    .join(', ');
  const partAt = ({ target }: MouseEvent): string | undefined =>
    target instanceof Element ? target.closest<HTMLElement>('[data-part]')?.dataset.part : undefined;
  const onClick = (event: MouseEvent): void => {
    const part = partAt(event);
    if (item.expandable && (part === 'twisty' || (!part && event.detail === 2))) onAct('toggle-open', row);
    else if (part === 'checkbox' || event.shiftKey) onAct('toggle-kept', row);
    else onAct('select', row);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus and takes the keys
    <div
      ref={measure}
      id={id}
      role="treeitem"
      className={styles.row}
      style={{ top, paddingLeft: INDENT * Math.min(level - 1, DEEPEST_INDENT) }}
      title={[name, item.contents?.join(', '), item.purpose && purposeText(item.purpose)].filter(Boolean).join('\n')}
      aria-label={name}
      aria-level={level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={item.expandable ? isOpen : undefined}
      aria-selected={isSelected}
      aria-checked={checked}
      data-index={index}
      data-current={isCurrent}
      data-off={instances === 0}
      onClick={onClick}
      onMouseDown={(event) => watchDrag(event, item)}
    >
      <span className={styles.twisty} data-part="twisty">
        {item.expandable && (isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />)}
      </span>
      <KindIcon kind={item.kind} basis={item.basis} label={item.label} purpose={item.purpose} />
      <span className={styles.text}>
        <span className={styles.label}>{jointed(item.label)}</span>
        {(item.kind === 'resource' || item.opaque) && (
          <span className={styles.type}>{item.opaque ? 'not loaded' : jointed(item.detail)}</span>
        )}
      </span>
      <span className={styles.count}>{count.short}</span>
      {marked.length > 0 && (
        <span className={styles.parts}>
          {marked.slice(0, MOST_MARKS).map((part) => (
            <PartMark key={part} part={part} />
          ))}
          {marked.length > MOST_MARKS && '+'}
        </span>
      )}
      <span className={styles.keep} data-part={checked === undefined ? undefined : 'checkbox'}>
        {checked !== undefined && (
          <span
            className={controls.checkbox}
            data-tone="carve"
            style={owners.isNamed ? partTone(owners.active) : undefined}
            data-state={checked ? 'checked' : 'unchecked'}
          >
            {checked === 'mixed' ? <Minus aria-hidden /> : checked && <Check aria-hidden />}
          </span>
        )}
      </span>
    </div>
  );
});
