import { Check, ChevronDown, ChevronRight, Minus } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import type { TreeItem } from '../../../../worker/protocol/view';
import { counted } from '../../../../worker/protocol/wording';
import controls from '../../../kit/controls.module.css';
import { KindIcon } from '../../../kit/kind';
import styles from './outline.module.css';
import type { Row } from './use-rows';

export const ROW_HEIGHT = 26;
const INDENT = 12;
const DEEPEST_INDENT = 8;
const KEPT_TAIL = 10;
const SHORTEST_HEAD = 4;

/** Undefined where nothing can be carved. */
function keptState({ blocks }: TreeItem, kept: ReadonlySet<string>): boolean | 'mixed' | undefined {
  if (blocks.length === 0) return undefined;
  if (blocks.every((block) => kept.has(block))) return true;
  return kept.size > 0 && blocks.some((block) => kept.has(block)) ? 'mixed' : false;
}

function countOf({ kind, resources }: TreeItem, instances: number | undefined): { short: string; long: string } {
  if (instances === 0) return { short: 'off', long: 'switched off' };
  if (instances && instances > 1) {
    return { short: `×${instances.toLocaleString('en')}`, long: counted(instances, 'instance') };
  }
  return { short: kind !== 'resource' && resources > 0 ? resources.toLocaleString('en') : '', long: '' };
}

/** A name that loses its middle when room is short, since siblings tend to differ at the end. */
function Label({ text }: { text: string }): ReactNode {
  const characters = [...text];
  const cut = characters.length > KEPT_TAIL + SHORTEST_HEAD ? -KEPT_TAIL : characters.length;
  return (
    <span className={styles.label}>
      <span className={styles.head}>{characters.slice(0, cut).join('')}</span>
      {characters.slice(cut).join('')}
    </span>
  );
}

interface RowProps {
  id: string;
  row: Row;
  index: number;
  isCurrent: boolean;
  isSelected: boolean;
  kept: ReadonlySet<string>;
  instances: number | undefined;
  onSelect(): void;
  onToggleOpen(): void;
  onToggleKept(): void;
}

export function OutlineRow({ id, row, index, isCurrent, isSelected, kept, instances, ...on }: RowProps): ReactNode {
  const { item, level, isOpen } = row;
  const checked = keptState(item, kept);
  const count = countOf(item, instances);
  const name = [item.address ?? item.label, item.kind !== 'resource' && item.detail, count.long]
    .filter(Boolean)
    .join(', ');
  const partAt = ({ target }: MouseEvent): string | undefined =>
    target instanceof Element ? target.closest<HTMLElement>('[data-part]')?.dataset.part : undefined;
  const onClick = (event: MouseEvent): void => {
    const part = partAt(event);
    if (item.expandable && (part === 'twisty' || (!part && event.detail === 2))) on.onToggleOpen();
    else if (part === 'checkbox' || event.shiftKey) on.onToggleKept();
    else on.onSelect();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus and takes the keys
    <div
      id={id}
      role="treeitem"
      className={styles.row}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT, paddingLeft: INDENT * Math.min(level - 1, DEEPEST_INDENT) }}
      title={name}
      aria-label={name}
      aria-level={level}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={item.expandable ? isOpen : undefined}
      aria-selected={isSelected}
      aria-checked={checked}
      data-current={isCurrent}
      data-off={instances === 0}
      onClick={onClick}
    >
      <span className={styles.twisty} data-part="twisty">
        {item.expandable && (isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />)}
      </span>
      <KindIcon kind={item.kind} basis={item.basis} />
      <span className={styles.text}>
        <Label text={item.label} />
        {(item.kind === 'resource' || item.opaque) && (
          <span className={styles.type}>
            <bdi>{item.opaque ? 'opaque' : item.detail}</bdi>
          </span>
        )}
      </span>
      <span className={styles.count}>{count.short}</span>
      <span className={styles.keep} data-part={checked === undefined ? undefined : 'checkbox'}>
        {checked !== undefined && (
          <span className={controls.checkbox} data-tone="carve" data-state={checked ? 'checked' : 'unchecked'}>
            {checked === 'mixed' ? <Minus aria-hidden /> : checked && <Check aria-hidden />}
          </span>
        )}
      </span>
    </div>
  );
}
