import { type ReactNode, useState } from 'react';
import { raisedLimit, ShowMore } from '../../kit/long-list';

interface PagedProps<Item> {
  items: Item[];
  page?: number;
  /** Gives each element a key. */
  show(item: Item, index: number): ReactNode;
}

/** As the kit's LongList, for what is no list: fields, cards and the lines of a diff. */
export function Paged<Item>({ items, page = 100, show }: PagedProps<Item>): ReactNode {
  const [limit, setLimit] = useState(page);
  return (
    <>
      {items.slice(0, limit).map(show)}
      <ShowMore left={items.length - limit} onClick={() => setLimit(raisedLimit(limit))} />
    </>
  );
}
