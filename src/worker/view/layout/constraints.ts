// Positions on a line, with least distances between them.

export interface Position {
  /** What the distances so far leave open. */
  least: number;
  most: number;
  after: Distance[];
  before: Distance[];
}

interface Distance {
  other: Position;
  length: number;
}

export const positionWithin = (least: number, most: number): Position => ({ least, most, after: [], before: [] });

/** Undefined if something no longer fits, or the push comes round to `origin`. Nothing has moved then. */
function pushRight(start: Position, least: number, origin?: Position): Map<Position, number> | undefined {
  const raised = new Map<Position, number>();
  const waiting: [Position, number][] = [[start, least]];
  for (const [position, value] of waiting) {
    if (value <= (raised.get(position) ?? position.least)) continue;
    if (value > position.most || position === origin) return undefined;
    raised.set(position, value);
    for (const { other, length } of position.after) waiting.push([other, value + length]);
  }
  return raised;
}

function pushLeft(start: Position, most: number): void {
  const waiting: [Position, number][] = [[start, most]];
  for (const [position, value] of waiting) {
    if (value >= position.most) continue;
    position.most = value;
    for (const { other, length } of position.before) waiting.push([other, value - length]);
  }
}

function raise(raised: Map<Position, number> | undefined): void {
  for (const [position, least] of raised ?? []) position.least = least;
}

function link(left: Position, right: Position, length: number): void {
  left.after.push({ other: right, length });
  right.before.push({ other: left, length });
  pushLeft(left, right.most - length);
}

/** `right` lies at least `length` past `left`. There must be room for that. */
export function keepApart(left: Position, right: Position, length: number): void {
  raise(pushRight(right, left.least + length));
  link(left, right, length);
}

/** Holds `other` exactly `length` past `one`, if all earlier distances allow it. */
export function tryToJoin(one: Position, other: Position, length: number): boolean {
  const raised =
    one.least + length > other.least
      ? pushRight(other, one.least + length, one)
      : pushRight(one, other.least - length, other);
  if (!raised) return false;
  raise(raised);
  link(one, other, length);
  link(other, one, -length);
  return true;
}

/** Settles it as near to `wish` as it can be. */
export function fix(position: Position, wish: number): number {
  const value = Math.max(position.least, Math.min(position.most, Math.round(wish)));
  raise(pushRight(position, value));
  pushLeft(position, value);
  return value;
}
