export interface Slot {
  /** Its centre. */
  x: number;
  width: number;
}

/**
 * Moves slots as near to where they want to be as their order and the bounds allow.
 * This is isotonic regression: neighbours that collide are pooled, and move as one.
 */
export function spread<Each extends Slot>(
  slots: readonly Each[],
  wish: (slot: Each) => { x: number; weight: number },
  gap: (left: Each, right: Each) => number,
  min: number,
  max: number,
): void {
  const pools: { x: number; weight: number; count: number }[] = [];
  let packed = 0;
  const offsets = slots.map((slot, at) => {
    const previous = slots[at - 1];
    const offset = packed + (previous ? gap(previous, slot) : 0) + slot.width / 2;
    packed = offset + slot.width / 2;
    const { x, weight } = wish(slot);
    const pool = { x: x - offset, weight, count: 1 };
    for (let last = pools.at(-1); last && last.x > pool.x; last = pools.at(-1)) {
      pool.x = (pool.x * pool.weight + last.x * last.weight) / (pool.weight + last.weight);
      pool.weight += last.weight;
      pool.count += last.count;
      pools.pop();
    }
    pools.push(pool);
    return offset;
  });
  let at = 0;
  for (const { x, count } of pools) {
    const start = Math.max(min, Math.min(max - packed, x));
    for (const slot of slots.slice(at, at + count)) slot.x = start + (offsets[at++] ?? 0);
  }
}
