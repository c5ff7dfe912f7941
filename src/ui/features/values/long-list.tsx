import { type ReactNode, useState } from 'react';
import { LinkButton } from '../../kit/button';
import styles from './values.module.css';

interface LongListProps<Item> {
  items: readonly Item[];
  step?: number;
  /** Renders one `li`. */
  children(item: Item): ReactNode;
}

/** A list that shows its first items, and twice as many at each request. */
export function LongList<Item>({ items, step = 40, children }: LongListProps<Item>): ReactNode {
  const [shown, setShown] = useState(step);
  if (items.length === 0) return null;
  const left = items.length - shown;
  return (
    <ul>
      {items.slice(0, shown).map((item) => children(item))}
      {left > 0 && (
        <li className={styles.more}>
          <LinkButton onClick={() => setShown(shown * 2 + 20)}>Show more ({left.toLocaleString('en')} left)</LinkButton>
        </li>
      )}
    </ul>
  );
}
