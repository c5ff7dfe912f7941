// Orders the slots of each row so that few edges cross, and gives each a first position.
import { gapBetween, type PlacedSlot, placeOf, type Reach } from './slots';
import { spread } from './spread';

const SWEEPS = 8;

/** Where a slot would stand for these edges to run straight. */
const meanOf = (reaches: Reach[], otherwise: number): number =>
  reaches.length > 0
    ? reaches.reduce((sum, { own, other }) => sum + placeOf(other) - own.offset, 0) / reaches.length
    : otherwise;

/** How many edges of two slots cross while `left` stands before `right`. */
function crossingsOf(left: PlacedSlot, right: PlacedSlot, side: 'above' | 'below'): number {
  let count = 0;
  for (const one of left[side]) for (const { other } of right[side]) if (placeOf(one.other) > placeOf(other)) count++;
  return count;
}

function untangle(row: PlacedSlot[]): void {
  const cost = (left: PlacedSlot, right: PlacedSlot): number =>
    crossingsOf(left, right, 'above') + crossingsOf(left, right, 'below');
  for (let pass = 0, improved = true; improved && pass < SWEEPS; pass++) {
    improved = false;
    for (let at = 1; at < row.length; at++) {
      const [left, right] = [row[at - 1], row[at]];
      if (!left || !right || cost(right, left) >= cost(left, right)) continue;
      [row[at - 1], row[at]] = [right, left];
      improved = true;
    }
  }
}

/** Crossings, and a little for each edge's sideways travel. */
function disorderOf(rows: PlacedSlot[][]): number {
  let total = 0;
  for (const row of rows) {
    // Where the edges so far arrive, in order. Each that arrives further right than the next crosses it.
    const ends: number[] = [];
    for (const { below } of row) {
      for (const { own, other } of below.toSorted((one, next) => placeOf(one.other) - placeOf(next.other))) {
        const at = ends.findLastIndex((end) => end <= placeOf(other)) + 1;
        total += ends.length - at + Math.abs(placeOf(other) - placeOf(own)) / 300;
        ends.splice(at, 0, placeOf(other));
      }
    }
  }
  return total;
}

/** The first row, the frame's upper pins, keeps clear of `heading` at its two ends. */
export function arrange(rows: PlacedSlot[][], width: number, heading: [number, number]): void {
  const settle = (row: PlacedSlot[], reachesOf: (slot: PlacedSlot) => Reach[]): void => {
    const wish = (slot: PlacedSlot): { x: number; weight: number } => {
      const near = reachesOf(slot);
      if (near.length === 0) return { x: slot.above.length + slot.below.length > 0 ? slot.x : width / 2, weight: 0.01 };
      // The ground lies in the middle, and its edges gather there.
      if (slot.vertex?.tier === 0 && near.length > 1)
        return { x: (meanOf(near, slot.x) + 2 * (width / 2)) / 3, weight: near.length };
      // Lanes pull hardest on each other, which keeps long edges straight.
      const lanes = slot.vertex ? [] : near.filter(({ other }) => !other.slot.vertex);
      return { x: meanOf([...near, ...lanes, ...lanes], slot.x), weight: near.length + 2 * lanes.length };
    };
    const [min, max] = row === rows[0] ? [heading[0], width - heading[1]] : [0, width];
    spread(row, wish, gapBetween, min, max);
  };
  for (const row of rows) spread(row, () => ({ x: width / 2, weight: 1 }), gapBetween, 0, width);
  if (rows.every((row) => row.every(({ below }) => below.length === 0))) return;
  let best = { disorder: Number.POSITIVE_INFINITY, xs: new Map<PlacedSlot, number>() };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const side = sweep % 2 === 0 ? 'above' : 'below';
    for (const row of side === 'above' ? rows : rows.toReversed()) {
      const wishes = new Map(row.map((slot) => [slot, meanOf(slot[side], slot.x)]));
      row.sort((one, other) => (wishes.get(one) ?? 0) - (wishes.get(other) ?? 0));
      if (sweep > 1) untangle(row);
      settle(row, (slot) => slot[side]);
    }
    const disorder = disorderOf(rows);
    if (disorder < best.disorder) best = { disorder, xs: new Map(rows.flat().map((slot) => [slot, slot.x])) };
  }
  for (const [slot, x] of best.xs) slot.x = x;
  for (const row of rows) row.sort((one, other) => one.x - other.x);
  for (let sweep = 0; sweep < SWEEPS / 2; sweep++) {
    for (const row of sweep % 2 === 0 ? rows : rows.toReversed()) {
      untangle(row);
      settle(row, ({ above, below }) => [...above, ...below]);
    }
  }
}
