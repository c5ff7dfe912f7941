// Orders one level so that its table is a triangle, but for a square on the diagonal for each ring.
import { stronglyConnected } from '../../lib/components';
import { groupBy } from '../../lib/group-by';

/** For each vertex, those that it reads, with the number of references. */
export type Reads = readonly ReadonlyMap<number, number>[];

const MOST_PASSES = 8;

/** Moves one vertex at a time to where the fewest references run against the order. Finding the best order is NP-hard. */
function orderRing(ring: readonly number[], reads: Reads): number[] {
  /** What is gained when `one` stands after `other` and not before it. */
  const gain = (one: number, other: number): number => (reads[one]?.get(other) ?? 0) - (reads[other]?.get(one) ?? 0);
  const pull = new Map(ring.map((one) => [one, ring.reduce((sum, other) => sum + gain(one, other), 0)]));
  const order = ring.toSorted((one, other) => (pull.get(one) ?? 0) - (pull.get(other) ?? 0));
  for (let pass = 0, hasMoved = true; hasMoved && pass < MOST_PASSES; pass++) {
    hasMoved = false;
    for (const vertex of ring) {
      const was = order.indexOf(vertex);
      order.splice(was, 1);
      const gains = [0];
      for (const other of order) gains.push((gains.at(-1) ?? 0) + gain(vertex, other));
      const most = Math.max(...gains);
      hasMoved ||= gains[was] !== most;
      order.splice(gains[was] === most ? was : gains.indexOf(most), 0, vertex);
    }
  }
  return order;
}

/** The strong components, each in order. What is read comes first, the most read foremost, and what has no tie last. */
export function orderLevel(reads: Reads): number[][] {
  const read = reads.map((ends) => [...ends.keys()]);
  const componentOf = stronglyConnected(read.length, (vertex, index) => read[vertex]?.[index]);
  const components = [...groupBy(read.keys(), (vertex) => componentOf[vertex] ?? 0)]
    .sort(([one], [other]) => one - other)
    .map(([, members]) => ({ members, height: 0, readers: 0 }));
  for (const component of components) {
    for (const end of component.members.flatMap((vertex) => read[vertex] ?? [])) {
      const below = components[componentOf[end] ?? 0];
      if (!below) continue;
      below.readers++;
      if (below !== component) component.height = Math.max(component.height, below.height + 1);
    }
  }
  for (const component of components) if (component.height + component.readers === 0) component.height = read.length;
  return components
    .sort(
      (one, other) =>
        one.height - other.height || other.readers - one.readers || (one.members[0] ?? 0) - (other.members[0] ?? 0),
    )
    .map(({ members }) => orderRing(members, reads));
}
