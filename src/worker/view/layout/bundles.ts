// Deals the drawn edges into bundles. All edges of a bundle have one end in common and run the same way, and a bundle
// touches no other, not even at a box. So whatever line the eye follows is an edge.
import { remembered } from '../../lib/remembered';
import { type Figure, siblingsOf, type Tie } from '../scene/scene';

export type Side = 'top' | 'bottom';

/** Where a bundle meets a box, or passes the border of a frame. */
export interface Pin {
  figure: Figure;
  side: Side;
  /** From the left of a frame, once that is laid out. A card's pins are placed with the level around it. */
  offset?: number;
  /** An edge sets off here for a box beside it. In line with its bundle, it would look like that bundle's end. */
  isLevel?: boolean;
}

/** The part of a bundle that lies in one level. It joins pins of that level's boxes, and at most one of its frame. */
export type Wire = Set<Pin>;

/** An edge's way through one level. */
export interface Leg {
  frame: Figure;
  wire: Wire;
  from: Pin;
  to: Pin;
}

export interface Course {
  legs: Leg[];
  /** The end that it has in common with the rest of its bundle. */
  sharedEnd: 'from' | 'to' | 'both';
}

export interface Wiring {
  courses: Map<Tie, Course>;
  /** By the frame that they lie in. */
  wires: Map<Figure, Wire[]>;
  pins: Map<Figure, Pin[]>;
}

/** The sides by which an edge between two siblings leaves the first and reaches the second. */
export type SidesOf = (reader: Figure, read: Figure) => [Side, Side];

interface Bundle {
  ties: Set<Tie>;
  sharedEnd: Course['sharedEnd'];
}

/** The end that gathers most edges takes them all, then the next. */
export function bundlesOf(ties: readonly Tie[], sidesOf: SidesOf): Bundle[] {
  const bundles: Bundle[] = [];
  const candidates = new Map<string, Bundle>();
  const rivals = new Map<Tie, Bundle[]>();
  for (const tie of ties) {
    const [leaves, arrives] = sidesOf(...siblingsOf(tie));
    const at = (sharedEnd: 'from' | 'to', side: Side): Bundle =>
      remembered(candidates, `${sharedEnd} ${side} ${tie[sharedEnd].item.id}`, () => ({ ties: new Set(), sharedEnd }));
    const both = [at('to', arrives), at('from', leaves)];
    for (const bundle of both) bundle.ties.add(tie);
    rivals.set(tie, both);
  }
  const left = [...candidates.values()].sort(
    (one, other) => +(one.sharedEnd === 'from') - +(other.sharedEnd === 'from'),
  );
  for (let size = left.reduce((most, each) => Math.max(most, each.ties.size), 0); size > 0; size--) {
    for (const bundle of left) {
      if (bundle.ties.size !== size) continue;
      bundles.push(bundle);
      for (const tie of bundle.ties)
        for (const rival of rivals.get(tie) ?? []) if (rival !== bundle) rival.ties.delete(tie);
    }
  }
  return bundles;
}

function wire({ ties, sharedEnd }: Bundle, sidesOf: SidesOf, wiring: Wiring): void {
  const wires = new Map<Figure, Wire>();
  const [ends, passages] = [new Map<Figure, Pin>(), new Map<Figure, Pin>()];
  const pinAt = (known: Map<Figure, Pin>, figure: Figure, side: Side): Pin =>
    remembered(known, figure, () => {
      const pin = { figure, side };
      remembered(wiring.pins, figure, () => []).push(pin);
      return pin;
    });
  const leg = (frame: Figure, from: Pin, to: Pin): Leg => ({
    frame,
    wire: remembered(wires, frame, () => new Set<Pin>())
      .add(from)
      .add(to),
    from,
    to,
  });
  /** From a box outwards, through each frame up to `outermost`. */
  const leave = (box: Figure, outermost: Figure, side: Side): { legs: Leg[]; pin: Pin } => {
    const legs: Leg[] = [];
    let pin = pinAt(ends, box, side);
    while (pin.figure !== outermost && pin.figure.parent) {
      const next = pinAt(passages, pin.figure.parent, side);
      legs.push(leg(next.figure, pin, next));
      pin = next;
    }
    return { legs, pin };
  };
  for (const tie of ties) {
    const [reader, read] = siblingsOf(tie);
    const [leaves, arrives] = sidesOf(reader, read);
    const [out, into] = [leave(tie.from, reader, leaves), leave(tie.to, read, arrives)];
    if (leaves === arrives) out.pin.isLevel = true;
    const inwards = into.legs.reverse().map((each) => ({ ...each, from: each.to, to: each.from }));
    wiring.courses.set(tie, {
      legs: [...out.legs, leg(reader.parent ?? reader, out.pin, into.pin), ...inwards],
      sharedEnd,
    });
  }
  for (const [frame, own] of wires) remembered(wiring.wires, frame, () => []).push(own);
}

export function wiringOf(ties: readonly Tie[], sidesOf: SidesOf): Wiring {
  const wiring: Wiring = { courses: new Map(), wires: new Map(), pins: new Map() };
  const isMutual = ({ opposite }: Tie): boolean => opposite?.quiet === false;
  // A line with two heads stays by itself: a branch of it would look like an edge between two of its ends.
  for (const tie of ties) {
    if (tie.opposite && isMutual(tie) && !wiring.courses.has(tie))
      wire({ ties: new Set([tie, tie.opposite]), sharedEnd: 'both' }, sidesOf, wiring);
  }
  const oneWay = ties.filter((tie) => !isMutual(tie));
  for (const bundle of bundlesOf(oneWay, sidesOf)) wire(bundle, sidesOf, wiring);
  return wiring;
}
