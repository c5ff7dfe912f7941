// Routes edges clear of boxes: straight through each row by a gap, and sideways only between rows.
import type { Point } from '../../protocol/picture';
import { siblingsOf } from '../scene/quiet';
import type { Figure, Tie } from '../scene/scene';
import type { Row } from './level';
import type { Placed } from './nest';
import { type Slot, spread } from './spread';

const CLEARANCE = 7;
const LANE_SPACING = 7;
const PORT_SPACING = 14;
/** An edge ends in a straight piece, for its arrowhead. */
const STUB = 7;
const U_TURN = 16;

/** A stretch of one row, or of one side of a box, that edges share. */
interface Channel {
  min: number;
  max: number;
  spacing: number;
  tracks: Map<string, Slot & { wish: number; weight: number }>;
}

/** A vertical piece of an edge, in the direction of travel. */
interface Run {
  track: Slot;
  from: number;
  to: number;
}

type Heading = 1 | -1;

const clamp = (x: number, { min, max }: Channel): number => Math.max(min, Math.min(max, x));
const centreOf = ({ x, width }: Placed): number => x + width / 2;

class Router {
  readonly #gaps = new Map<Row, Channel[]>();
  readonly #sides = new Map<Placed, [Channel, Channel]>();

  constructor(readonly placed: Map<Figure, Placed>) {}

  /** Quiet edges take no room: they follow a drawn edge's track where there is one. */
  #track(channel: Channel, key: string, x: number, wish: number, isQuiet: boolean): Slot {
    const track = channel.tracks.get(key) ?? { x: clamp(x, channel), width: 0, wish: 0, weight: 0 };
    if (isQuiet) return track;
    track.wish += wish;
    track.weight++;
    channel.tracks.set(key, track);
    return track;
  }

  #gapsOf(frame: Placed, row: Row): Channel[] {
    let gaps = this.#gaps.get(row);
    if (!gaps) {
      const boxes = row.places.filter(({ isLane }) => !isLane);
      const margin = frame.parent ? -4 : 20;
      gaps = [...boxes, undefined].map((right, at) => {
        const left = boxes[at - 1];
        return {
          min: left ? frame.origin.x + left.x + left.width / 2 + CLEARANCE : frame.x - margin,
          max: right ? frame.origin.x + right.x - right.width / 2 - CLEARANCE : frame.x + frame.width + margin,
          spacing: LANE_SPACING,
          tracks: new Map(),
        };
      });
      this.#gaps.set(row, gaps);
    }
    return gaps;
  }

  /** Crosses the rows of a frame from `first` up to but not including `end`. */
  #cross(runs: Run[], frame: Placed, first: number, end: number, heading: Heading, way: Way, lane?: Placed): void {
    for (let at = first; at !== end; at += heading) {
      const row = frame.level?.rows[at];
      if (!row) return;
      const reserved = row.places.find(({ isLane, vertex }) => isLane && vertex === lane);
      const x = reserved ? frame.origin.x + reserved.x : (runs.at(-1)?.track.x ?? 0);
      const detour = (gap: Channel): number =>
        Math.abs(clamp(x, gap) - x) + (reserved ? 0 : Math.abs(clamp(x, gap) - way.towards) / 2);
      const gap = this.#gapsOf(frame, row).reduce((best, each) => (detour(each) < detour(best) ? each : best));
      const top = frame.origin.y + row.y;
      const [from, to] = heading > 0 ? [top, top + row.height] : [top + row.height, top];
      runs.push({ track: this.#track(gap, way.key, x, x, way.isQuiet), from, to });
    }
  }

  /** From a box out to the edge of the row in which `outermost`, the box or a frame around it, stands. */
  #leave(box: Placed, outermost: Placed, heading: Heading, way: Way, port: string): Run[] {
    const reach = Math.min(box.width / 2 - 8, box.width / 5 + 8);
    const side = (): Channel => ({
      min: centreOf(box) - reach,
      max: centreOf(box) + reach,
      spacing: PORT_SPACING,
      tracks: new Map(),
    });
    const sides = this.#sides.get(box) ?? [side(), side()];
    this.#sides.set(box, sides);
    const y = heading > 0 ? box.y + box.height : box.y;
    const channel = sides[heading > 0 ? 1 : 0];
    const aside =
      way.isQuiet && (channel.tracks.size > 0 || port === 'out') ? (port === 'out' ? -1 : 1) * PORT_SPACING : 0;
    const track = this.#track(channel, port, centreOf(box) + aside, way.towards, way.isQuiet);
    const runs: Run[] = [{ track, from: y, to: y }];
    for (let inner = box; inner.parent; inner = inner.parent) {
      const frame = inner.parent;
      const rows = frame.level?.rows ?? [];
      const [row, last] = [rows[inner.row], runs.at(-1)];
      if (row && last) last.to = frame.origin.y + row.y + (heading > 0 ? row.height : 0);
      if (inner === outermost) break;
      this.#cross(runs, frame, inner.row + heading, heading > 0 ? rows.length : -1, heading, way);
    }
    return runs;
  }

  runsOf(tie: Tie): Run[] {
    const [from, to, reader, read] = [tie.from, tie.to, ...siblingsOf(tie)].map((end) => this.placed.get(end));
    if (!from || !to || !reader?.parent || !read) return [];
    const heading: Heading = read.row < reader.row ? -1 : 1;
    const isLevel = read.row === reader.row;
    const way = { key: `${heading} ${tie.kind} ${tie.to.item.id}`, isQuiet: tie.quiet, towards: centreOf(to) };
    const runs = this.#leave(from, reader, heading, way, 'out');
    if (!isLevel) {
      this.#cross(runs, reader.parent, reader.row + heading, read.row, heading, way, heading > 0 ? read : reader);
    }
    const back = { ...way, towards: runs.at(-1)?.track.x ?? 0 };
    const arrival = this.#leave(to, read, isLevel || heading < 0 ? 1 : -1, back, tie.kind);
    return [...runs, ...arrival.reverse().map(({ track, from, to }) => ({ track, from: to, to: from }))];
  }

  /** Moves the tracks of each channel apart. */
  separate(): void {
    const ports = new Set([...this.#sides.values()].flat());
    for (const channel of [...ports, ...[...this.#gaps.values()].flat()]) {
      const { min, max, spacing } = channel;
      const tracks = [...channel.tracks.values()].sort(
        (one, other) => one.wish / one.weight - other.wish / other.weight,
      );
      const gap = Math.min(spacing, (max - min) / Math.max(1, tracks.length - 1));
      const wish = ({ x }: Slot): { x: number; weight: number } => ({ x, weight: 1 });
      spread(tracks, wish, () => gap, min, max);
    }
  }
}

interface Way {
  /** Edges with the same key share their tracks. */
  key: string;
  isQuiet: boolean;
  /** The x that it is making for. */
  towards: number;
}

/** Control points in pairs around each end of a run, so that the curve is straight within a row. */
function pointsOf(runs: Run[]): Point[] {
  const [first, last] = [runs[0], runs.at(-1)];
  if (!first || !last) return [];
  const points: Point[] = [{ x: first.track.x, y: first.from }];
  runs.forEach((run, at) => {
    const next = runs[at + 1];
    if (!next) return;
    const [x0, x1] = [run.track.x, next.track.x];
    const heading = Math.sign(next.from - run.to);
    if (Math.abs(next.from - run.to) < 1) {
      const y = run.to + U_TURN;
      const bend = Math.sign(x1 - x0) * Math.min(Math.abs(x1 - x0) / 3, 2 * U_TURN);
      if (run.to - run.from > U_TURN) points.push({ x: x0, y: run.to - U_TURN });
      points.push({ x: x0, y }, { x: x0 + bend, y }, { x: x1 - bend, y }, { x: x1, y });
      if (next.from - next.to > U_TURN) points.push({ x: x1, y: next.from - U_TURN });
    } else if (Math.abs(x1 - x0) > 0.5) {
      const end = next === last && next.from === next.to ? next.from - heading * STUB : next.from;
      const bend = (end - run.to) * 0.42;
      if (run.from !== run.to) points.push({ x: x0, y: run.to - bend });
      points.push({ x: x0, y: run.to + bend }, { x: x1, y: end - bend });
      if (next.from !== next.to) points.push({ x: x1, y: end + bend });
      else points.push({ x: x1, y: end + heading * (STUB / 2) });
    }
  });
  points.push({ x: last.track.x, y: last.to });
  return points.map(({ x, y }) => ({ x: Math.round(x * 10) / 10, y: Math.round(y * 10) / 10 }));
}

export function routeTies(ties: readonly Tie[], placed: Map<Figure, Placed>): Map<Tie, Point[]> {
  const router = new Router(placed);
  const runs = new Map(ties.filter(({ quiet }) => !quiet).map((tie) => [tie, router.runsOf(tie)]));
  router.separate();
  return new Map(ties.map((tie) => [tie, pointsOf(runs.get(tie) ?? router.runsOf(tie))]));
}
