import { type ReactNode, useState } from 'react';
import { LinkButton } from './button';
import styles from './text.module.css';

/** The limit after one more request: a short list ends at once, and a huge one never stalls the page. */
export const raisedLimit = (limit: number): number => limit + Math.min(limit * 8, 500);

/** The foot of a list of which `left` items are not shown yet. */
export function ShowMore({ left, onClick }: { left: number; onClick(): void }): ReactNode {
  if (left <= 0) return null;
  return (
    <LinkButton className={styles.more} onClick={onClick}>
      Show more ({left.toLocaleString('en')} left)
    </LinkButton>
  );
}

interface LongListProps<Item> {
  items: readonly Item[];
  /** How many there are, where the worker has sent only the first. */
  total?: number;
  /** How many are shown until the user asks for more. */
  first?: number;
  className?: string;
  /** Gives a keyed `li`. */
  children(item: Item, index: number): ReactNode;
}

/** A list that starts short and grows on request. */
export function LongList<Item>({ items, total = 0, first = 40, className, children }: LongListProps<Item>): ReactNode {
  const [limit, setLimit] = useState(first);
  if (items.length === 0) return null;
  // A link to one last item would take the room of the item.
  const shown = items.length === limit + 1 ? items : items.slice(0, limit);
  const left = Math.max(total, items.length) - shown.length;
  return (
    <ul className={className}>
      {shown.map(children)}
      {left > 0 && (
        <li className={styles.foot}>
          {shown.length < items.length ? (
            <ShowMore left={left} onClick={() => setLimit(raisedLimit(limit))} />
          ) : (
            `${left.toLocaleString('en')} more are not listed.`
          )}
        </li>
      )}
    </ul>
  );
}
