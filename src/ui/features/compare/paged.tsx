import { type ReactNode, useState } from 'react';
import { LinkButton } from '../../kit/button';
import styles from './compare.module.css';

interface PagedProps<Item> {
  items: readonly Item[];
  first?: number;
  className?: string;
  children(item: Item): ReactNode;
}

/** A list that starts short and grows on request. Its items have no state, so their position is their key. */
export function Paged<Item>({ items, first = 50, className = styles.stack, children }: PagedProps<Item>): ReactNode {
  const [pages, setPages] = useState(0);
  const visible = items.slice(0, first + pages * 200);
  return (
    <ul className={className}>
      {[...visible.entries()].map(([position, item]) => (
        <li key={position}>{children(item)}</li>
      ))}
      {visible.length < items.length && (
        <li className={styles.more}>
          <LinkButton onClick={() => setPages(pages + 1)}>
            {(items.length - visible.length).toLocaleString('en')} more…
          </LinkButton>
        </li>
      )}
    </ul>
  );
}
