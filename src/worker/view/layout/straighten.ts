// Moves boxes, lanes and pins within their order until as many wires as possible run straight.
import { groupBy } from '../../lib/group-by';
import { fix, keepApart, type Position, positionWithin, tryToJoin } from './constraints';
import { PIN_GAP } from './rows';
import { type Grid, gapBetween, type Junction, type PlacedSlot, placeOf, type Terminal, widthOfRow } from './slots';

/** How far a box is drawn from its place for one edge to be straight. A lane goes any distance. */
const MOST_PULL = 70;
const USUAL_PIN_GAP = 16;

const slides = ({ slot, pin }: Terminal): boolean => !!slot.vertex && pin?.offset === undefined;
const isLane = ({ slot }: Terminal): boolean => !slot.vertex;

/** How far apart two terminals are, beyond what a pin can slide. */
function distanceOf(upper: Terminal, lower: Terminal): number {
  const play = (end: Terminal): number => (slides(end) ? end.slot.width / 4 : 0);
  return Math.abs(placeOf(upper) - placeOf(lower)) - play(upper) - play(lower);
}

/** Lanes first, then edges that would need no track at all, and of each the shortest. */
function pairsToJoin(junctions: Junction[]): { junction: Junction; upper: Terminal; lower: Terminal }[] {
  return junctions
    .flatMap((junction) =>
      junction.uppers.flatMap((upper) =>
        junction.lowers.flatMap((lower) => {
          const distance = distanceOf(upper, lower);
          const lanes = +isLane(upper) + +isLane(lower);
          const isSingle = junction.uppers.length + junction.lowers.length === 2;
          const cost = distance - 100 * lanes - (isSingle ? 60 : 0);
          return !lower.pin?.isLevel && (lanes === 2 || distance <= MOST_PULL) ? { junction, upper, lower, cost } : [];
        }),
      ),
    )
    .sort((one, other) => one.cost - other.cost);
}

/** The pins that may slide along a side of a card, for each such side from left to right. */
function slidingPins(junctions: Junction[]): Terminal[][] {
  const headings = new Map<Terminal, number>();
  for (const { uppers, lowers } of junctions) {
    const all = [...uppers, ...lowers];
    const total = all.reduce((sum, each) => sum + placeOf(each), 0);
    for (const each of all) if (slides(each)) headings.set(each, (total - placeOf(each)) / (all.length - 1));
  }
  const ordered = [...headings].sort(([, one], [, other]) => one - other).map(([terminal]) => terminal);
  return [...groupBy(ordered, ({ slot }) => slot).values()].flatMap((own) => [
    ...groupBy(own, ({ pin }) => pin?.side).values(),
  ]);
}

/** Gives every slot and terminal its last `x`, in whole pixels. */
export function straighten({ rows, channels, terminals }: Grid, width: number, heading: [number, number]): void {
  const positions = new Map<PlacedSlot | Terminal, Position>();
  for (const row of rows) {
    const [min, max] = row === rows[0] ? [heading[0], width - heading[1]] : [0, width];
    let packed = widthOfRow(row);
    let previous: { slot: PlacedSlot; left: Position } | undefined;
    for (const slot of row) {
      const step = previous ? previous.slot.width + gapBetween(previous.slot, slot) : 0;
      packed -= step;
      const left = positionWithin(min, max - packed);
      if (previous) keepApart(previous.left, left, step);
      positions.set(slot, left);
      previous = { slot, left };
    }
  }
  const junctions = channels.flatMap((channel) => [...channel.values()]);
  const sides = slidingPins(junctions);
  for (const side of sides) {
    let previous: Position | undefined;
    for (const terminal of side) {
      const { slot, pin } = terminal;
      const [box, own] = [positions.get(slot), positionWithin(0, width)];
      if (!box || !slot.vertex || !pin) continue;
      const [before, after] = slot.vertex.margins[pin.side];
      keepApart(previous ?? box, own, previous ? PIN_GAP : before);
      keepApart(own, box, after - slot.width);
      positions.set(terminal, own);
      previous = own;
    }
  }

  const positionOf = (end: Terminal): Position | undefined => positions.get(end) ?? positions.get(end.slot);
  const offsetOf = (end: Terminal): number => (slides(end) ? 0 : end.offset + end.slot.width / 2);
  const joined = new Set<Junction>();
  for (const { junction, upper, lower } of pairsToJoin(junctions)) {
    const [one, other] = [positionOf(upper), positionOf(lower)];
    if (!joined.has(junction) && one && other && tryToJoin(one, other, offsetOf(upper) - offsetOf(lower)))
      joined.add(junction);
  }

  const settle = (slot: PlacedSlot): void => {
    const left = positions.get(slot);
    if (left) slot.x = fix(left, slot.x - slot.width / 2) + slot.width / 2;
  };
  const slots = rows.flat();
  const edgesOf = ({ above, below }: PlacedSlot): number => above.length + below.length;
  slots
    .filter(({ vertex }) => vertex)
    .sort((one, other) => edgesOf(other) - edgesOf(one))
    .forEach(settle);
  for (const side of sides) {
    side.forEach((terminal, at) => {
      const own = positions.get(terminal);
      if (own) terminal.x = fix(own, terminal.slot.x + (at - (side.length - 1) / 2) * USUAL_PIN_GAP);
    });
  }
  slots.filter(({ vertex }) => !vertex).forEach(settle);
  const all = junctions.flatMap(({ uppers, lowers }) => [...uppers, ...lowers]);
  for (const each of [...all, ...[...terminals.values()].map(({ terminal }) => terminal)])
    if (!slides(each)) each.x = placeOf(each);
}
