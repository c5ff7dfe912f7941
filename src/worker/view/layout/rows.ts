// Deals the boxes of one level into rows of bounded width, readers above what they read.
import { groupBy } from '../../lib/group-by';
import type { Size } from '../../protocol/picture';
import type { Figure } from '../scene/scene';
import type { Side } from './bundles';

export const BOX_GAP = 20;
export const PIN_GAP = 11;
/** Fewer boxes without any edge than this get no strip of their own. */
const LEAST_IN_LOOSE_STRIP = 3;

export interface Vertex extends Size {
  figure: Figure;
  /** For a foundation, how high it lies. A tight picture has fewer tiers than its figures. */
  tier: number | undefined;
  /** Those with the same peers may share a row though they read each other. */
  peers: readonly Figure[] | undefined;
  /** Marks hang from its lower side. */
  hasFoot: boolean;
  /** No edge touches it or anything in it, drawn or not. */
  isLoose: boolean;
  /** Nothing can read it, so it belongs at the top. */
  isResult: boolean;
  /** How many more of its edges leave the level at the bottom than at the top. */
  pull: number;
  /** What pins keep clear of, at the two ends of a side. */
  margins: Record<Side, [number, number]>;
  /** The weight of the edges to each vertex that it reads. */
  reads: Map<Vertex, number>;
}

export interface Ranked {
  vertex: Vertex;
  /** Its neighbours, once every edge points down. */
  above: Ranked[];
  below: Ranked[];
  /** The length of the longest chain under it. */
  drop: number;
  /** The same for all that are connected; lower for a larger set. */
  family: number;
  row: number;
}

/** An order with little weight pointing backwards: sinks go last, and otherwise the most source-like first. */
function linearOrder(vertices: Vertex[]): Vertex[] {
  const states = new Map(vertices.map((vertex) => [vertex, { vertex, into: 0, out: 0, readers: [] as Vertex[] }]));
  for (const own of states.values()) {
    for (const [target, weight] of own.vertex.reads) {
      const read = states.get(target);
      if (!read) continue;
      own.out += weight;
      read.into += weight;
      read.readers.push(own.vertex);
    }
  }
  const front: Vertex[] = [];
  const back: Vertex[] = [];
  while (states.size > 0) {
    const left = [...states.values()];
    const next =
      left.find(({ into }) => into === 0) ??
      left.find(({ out }) => out === 0) ??
      left.reduce((best, each) => (each.out / each.into > best.out / best.into ? each : best));
    (next.into > 0 && next.out === 0 ? back : front).push(next.vertex);
    states.delete(next.vertex);
    for (const [target, weight] of next.vertex.reads) {
      const read = states.get(target);
      if (read) read.into -= weight;
    }
    for (const reader of next.readers) {
      const reading = states.get(reader);
      if (reading) reading.out -= reader.reads.get(next.vertex) ?? 0;
    }
  }
  return [...front, ...back.reverse()];
}

function numberFamilies(all: Ranked[]): void {
  const seen = new Set<Ranked>();
  const families: Set<Ranked>[] = [];
  for (const first of all) {
    if (seen.has(first)) continue;
    const family = new Set([first]);
    for (const member of family) {
      seen.add(member);
      for (const other of [...member.above, ...member.below]) family.add(other);
    }
    families.push(family);
  }
  families.sort((first, second) => second.size - first.size);
  families.forEach((family, at) => {
    for (const member of family) member.family = at;
  });
}

/** Foundations come last, tier by tier. */
const depthOf = ({ tier }: Vertex): number => (tier === undefined ? 0 : 1 / (tier + 1));

export const shareRow = (one: Vertex, other: Vertex): boolean =>
  (one.tier !== undefined && one.tier === other.tier) || (one.peers !== undefined && one.peers === other.peers);

/** Turns edges round until there is no cycle. If `isOrdered`, the vertices keep their order, one to a row. */
export function orient(vertices: Vertex[], isOrdered: boolean): Ranked[] {
  const order = isOrdered ? vertices : linearOrder(vertices).sort((one, other) => depthOf(one) - depthOf(other));
  const all = order.map((vertex, row): Ranked => ({ vertex, above: [], below: [], drop: 0, family: 0, row }));
  const byVertex = new Map(all.map((ranked) => [ranked.vertex, ranked]));
  const join = (one: Ranked, other: Ranked | undefined): void => {
    if (!other || shareRow(one.vertex, other.vertex)) return;
    const [upper, lower] = one.row < other.row ? [one, other] : [other, one];
    if (upper.below.includes(lower)) return;
    upper.below.push(lower);
    lower.above.push(upper);
  };
  for (const ranked of all) {
    for (const target of ranked.vertex.reads.keys()) join(ranked, byVertex.get(target));
    if (isOrdered) join(ranked, all[ranked.row + 1]);
  }
  // Peers keep to the same rows around them, and so come to stand in one.
  for (const ranked of all.filter(({ vertex }) => vertex.peers)) {
    for (const peer of all.filter(({ vertex }) => vertex.peers === ranked.vertex.peers))
      for (const reader of peer.above) if (reader.row < ranked.row) join(reader, ranked);
  }
  for (const ranked of all.toReversed()) {
    ranked.drop = ranked.below.reduce((most, { drop }) => Math.max(most, drop + 1), 0);
  }
  numberFamilies(all);
  return all;
}

const widthOf = (row: Ranked[]): number => row.reduce((sum, { vertex }) => sum + vertex.width + BOX_GAP, 0);
const hasRoom = (row: Ranked[], { vertex }: Ranked, bound: number): boolean =>
  row.length === 0 || widthOf(row) + vertex.width <= bound;

const isFoundation = ({ vertex }: Ranked): boolean => vertex.tier !== undefined;

/** Fills row after row with those whose readers are all placed: long chains first, and those that have waited long. */
function fill(members: Ranked[], bound: number): Ranked[][] {
  const waiting = new Set(members);
  const rows: Ranked[][] = [];
  const urgency = ({ drop, above }: Ranked): number =>
    drop + above.reduce((most, { row }) => Math.max(most, rows.length - row), 0);
  while (waiting.size > 0) {
    const ready = [...waiting].filter(({ above }) => !above.some((reader) => waiting.has(reader)));
    const row: Ranked[] = [];
    for (const next of ready.sort((one, other) => one.family - other.family || urgency(other) - urgency(one))) {
      if (hasRoom(row, next, bound)) row.push(next);
    }
    for (const placed of row) {
      waiting.delete(placed);
      placed.row = rows.length;
    }
    rows.push(row);
  }
  return rows;
}

/** Moves down what has more edges below than above, which shortens them. */
function sink(rows: Ranked[][], bound: number): void {
  for (const each of rows.flat().reverse()) {
    if (each.below.length + each.vertex.pull <= each.above.length) continue;
    const below = each.below.filter((other) => !isFoundation(other));
    const lowest = below.reduce((least, { row }) => Math.min(least, row), rows.length) - 1;
    const at = rows.findLastIndex((row, index) => index <= lowest && index > each.row && hasRoom(row, each, bound));
    if (at < 0) continue;
    rows[each.row] = rows[each.row]?.filter((other) => other !== each) ?? [];
    rows[at]?.push(each);
    each.row = at;
  }
}

export interface Dealt {
  rows: Ranked[][];
  /** How many of the first rows hold only boxes without any edge. */
  looseRows: number;
}

/** If `isTight`, boxes without drawn edges fill holes; otherwise they get rows of their own. */
export function dealRows(all: Ranked[], bound: number, isTight: boolean): Dealt {
  const plain = all.filter((each) => !isFoundation(each));
  const loose = plain.filter(({ vertex }) => vertex.isLoose);
  const apart = loose.length >= LEAST_IN_LOOSE_STRIP && loose.length < all.length ? loose : [];
  const isAlone = ({ above, below }: Ranked): boolean => above.length + below.length === 0;
  const connected = fill(
    plain.filter((each) => !isAlone(each)),
    bound,
  );
  sink(connected, bound);
  const goesOnTop = ({ vertex }: Ranked): boolean => vertex.isLoose || vertex.isResult || vertex.pull < 0;
  const alone = plain.filter((each) => {
    if (!isAlone(each) || (each.vertex.isLoose && apart.length > 0)) return false;
    const rows = goesOnTop(each)
      ? connected.slice(0, isTight ? -1 : 1)
      : isTight
        ? connected.toReversed()
        : connected.slice(-1);
    const hole = rows.find((row) => hasRoom(row, each, bound));
    hole?.push(each);
    return !hole;
  });
  const [upper, lower] = [alone.filter(goesOnTop), alone.filter((each) => !goesOnTop(each))];
  const looseRows = fill(apart, bound);
  const rows = [
    ...looseRows,
    ...(connected.length > 0
      ? [...fill(upper, bound), ...connected, ...fill(lower, bound)]
      : fill([...upper, ...lower], bound)),
    ...[...groupBy(all.filter(isFoundation), ({ vertex }) => vertex.tier).values()].flatMap((tier) =>
      fill(tier, bound),
    ),
  ];
  return { rows: rows.filter((row) => row.length > 0), looseRows: looseRows.length };
}
