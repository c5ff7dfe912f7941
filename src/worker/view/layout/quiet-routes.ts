// Routes the edges that show only on request. No room is kept for them, so they take what the drawn ones have left:
// clear of all boxes, and on a line of their own for each target while there is one.
import { remembered } from '../../lib/remembered';
import type { Point } from '../../protocol/picture';
import { type Figure, siblingsOf, type Tie } from '../scene/scene';
import type { Side } from './bundles';
import type { LayoutRow } from './level';
import type { Nest, Placed } from './nest';
import { cornersOf } from './routes';

const CLEARANCE = 6;
const OUTER_MARGIN = 14;
const SPACING = 4;
/** How far an edge will go round to have a line of its own. */
const SHARING_COST = 150;

/** A stretch of a row, of a channel or of a box's side, with the lines that pass it. */
class Opening {
  readonly #taken: number[];
  readonly #lines = new Map<Figure, number>();

  constructor(
    readonly min: number,
    readonly max: number,
    drawn: number[],
  ) {
    this.#taken = drawn.filter((at) => at > min - SPACING && at < max + SPACING);
  }

  nearest(wish: number): number {
    return Math.round(Math.max(this.min, Math.min(this.max, wish)));
  }

  isFullFor(target: Figure): boolean {
    return !this.#lines.has(target) && this.#taken.length * SPACING > this.max - this.min;
  }

  lineFor(target: Figure, wish: number): number {
    if (this.isFullFor(target)) return this.nearest(wish);
    return remembered(this.#lines, target, () => {
      const start = this.nearest(wish);
      const places = [start, ...this.#taken.flatMap((at) => [at - SPACING - 1, at + SPACING + 1])]
        .filter((at) => at >= this.min && at <= this.max)
        .sort((one, other) => Math.abs(one - start) - Math.abs(other - start));
      const line = places.find((at) => this.#taken.every((other) => Math.abs(other - at) >= SPACING)) ?? start;
      this.#taken.push(line);
      return line;
    });
  }
}

/** An edge goes on at `x`, after it has turned in the channel with that index. */
interface Turn {
  frame: Placed;
  channel: number;
  x: number;
}

export class QuietRouter {
  readonly #gaps = new Map<LayoutRow, Opening[]>();
  readonly #channels = new Map<LayoutRow, Opening>();
  readonly #sides = { top: new Map<Placed, Opening>(), bottom: new Map<Placed, Opening>() };

  constructor(readonly placed: Nest['placed']) {}

  routeOf(tie: Tie): Point[] {
    const [from, to, reader, read] = [tie.from, tie.to, ...siblingsOf(tie)].map((end) => this.placed.get(end));
    if (!from || !to || !reader?.parent || !read) return [];
    const [leaves, arrives]: [Side, Side] =
      reader.row === read.row ? ['bottom', 'bottom'] : reader.row < read.row ? ['bottom', 'top'] : ['top', 'bottom'];
    const target = tie.to;
    const [start, end] = [this.#pin(from, leaves, target, to), this.#pin(to, arrives, target, to)];
    const out = this.#leave(from, reader, leaves, start.x, end.x, target);
    const into = this.#leave(to, read, arrives, end.x, end.x, target);
    const [x, goal] = [out.at(-1)?.x ?? start.x, into.at(-1)?.x ?? end.x];
    const last = channelBy(read, arrives);
    const across = this.#cross(reader.parent, channelBy(reader, leaves), last, x, goal, target);
    const forth = this.#points(start, [...out, ...across, { frame: reader.parent, channel: last, x: goal }], target);
    return cornersOf([...forth, ...this.#points(end, into, target).reverse()]);
  }

  #points(start: Point, turns: Turn[], target: Figure): Point[] {
    const points = [start];
    let { x } = start;
    for (const turn of turns) {
      if (turn.x === x) continue;
      const y = this.#trackIn(turn, target);
      points.push({ x, y }, { x: turn.x, y });
      x = turn.x;
    }
    return points;
  }

  #trackIn({ frame: { level, origin }, channel: at }: Turn, target: Figure): number {
    const [upper, lower, channel] = [level?.rows[at], level?.rows[at + 1], level?.channels[at]];
    if (!upper || !lower || !channel) return origin.y;
    const [top, bottom] = [origin.y + upper.y + upper.height, origin.y + lower.y];
    const opening = remembered(this.#channels, upper, () => {
      const tracks = [...channel.trunks.values()].map(({ lower }) => origin.y + channel.y + lower * channel.pitch);
      const min = top + (upper.height > 0 ? 10 : 0);
      return new Opening(min, Math.max(min, bottom - (lower.height > 0 ? 10 : 4)), [...new Set(tracks)]);
    });
    return opening.lineFor(target, (top + bottom) / 2);
  }

  #pin(box: Placed, side: Side, target: Figure, towards: Placed): Point {
    const opening = remembered(this.#sides[side], box, () => {
      const { level, origin } = box.parent ?? box;
      const pins = [...(level?.terminals ?? [])].filter(([pin]) => pin.figure === box.figure && pin.side === side);
      const [before, after] = box.level ? [20, 20] : box.margins[side];
      const min = box.x + Math.min(before, box.width / 2);
      const drawn = pins.map(([, { terminal }]) => origin.x + terminal.x);
      return new Opening(min, Math.max(min, box.x + box.width - after), drawn);
    });
    const x = opening.lineFor(target, towards.x + towards.width / 2);
    return { x, y: side === 'top' ? box.y : box.y + box.height };
  }

  #gapsOf({ origin, level, parent, opening, x }: Placed, row: LayoutRow): Opening[] {
    return remembered(this.#gaps, row, () => {
      const lanes = row.slots.flatMap((slot) => (slot.vertex ? [] : origin.x + slot.x));
      if (row === level?.rows[0] && opening) return [new Opening(x + opening[0], x + opening[1], lanes)];
      const boxes = row.slots.filter(({ vertex }) => vertex);
      const margin = parent ? OUTER_MARGIN - 2 : OUTER_MARGIN;
      return [...boxes, undefined].map((right, at) => {
        const left = boxes[at - 1];
        const min = left ? left.x + left.width / 2 + CLEARANCE : -margin;
        const max = right ? right.x - right.width / 2 - CLEARANCE : (level?.width ?? 0) + margin;
        return new Opening(origin.x + min, origin.x + max, lanes);
      });
    });
  }

  /** Passes the rows between two channels, each by the gap that is least out of the way from `start` to `goal`. */
  #cross(frame: Placed, first: number, last: number, start: number, goal: number, target: Figure): Turn[] {
    const turns: Turn[] = [];
    const heading = Math.sign(last - first);
    for (let channel = first, x = start; channel !== last; channel += heading) {
      const row = frame.level?.rows[heading > 0 ? channel + 1 : channel];
      if (!row) break;
      const detour = (gap: Opening): number =>
        Math.abs(gap.nearest(x) - x) +
        Math.abs(gap.nearest(x) - goal) * 0.95 +
        (gap.isFullFor(target) ? SHARING_COST : 0);
      x = this.#gapsOf(frame, row)
        .reduce((best, each) => (detour(each) < detour(best) ? each : best))
        .lineFor(target, x);
      turns.push({ frame, channel, x });
    }
    return turns;
  }

  /** From a box out through each frame up to `outermost`. */
  #leave(box: Placed, outermost: Placed, side: Side, start: number, goal: number, target: Figure): Turn[] {
    const turns: Turn[] = [];
    for (let inner = box; inner !== outermost && inner.parent; inner = inner.parent) {
      const border = side === 'top' ? -1 : (inner.parent.level?.channels.length ?? 1) - 1;
      turns.push(...this.#cross(inner.parent, channelBy(inner, side), border, turns.at(-1)?.x ?? start, goal, target));
    }
    return turns;
  }
}

const channelBy = ({ row }: Placed, side: Side): number => (side === 'top' ? row - 1 : row);
