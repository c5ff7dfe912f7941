// Gives each wire that runs sideways in a channel a track that no other shares there, in the order that crosses least.
import type { Junction } from './slots';

/** Upright lines that are nearer than this would read as one. */
const CLEAR = 7;
/** Between two wires that follow each other on one track. */
const TRACK_BREAK = 14;

/** Where a junction's upper terminals turn and where its lower ones do. If those differ, it steps down at `step`. */
export interface Trunk {
  upper: number;
  lower: number;
  step: number;
}

interface Span {
  junction: Junction;
  uppers: number[];
  lowers: number[];
  min: number;
  max: number;
  track: number;
}

function spanOf(junction: Junction, uppers: number[], lowers: number[]): Span {
  const all = [...uppers, ...lowers];
  return { junction, uppers, lowers, min: Math.min(...all), max: Math.max(...all), track: 0 };
}

const overlap = (one: Span, other: Span): boolean =>
  one.min < other.max + TRACK_BREAK && other.min < one.max + TRACK_BREAK;

/** A line that comes down must turn before one in the same place sets off. */
const mustBeAbove = (one: Span, other: Span): boolean =>
  one.uppers.some((x) => other.lowers.some((lower) => Math.abs(lower - x) < CLEAR));

function crossings(upper: Span, lower: Span): number {
  const within = (xs: number[], { min, max }: Span): number => xs.reduce((sum, x) => sum + +(x > min && x < max), 0);
  return within(upper.lowers, lower) + within(lower.uppers, upper);
}

/** The nearest place to the middle of a span at which nothing else runs up or down. */
function freePlace({ min, max }: Span, taken: number[]): number {
  const middle = Math.round((min + max) / 2);
  for (let away = 0; ; away++) {
    const free = [middle + away, middle - away].find((x) => taken.every((other) => Math.abs(other - x) >= CLEAR));
    if (free !== undefined) return free;
  }
}

interface Waiting {
  span: Span;
  /** How many must get their tracks before it. */
  blockers: number;
  /** How many more crossings it makes above all that are waiting than below them. */
  loss: number;
}

export function assignTracks(junctions: Iterable<Junction>): { trunks: Map<Junction, Trunk>; count: number } {
  const xsOf = (terminals: Junction['uppers']): number[] => terminals.map(({ x }) => x);
  const spans = [...junctions].map((each) => spanOf(each, xsOf(each.uppers), xsOf(each.lowers)));
  const taken = spans.flatMap(({ uppers, lowers }) => [...uppers, ...lowers]);
  const waiting = new Set<Waiting>();
  const weigh = (one: Waiting, other: Span, sign: 1 | -1): void => {
    if (!overlap(one.span, other)) return;
    one.blockers += sign * +mustBeAbove(other, one.span);
    one.loss += sign * (crossings(one.span, other) - crossings(other, one.span));
  };
  const enter = (span: Span): void => {
    const own = { span, blockers: 0, loss: 0 };
    for (const other of waiting) {
      weigh(own, other.span, 1);
      weigh(other, span, 1);
    }
    waiting.add(own);
  };
  for (const span of spans) if (span.max > span.min) enter(span);

  const placed: Span[] = [];
  const trunks = new Map<Junction, Trunk>();
  const place = (span: Span, step: number): void => {
    span.track = placed.reduce((most, other) => (overlap(span, other) ? Math.max(most, other.track + 1) : most), 0);
    placed.push(span);
    trunks.set(span.junction, { upper: span.track, step, ...trunks.get(span.junction), lower: span.track });
  };
  const rank = ({ blockers, loss, span }: Waiting): number =>
    blockers === 0 ? loss : span.uppers.length > 0 && !trunks.has(span.junction) ? 1e6 + loss : Infinity;
  while (waiting.size > 0) {
    const next = [...waiting].reduce((best, each) => (rank(each) < rank(best) ? each : best));
    const { span, blockers } = next;
    waiting.delete(next);
    for (const other of waiting) weigh(other, span, -1);
    if (blockers === 0) {
      place(span, span.min);
      continue;
    }
    // Each waits for another. This one turns now, and goes on to its lower terminals on a later track.
    const step = freePlace(span, taken);
    taken.push(step);
    place(spanOf(span.junction, span.uppers, [step]), step);
    enter(spanOf(span.junction, [step], span.lowers));
  }
  return { trunks, count: placed.reduce((most, { track }) => Math.max(most, track + 1), 0) };
}
