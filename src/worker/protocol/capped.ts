import type { Capped } from './carve';

/** The first `limit` of a list, with its true length. */
export const capped = <Item, Shown>(
  items: readonly Item[],
  show: (item: Item) => Shown,
  limit: number,
): Capped<Shown> => ({ items: items.slice(0, limit).map(show), total: items.length });
