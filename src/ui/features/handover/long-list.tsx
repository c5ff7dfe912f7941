import { type ReactNode, useState } from 'react';
import { LinkButton } from '../../kit/button';
import styles from './review.module.css';

interface LongListProps<Item> {
  items: Item[];
  page?: number;
  /** Gives each element a key. */
  show(item: Item, index: number): ReactNode;
}

/** Draws a page of a list at a time, since a carve may have thousands of anything. */
export function LongList<Item>({ items, page = 100, show }: LongListProps<Item>): ReactNode {
  const [limit, setLimit] = useState(page);
  const left = items.length - limit;
  return (
    <>
      {items.slice(0, limit).map(show)}
      {left > 0 && (
        <LinkButton className={styles.more} onClick={() => setLimit(limit * 3)}>
          Show more ({left.toLocaleString('en')} left)
        </LinkButton>
      )}
    </>
  );
}
