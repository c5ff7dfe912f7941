// Joins the vertical runs of an edge into one smooth curve.
import type { Point } from '../../protocol/picture';

/** An edge ends in a straight piece, for its arrowhead. */
const STUB = 7;
const U_TURN = 18;
const BEND = 0.42;
/** A control point nearer than this to an end would leave the end without a direction. */
const NEGLIGIBLE = 2;

/** A vertical piece of an edge, in the direction of travel. */
export interface Run {
  track: { x: number };
  from: number;
  to: number;
}

const lengthOf = ({ from, to }: Run): number => Math.abs(to - from);

/** Between two boxes of one row: out below the first, across, and back up. */
function uTurn(run: Run, next: Run): Point[] {
  const [x0, x1, y] = [run.track.x, next.track.x, run.to + U_TURN];
  const bend = Math.sign(x1 - x0) * Math.min(Math.abs(x1 - x0) / 3, 2 * U_TURN);
  return [
    ...(lengthOf(run) > 2 * U_TURN ? [{ x: x0, y: run.to - U_TURN }] : []),
    ...[x0, x0 + bend, x1 - bend, x1].map((x) => ({ x, y })),
    ...(lengthOf(next) > 2 * U_TURN ? [{ x: x1, y: next.from - U_TURN }] : []),
  ];
}

/** Control points in pairs around the ends of the runs, so that the curve is straight within a row. */
function sidestep(run: Run, next: Run, isLast: boolean): Point[] {
  const [x0, x1] = [run.track.x, next.track.x];
  const heading = Math.sign(next.from - run.to);
  const isArrival = isLast && lengthOf(next) < 4 * STUB;
  const end = isArrival ? next.to - heading * Math.max(STUB, lengthOf(next)) : next.from;
  const bend = Math.abs(end - run.to) * BEND;
  const within = (piece: Run): number => heading * Math.min(lengthOf(piece) / 2, bend);
  return [
    ...(lengthOf(run) > 2 * NEGLIGIBLE ? [{ x: x0, y: run.to - within(run) }] : []),
    { x: x0, y: run.to + heading * bend },
    { x: x1, y: end - heading * bend },
    ...(isArrival ? [] : [{ x: x1, y: end + within(next) }]),
  ];
}

export function curveThrough(runs: Run[]): Point[] {
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return [];
  const controls = runs.flatMap((run, at) => {
    const next = runs[at + 1];
    if (!next) return [];
    if (Math.abs(next.from - run.to) < NEGLIGIBLE) return uTurn(run, next);
    return Math.abs(next.track.x - run.track.x) > 0.5 ? sidestep(run, next, next === last) : [];
  });
  const points = [{ x: first.track.x, y: first.from }, ...controls, { x: last.track.x, y: last.to }];
  return points.map(({ x, y }) => ({ x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10 }));
}
