// Routes the edges that show only on request. No room is kept for them, so they take what the drawn ones have left:
// always clear of boxes, and on lines of their own for as long as there are any.
import { remembered } from '../../lib/remembered';
import type { Point } from '../../protocol/picture';
import { type Figure, siblingsOf, type Tie } from '../scene/scene';
import { bundlesOf, type Course, type Side } from './bundles';
import type { LayoutRow } from './level';
import type { Nest, Placed } from './nest';
import { cornersOf } from './routes';

const CLEARANCE = 6;
const OUTER_MARGIN = 14;
/** Past the badges under a box, and over one. */
const BY_ROW = { under: 12, over: 9 };
const SPACING = 5;
/** A wider gap in a row counts as several, so that a line in it need not be far out of the way. */
const WIDEST_GAP = 70;
/** How far an edge will go round to have a line of its own, and to stay with its bundle. */
const SHARING_COST = 400;
const PARTING_COST = 40;

/** Edges with the same owner share their lines. */
type Owner = unknown;

/** A stretch of a row, of a channel or of a box's side, with the lines that pass it. */
class Opening {
  readonly min: number;
  readonly max: number;
  /** For each pixel from `min`, how far the nearest line is, up to what is enough. */
  readonly #room: Uint8Array;
  readonly #lines = new Map<Owner, number>();

  constructor(min: number, max: number, drawn: number[]) {
    this.min = Math.round(min);
    this.max = Math.max(this.min, Math.round(max));
    this.#room = new Uint8Array(this.max - this.min + 1).fill(SPACING + 1);
    for (const at of drawn) this.#take(at);
  }

  #take(line: number): void {
    for (let at = Math.max(this.min, line - SPACING); at <= Math.min(this.max, line + SPACING); at++)
      this.#room[at - this.min] = Math.min(this.#roomAt(at), Math.abs(at - line));
  }

  #roomAt(at: number): number {
    return at < this.min || at > this.max ? 0 : (this.#room[at - this.min] ?? 0);
  }

  /** Where a line of that owner would run, and what speaks against it. */
  offer(owner: Owner, wish: number): { at: number; cost: number } {
    const own = this.#lines.get(owner);
    if (own !== undefined) return { at: own, cost: 0 };
    const start = Math.round(Math.max(this.min, Math.min(this.max, wish)));
    let best = start;
    for (let away = 1; this.#roomAt(best) <= SPACING && away < this.#room.length; away++) {
      if (this.#roomAt(start - away) > this.#roomAt(best)) best = start - away;
      if (this.#roomAt(start + away) > this.#roomAt(best)) best = start + away;
    }
    return { at: best, cost: this.#roomAt(best) < SPACING ? SHARING_COST : PARTING_COST };
  }

  lineFor(owner: Owner, wish: number): number {
    return remembered(this.#lines, owner, () => {
      const { at } = this.offer(owner, wish);
      this.#take(at);
      return at;
    });
  }
}

/** An edge goes on at `x`, after it has turned in the channel with that index. */
interface Turn {
  frame: Placed;
  channel: number;
  x: number;
}

const channelBy = ({ row }: Placed, side: Side): number => (side === 'top' ? row - 1 : row);

class Router {
  readonly #gaps = new Map<LayoutRow, Opening[]>();
  readonly #channels = new Map<LayoutRow, Opening>();
  readonly #sides = { top: new Map<Placed, Opening>(), bottom: new Map<Placed, Opening>() };

  constructor(readonly placed: Nest['placed']) {}

  sidesOf = (one: Figure, other: Figure): [Side, Side] => {
    const [first = 0, second = 0] = [one, other].map((end) => this.placed.get(end)?.row);
    return first === second ? ['bottom', 'bottom'] : first < second ? ['bottom', 'top'] : ['top', 'bottom'];
  };

  /** It turns aside as late as it can, so those that set off together stay together. */
  between(from: Figure, to: Figure, owner: Owner): Point[] {
    const ends = siblingsOf({ from, to });
    const [first, last, near, far] = [from, to, ...ends].map((end) => this.placed.get(end));
    if (!first || !last || !near?.parent || !far) return [];
    const [leaves, arrives] = this.sidesOf(...ends);
    const [start, end] = [this.#pin(first, leaves, owner), this.#pin(last, arrives, owner)];
    const out = this.#leave(first, near, leaves, start.x, end.x, owner);
    const x = out.at(-1)?.x ?? start.x;
    const into = this.#leave(last, far, arrives, end.x, x, owner);
    const goal = { frame: near.parent, channel: channelBy(far, arrives), x: into.at(-1)?.x ?? end.x };
    const across = this.#cross(near.parent, channelBy(near, leaves), goal.channel, x, goal.x, owner);
    return cornersOf([
      ...this.#points(start, [...out, ...across, goal], owner),
      ...this.#points(end, into, owner).reverse(),
    ]);
  }

  #points(start: Point, turns: Turn[], owner: Owner): Point[] {
    const points = [start];
    let { x } = start;
    for (const turn of turns) {
      if (turn.x === x) continue;
      const y = this.#trackIn(turn, owner);
      points.push({ x, y }, { x: turn.x, y });
      x = turn.x;
    }
    return points;
  }

  #trackIn({ frame: { level, origin }, channel: at }: Turn, owner: Owner): number {
    const [upper, lower, channel] = [level?.rows[at], level?.rows[at + 1], level?.channels[at]];
    if (!upper || !lower || !channel) return origin.y;
    const [top, bottom] = [origin.y + upper.y + upper.height, origin.y + lower.y];
    const opening = remembered(this.#channels, upper, () => {
      const tracks = [...channel.trunks.values()].flatMap((trunk) => [trunk.upper, trunk.lower]);
      const min = top + (upper.height > 0 ? BY_ROW.under : 0);
      const max = Math.max(min, bottom - (lower.height > 0 ? BY_ROW.over : 3));
      return new Opening(
        min,
        max,
        [...new Set(tracks)].map((track) => origin.y + channel.y + track * channel.pitch),
      );
    });
    return opening.lineFor(owner, top);
  }

  #pin(box: Placed, side: Side, owner: Owner): Point {
    const opening = remembered(this.#sides[side], box, () => {
      const { level, origin } = box.parent ?? box;
      const pins = [...(level?.terminals ?? [])].filter(([pin]) => pin.figure === box.figure && pin.side === side);
      const [before, after] = box.level ? [20, 20] : box.margins[side];
      const min = box.x + Math.min(before, box.width / 2);
      const drawn = pins.map(([, { terminal }]) => origin.x + terminal.x);
      return new Opening(min, box.x + box.width - after, drawn);
    });
    return { x: opening.lineFor(owner, box.x + box.width / 2), y: side === 'top' ? box.y : box.y + box.height };
  }

  #gapsOf({ origin, level, parent, opening, x }: Placed, row: LayoutRow): Opening[] {
    return remembered(this.#gaps, row, () => {
      const lanes = row.slots.flatMap((slot) => (slot.vertex ? [] : origin.x + slot.x));
      const divided = (min: number, max: number): Opening[] => {
        const count = Math.max(1, Math.ceil((max - min) / WIDEST_GAP));
        const edge = (at: number): number => Math.round(min + ((max - min) * at) / count);
        return Array.from({ length: count }, (_, at) => new Opening(edge(at) + (at && SPACING), edge(at + 1), lanes));
      };
      if (row === level?.rows[0] && opening) return divided(x + opening[0], x + opening[1]);
      const boxes = row.slots.filter(({ vertex }) => vertex);
      const margin = parent ? OUTER_MARGIN - 2 : OUTER_MARGIN;
      return [...boxes, undefined].flatMap((right, at) => {
        const left = boxes[at - 1];
        const min = left ? left.x + left.width / 2 + CLEARANCE + 2 : -margin;
        const max = right ? right.x - right.width / 2 - CLEARANCE : (level?.width ?? 0) + margin;
        return divided(origin.x + min, origin.x + max);
      });
    });
  }

  /** Passes the rows between two channels, each by the gap that is least out of the way from `start` to `goal`. */
  #cross(frame: Placed, first: number, last: number, start: number, goal: number, owner: Owner): Turn[] {
    const turns: Turn[] = [];
    const heading = Math.sign(last - first);
    for (let channel = first, x = start; channel !== last; channel += heading) {
      const row = frame.level?.rows[heading > 0 ? channel + 1 : channel];
      let best: { gap: Opening; detour: number } | undefined;
      const gaps = row ? this.#gapsOf(frame, row) : [];
      const nearest = gaps.find(({ max }) => max >= x) ?? gaps.at(-1);
      for (const gap of nearest ? [nearest, ...gaps] : []) {
        if (best && Math.max(gap.min - x, x - gap.max) > best.detour) continue;
        const { at, cost } = gap.offer(owner, x);
        const detour = Math.abs(at - x) + Math.abs(at - goal) * 0.4 + cost;
        if (!best || detour < best.detour) best = { gap, detour };
      }
      x = best?.gap.lineFor(owner, x) ?? x;
      turns.push({ frame, channel, x });
    }
    return turns;
  }

  /** From a box out through each frame up to `outermost`. */
  #leave(box: Placed, outermost: Placed, side: Side, start: number, goal: number, owner: Owner): Turn[] {
    const turns: Turn[] = [];
    for (let inner = box; inner !== outermost && inner.parent; inner = inner.parent) {
      const border = side === 'top' ? -1 : (inner.parent.level?.channels.length ?? 1) - 1;
      turns.push(...this.#cross(inner.parent, channelBy(inner, side), border, turns.at(-1)?.x ?? start, goal, owner));
    }
    return turns;
  }
}

export type Routes = Map<Tie, { points: Point[]; sharedEnd: Course['sharedEnd'] }>;

/** For edges that show a box at a time, and so always have an end in common. Only their direction keeps them apart. */
export function routesForHover(ties: readonly Tie[], placed: Nest['placed']): Routes {
  const router = new Router(placed);
  return new Map(
    ties.map((tie) => {
      const [reader, read] = siblingsOf(tie).map((end) => placed.get(end));
      const goesOn = reader && read && (reader.row === read.row ? reader.x < read.x : reader.row < read.row);
      const isFromTarget = !!tie.to.hub;
      const points = isFromTarget
        ? router.between(tie.to, tie.from, goesOn).reverse()
        : router.between(tie.from, tie.to, goesOn);
      return [tie, { points, sharedEnd: isFromTarget ? 'to' : 'from' }];
    }),
  );
}

/** For edges that show all at once: in bundles, like the drawn ones. */
export function routesTogether(ties: readonly Tie[], placed: Nest['placed']): Routes {
  const router = new Router(placed);
  const routes: Routes = new Map();
  for (const bundle of bundlesOf(ties, router.sidesOf).sort((one, other) => other.ties.size - one.ties.size)) {
    const { sharedEnd } = bundle;
    for (const tie of bundle.ties) {
      const points =
        sharedEnd === 'to'
          ? router.between(tie.to, tie.from, bundle).reverse()
          : router.between(tie.from, tie.to, bundle);
      routes.set(tie, { points, sharedEnd });
    }
  }
  return routes;
}
