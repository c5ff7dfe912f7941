// The corners of a drawn edge, read from the lanes and tracks that the layout has kept for its bundle.
import type { Point } from '../../protocol/picture';
import type { Course, Leg, Pin } from './bundles';
import type { Nest, Placed } from './nest';
import type { Terminal } from './slots';

/** Without the points at which it does not turn. */
export function cornersOf(points: readonly Point[]): Point[] {
  const corners: Point[] = [];
  for (const point of points) {
    const [before, last] = [corners.at(-2), corners.at(-1)];
    const isInLine = (axis: 'x' | 'y'): boolean => before?.[axis] === point[axis] && last?.[axis] === point[axis];
    if (last?.x === point.x && last.y === point.y) continue;
    if (isInLine('x') || isInLine('y')) corners.pop();
    corners.push(point);
  }
  return corners;
}

function turnsOf({ wire, from, to }: Leg, { level, origin }: Placed): Point[] {
  const [start, end] = [level?.terminals.get(from), level?.terminals.get(to)];
  if (!level || !start || !end) return [];
  const heading = Math.sign(end.channel - start.channel);
  const turns: Point[] = [];
  let entry: Terminal | undefined = start.terminal;
  for (let at = start.channel; entry; at += heading) {
    const channel = level.channels[at];
    const junction = channel?.junctions.get(wire);
    if (!channel || !junction) break;
    const isLast = at === end.channel;
    // A wire's lane is the last terminal on its side.
    const exit: Terminal = (isLast ? end.terminal : junction[heading > 0 ? 'lowers' : 'uppers'].at(-1)) ?? entry;
    const trunk = channel.trunks.get(junction);
    if (trunk) {
      const yOf = (terminal: Terminal): number =>
        channel.y + channel.pitch * (junction.uppers.includes(terminal) ? trunk.upper : trunk.lower);
      const [first, second] = [yOf(entry), yOf(exit)];
      const step = first === second ? [] : [first, second].map((y) => ({ x: trunk.step, y }));
      turns.push({ x: entry.x, y: first }, ...step, { x: exit.x, y: second });
    }
    entry = isLast ? undefined : exit;
  }
  return turns.map(({ x, y }) => ({ x: origin.x + x, y: origin.y + y }));
}

function endAt(pin: Pin | undefined, placed: Nest['placed']): Point[] {
  const box = pin && placed.get(pin.figure);
  const x = pin && box?.parent?.level?.terminals.get(pin)?.terminal.x;
  if (!box?.parent || x === undefined) return [];
  return [{ x: box.parent.origin.x + x, y: pin?.side === 'top' ? box.y : box.y + box.height }];
}

export function routeOf({ legs }: Course, placed: Nest['placed']): Point[] {
  const turns = legs.flatMap((leg) => {
    const frame = placed.get(leg.frame);
    return frame ? turnsOf(leg, frame) : [];
  });
  return cornersOf([...endAt(legs[0]?.from, placed), ...turns, ...endAt(legs.at(-1)?.to, placed)]);
}
