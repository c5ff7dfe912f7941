// What stands in the rows of a level: boxes, a lane for each wire that passes a row, and the pins of the frame itself,
// which make a row of their own at each end.
import { remembered } from '../../lib/remembered';
import type { Figure } from '../scene/scene';
import type { Pin, Wire } from './bundles';
import { BOX_GAP, type Ranked, type Vertex } from './rows';
import type { Slot } from './spread';

export const LANE_GAP = 9;
const LANE_TO_BOX = 13;

export interface PlacedSlot extends Slot {
  /** Absent for a lane, and for a pin of the frame. */
  vertex?: Vertex;
  above: Reach[];
  below: Reach[];
}

/** Where a wire enters the channel between two rows. */
export interface Terminal {
  slot: PlacedSlot;
  /** From the centre of its slot. */
  offset: number;
  pin?: Pin;
  /** Once the level is straightened. */
  x: number;
}

export interface Reach {
  own: Terminal;
  other: Terminal;
}

/** What one wire joins in one channel. */
export interface Junction {
  uppers: Terminal[];
  lowers: Terminal[];
}

export interface Grid {
  rows: PlacedSlot[][];
  /** Each lies under the row with its index. */
  channels: Map<Wire, Junction>[];
  terminals: Map<Pin, { terminal: Terminal; channel: number }>;
}

export const placeOf = ({ slot, offset }: Terminal): number => slot.x + offset;

export function gapBetween(left: PlacedSlot, right: PlacedSlot): number {
  if (left.vertex && right.vertex) return BOX_GAP;
  return left.vertex || right.vertex ? LANE_TO_BOX : LANE_GAP;
}

export const widthOfRow = (row: PlacedSlot[]): number =>
  row.reduce((sum, slot, at) => sum + slot.width + (at > 0 ? gapBetween(row[at - 1] ?? slot, slot) : 0), 0);

/** `border` has the frame's own pins. */
export function gridOf(ranked: Ranked[][], wires: readonly Wire[], border: readonly Pin[]): Grid {
  const rows: PlacedSlot[][] = [[], ...ranked.map(() => []), []];
  const channels = rows.slice(1).map(() => new Map<Wire, Junction>());
  const terminals: Grid['terminals'] = new Map();
  const addSlot = (row: number, vertex?: Vertex): PlacedSlot => {
    const slot = { vertex, x: 0, width: vertex?.width ?? 0, above: [], below: [] };
    rows[row]?.push(slot);
    return slot;
  };
  const boxes = new Map<Figure, { slot: PlacedSlot; row: number }>();
  ranked.forEach((row, at) => {
    for (const { vertex } of row.toSorted((one, other) => one.family - other.family))
      boxes.set(vertex.figure, { slot: addSlot(at + 1, vertex), row: at + 1 });
  });
  for (const pin of border) {
    const isTop = pin.side === 'top';
    const terminal = { slot: addSlot(isTop ? 0 : rows.length - 1), offset: 0, pin, x: 0 };
    terminals.set(pin, { terminal, channel: isTop ? 0 : channels.length - 1 });
  }
  for (const wire of wires) {
    const junctions = new Map<number, Junction>();
    const junctionIn = (channel: number): Junction =>
      remembered(junctions, channel, () => ({ uppers: [], lowers: [] }));
    for (const pin of wire) {
      const box = boxes.get(pin.figure);
      if (box) {
        const offset = pin.offset === undefined ? 0 : pin.offset - box.slot.width / 2;
        const terminal = { slot: box.slot, offset, pin, x: 0 };
        terminals.set(pin, { terminal, channel: pin.side === 'top' ? box.row - 1 : box.row });
      }
      const found = terminals.get(pin);
      const isUpper = (pin.side === 'bottom') === (box !== undefined);
      if (found) junctionIn(found.channel)[isUpper ? 'uppers' : 'lowers'].push(found.terminal);
    }
    const last = Math.max(...junctions.keys());
    for (let channel = Math.min(...junctions.keys()); channel < last; channel++) {
      const lane = { slot: addSlot(channel + 1), offset: 0, x: 0 };
      junctionIn(channel).lowers.push(lane);
      junctionIn(channel + 1).uppers.push(lane);
    }
    for (const [channel, junction] of junctions) {
      channels[channel]?.set(wire, junction);
      for (const upper of junction.uppers) {
        for (const lower of junction.lowers.filter(({ pin }) => !pin?.isLevel)) {
          upper.slot.below.push({ own: upper, other: lower });
          lower.slot.above.push({ own: lower, other: upper });
        }
      }
    }
  }
  return { rows, channels, terminals };
}
