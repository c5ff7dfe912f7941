// A layout for a few boxes with many labelled arrows: the boxes go down a diagonal, and each arrow turns one corner.
// Every pair has a corner of its own, so no two labels meet. An arrow to a later box runs on the other side.
import { PICTURE_MARGIN, READABLE_ZOOM, sizeOfBox } from '../../drawing/metrics';
import type { Arrow, Box, Picture, Rect, Route, Size } from '../../protocol/picture';

const LEAST_WIDTH = 190;
const STEP = { least: 28, most: 120 };
const GAP = { least: 12, most: 50 };
/** How far from a box's corner its arrows arrive. */
const INSET = 20;

const within = ({ least, most }: typeof STEP, value: number): number =>
  Math.floor(Math.max(least, Math.min(most, value)));

function courseOf(from: Rect, to: Rect): Route {
  const way = to.y < from.y ? -1 : 1;
  const start = { x: way < 0 ? from.x : from.x + from.width, y: from.y + from.height / 2 };
  const end = way < 0 ? { x: to.x + INSET, y: to.y + to.height } : { x: to.x + to.width - INSET, y: to.y };
  const corner = { x: end.x, y: start.y };
  return { points: [start, corner, end], signAt: corner, sharedEnd: 'from' };
}

/** On one line, for when many have to fit. */
function asChip(box: Box): Box {
  const chip: Box = { ...box, shape: 'chip', label: `${box.label} · ${box.detail}` };
  return { ...chip, ...sizeOfBox(chip) };
}

/** `order` has the ids of all boxes, from the top down. */
export function asStairs(picture: Picture, order: readonly string[], stage: Size): Picture {
  const steps = Math.max(1, order.length - 1);
  const margin = 1.5 * PICTURE_MARGIN;
  const room = { width: stage.width / READABLE_ZOOM - 2 * margin, height: stage.height / READABLE_ZOOM - 2 * margin };
  const tallest = Math.max(0, ...picture.boxes.map((box) => box.height));
  const areCardsTooTall = tallest + steps * (tallest + GAP.least) > room.height;
  const shaped = areCardsTooTall ? picture.boxes.map(asChip) : picture.boxes;
  const width = Math.max(LEAST_WIDTH, ...shaped.map((box) => box.width));
  const height = Math.max(0, ...shaped.map((box) => box.height));
  const across = within(STEP, (room.width - width) / steps);
  const down = height + within(GAP, (room.height - height) / steps - height);
  const boxes = shaped.map((box) => {
    const at = order.indexOf(box.id);
    return { ...box, x: margin + at * across, y: margin + at * down, width, height };
  });
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const lengthOf = ({ from, to }: Arrow): number => Math.abs(order.indexOf(from) - order.indexOf(to));
  // Arrows from one box share their first stretch, and the shorter ones lie on top.
  const arrows = picture.arrows
    .toSorted((first, second) => lengthOf(second) - lengthOf(first))
    .flatMap((arrow) => {
      const [from, to] = [byId.get(arrow.from), byId.get(arrow.to)];
      return from && to ? { ...arrow, ...courseOf(from, to) } : [];
    });
  const last = order.length - 1;
  return {
    ...picture,
    boxes,
    arrows,
    strips: [],
    width: 2 * margin + width + last * across,
    height: 2 * margin + height + last * down,
  };
}
