// Lays out a scene from the inside out: an open group is laid out alone, and is then one box of the level around it.
// All of this runs top to bottom. A sideways picture is the same with x and y swapped.
import { STRIP_MARGIN } from '../../drawing/hubs';
import { FRAME_HEADER, TOGGLE_WIDTH } from '../../drawing/metrics';
import { groupBy } from '../../lib/group-by';
import type { Point, Rect, Size, Strip } from '../../protocol/picture';
import { type Figure, type Scene, siblingsOf } from '../scene/scene';
import { type Side, type SidesOf, type Wiring, wiringOf } from './bundles';
import { type Level, layOutLevel } from './level';
import { orient, PIN_GAP, type Ranked, shareRow, type Vertex } from './rows';

const FRAME_PADDING = 18;
/** About what the rows around a frame take from the stage. */
const SURROUNDINGS = 100;
/** Cards are wide, so edges that run sideways have room to spare, and need it. */
const SIDEWAYS_SLACK = 1.4;
/** Pins keep clear of the badges at a card's corners. */
const BY_CORNER = { left: 26, right: 40, sideways: 10 };

export interface Placed extends Vertex, Point {
  parent: Placed | undefined;
  /** Its row in the level around it. */
  row: number;
  /** For a frame: what it holds, and where that level's corner is. */
  level?: Level;
  origin: Point;
  /** Where edges may pass a frame's heading, from its corner: between its title and its chevron. */
  opening?: [number, number];
}

export interface Nest extends Size {
  placed: Map<Figure, Placed>;
  courses: Wiring['courses'];
  strips: (Rect & { kind: Strip['kind']; frame: Figure })[];
}

/** A closed figure's size, and for a frame the least that its heading needs. `foot` is the width of its marks. */
export type SizeOf = (figure: Figure) => Size & { foot: number };

/** How a picture that does not fit is made smaller. */
export interface Squeeze {
  /** It is taken from the room of every open group. */
  cut: Size;
  /** Without them all foundations stand side by side. */
  hasTiers: boolean;
  /** Boxes that may share a row though they read each other. */
  peers: Figure[][];
}

export const swapSize = ({ width, height }: Size): Size => ({ width: height, height: width });

function stripsOf({ level, origin, figure }: Placed): Nest['strips'] {
  return [...groupBy(level?.rows ?? [], ({ strip }) => strip)].flatMap(([kind, rows]) => {
    const [first, last] = [rows[0], rows.at(-1)];
    if (!level || !kind || !first || !last) return [];
    const y = first.y - first.heading;
    const height = last.y + last.height + STRIP_MARGIN - y;
    return { kind, frame: figure, x: origin.x - 11, y: origin.y + y, width: level.width + 22, height };
  });
}

function verticesOf({ top, figures, ties, setting }: Scene, { hasTiers, peers }: Squeeze): Map<Figure, Placed> {
  const placed = new Map<Figure, Placed>();
  for (const figure of [top, ...figures]) {
    placed.set(figure, {
      figure,
      parent: figure.parent && placed.get(figure.parent),
      tier: figure.tier && (hasTiers ? figure.tier : 0),
      peers: peers.findLast((row) => row.includes(figure)),
      isLoose: figure.hiddenTies === 0,
      isResult: figure.nodes.every((node) => setting.diagram.roleOf(node) === 'result'),
      pull: 0,
      hasFoot: false,
      margins: { top: [0, 0], bottom: [0, 0] },
      reads: new Map(),
      ...{ x: 0, y: 0, width: 0, height: 0, row: 0, origin: { x: 0, y: 0 } },
    });
  }
  for (const tie of ties) {
    for (const end of [tie.from, tie.to]) {
      for (let at = placed.get(end); at; at = at.parent) at.isLoose = false;
    }
    // A mark says that its box rests on the hub, so that must lie lower too.
    if (tie.quiet && !tie.to.hub) continue;
    const [reader, read] = siblingsOf(tie).map((end) => placed.get(end));
    if (!reader || !read || (tie.quiet && read.tier !== undefined)) continue;
    reader.reads.set(read, (reader.reads.get(read) ?? 0) + tie.weight);
  }
  return placed;
}

const isOrdered = ({ children = [] }: Figure): boolean =>
  children.length > 0 && children.every(({ item }) => item.basis === 'side' || item.basis === 'wave');

/** What needs no sizes: the order of each level from top to bottom, and so the bundles. */
interface Plan extends Wiring {
  placed: Map<Figure, Placed>;
  frames: Map<Placed, Ranked[]>;
}

function planOf(scene: Scene, squeeze: Squeeze): Plan {
  const placed = verticesOf(scene, squeeze);
  const frames: Plan['frames'] = new Map();
  const order = new Map<Figure, number>();
  for (const frame of placed.values()) {
    const vertices = frame.figure.children?.flatMap((child) => placed.get(child) ?? []);
    if (vertices) frames.set(frame, orient(vertices, isOrdered(frame.figure)));
    for (const { vertex } of frames.get(frame) ?? []) order.set(vertex.figure, order.size);
  }
  const sidesOf: SidesOf = (reader, read) => {
    const [one, other] = [placed.get(reader), placed.get(read)];
    if (one && other && shareRow(one, other)) return ['top', 'top'];
    return (order.get(reader) ?? 0) < (order.get(read) ?? 0) ? ['bottom', 'top'] : ['top', 'bottom'];
  };
  const wiring = wiringOf(
    scene.ties.filter(({ quiet }) => !quiet),
    sidesOf,
  );
  for (const { frame, from, to } of [...wiring.courses.values()].flatMap(({ legs }) => legs)) {
    const inner = placed.get(from.figure === frame ? to.figure : from.figure);
    if (inner && (from.figure === frame || to.figure === frame)) inner.pull += from.side === 'bottom' ? 1 : -1;
  }
  return { ...wiring, placed, frames };
}

/** A card grows if its pins and its marks need more room than its text. */
function sizeCard(card: Placed, size: ReturnType<SizeOf>, { pins }: Plan, isSideways: boolean): void {
  const { left, right, sideways } = BY_CORNER;
  const isShort = size.width < 2 * (left + right);
  const usual: [number, number] = isSideways ? [sideways, sideways] : isShort ? [14, left] : [left, right];
  const underMarks: [number, number] = [14, size.foot + 4];
  card.hasFoot = size.foot > 0 && !isSideways;
  card.margins = { top: usual, bottom: card.hasFoot ? underMarks : usual };
  const needed = (side: Side): number => {
    const count = pins.get(card.figure)?.filter((pin) => pin.side === side).length ?? 0;
    return count > 0 ? card.margins[side][0] + (count - 1) * PIN_GAP + card.margins[side][1] : 0;
  };
  const own = { width: Math.max(size.width, size.foot), height: size.height };
  const { width, height } = isSideways ? swapSize(own) : own;
  Object.assign(card, { width: Math.ceil(Math.max(width, needed('top'), needed('bottom'))), height });
}

export function nest(scene: Scene, sizeOf: SizeOf, stage: Size, isSideways: boolean, squeeze: Squeeze): Nest {
  const { cut } = squeeze;
  const plan = planOf(scene, squeeze);
  const { placed, frames, wires, pins, courses } = plan;
  const turned = (size: Size): Size => (isSideways ? swapSize(size) : size);
  for (const box of placed.values()) if (!frames.has(box)) sizeCard(box, sizeOf(box.figure), plan, isSideways);

  const inset = isSideways ? { x: FRAME_HEADER + 14, y: 0 } : { x: FRAME_PADDING, y: FRAME_HEADER };
  for (const [frame, ranked] of [...frames].reverse()) {
    const { figure, parent } = frame;
    const { width, height } = turned(stage);
    const room = {
      width: width - Math.min(figure.depth, 3) * (inset.x + FRAME_PADDING) - (parent ? cut.width : 0),
      height: height - (parent ? SURROUNDINGS + cut.height : 0),
    };
    // A side of the carve view is one column, however long, so that no edge has to squeeze through it.
    if (isSideways && figure.item.basis === 'side') room.width = Number.POSITIVE_INFINITY;
    const title = parent ? turned(sizeOf(figure)) : { width: 0, height: 0 };
    const hasHeading = parent && !isSideways;
    const heading: [number, number] = hasHeading
      ? [Math.ceil(title.width) - TOGGLE_WIDTH + 8 - inset.x, TOGGLE_WIDTH + 10 - FRAME_PADDING]
      : [0, 0];
    const border = pins.get(figure) ?? [];
    const padding = parent ? FRAME_PADDING : 0;
    const contents = { ranked, wires: wires.get(figure) ?? [], border, heading, padding, isOrdered: isOrdered(figure) };
    const level = layOutLevel(contents, room, isSideways ? SIDEWAYS_SLACK : 1);
    Object.assign(frame, { level, width: level.width, height: level.height });
    if (!parent) continue;
    frame.width += inset.x + FRAME_PADDING;
    frame.height = Math.max(title.height, level.height + inset.y);
    frame.origin = { x: inset.x, y: inset.y + Math.round((frame.height - level.height - inset.y) / 2) };
    frame.opening = [inset.x + heading[0], inset.x + level.width - heading[1]];
    for (const pin of border) pin.offset = inset.x + (level.terminals.get(pin)?.terminal.x ?? 0);
  }

  for (const frame of frames.keys()) {
    frame.origin = { x: frame.x + frame.origin.x, y: frame.y + frame.origin.y };
    frame.level?.rows.forEach(({ y, height, slots }, row) => {
      const isColumn = isSideways && slots.every(({ vertex }) => !vertex?.figure.children);
      for (const { vertex, x } of slots) {
        if (!vertex) continue;
        // Cards that stand in one column look best at one width.
        if (isColumn) vertex.height = height;
        const top = frame.origin.y + y + Math.round((height - vertex.height) / 2);
        Object.assign(vertex, { x: frame.origin.x + x - vertex.width / 2, y: top, row });
      }
    });
  }
  const { width = 0, height = 0 } = placed.get(scene.top) ?? {};
  return { placed, courses, width, height, strips: [...frames.keys()].flatMap(stripsOf) };
}
