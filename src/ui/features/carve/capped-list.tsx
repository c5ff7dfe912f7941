import { type ReactNode, useState } from 'react';
import type { Capped } from '../../../worker/protocol/capped';
import { LinkButton } from '../../kit/button';
import styles from './carve.module.css';

interface CappedListProps<Item> {
  list: Capped<Item>;
  /** How many are shown until the user asks for more. */
  first?: number;
  className?: string;
  /** Gives a keyed `li`. */
  children(item: Item, index: number): ReactNode;
}

export function CappedList<Item>({ list, first = 10, className, children }: CappedListProps<Item>): ReactNode {
  const [isExpanded, setExpanded] = useState(false);
  const shown = isExpanded ? list.items : list.items.slice(0, first);
  const more = (list.total - shown.length).toLocaleString('en');
  return (
    <>
      <ul className={className ?? styles.stack}>{shown.map(children)}</ul>
      {shown.length < list.items.length ? (
        <LinkButton className={styles.more} onClick={() => setExpanded(true)}>
          {more} more…
        </LinkButton>
      ) : (
        shown.length < list.total && <p className={styles.note}>{more} more are not listed.</p>
      )}
    </>
  );
}
