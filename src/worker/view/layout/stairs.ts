// A layout for a few boxes with many labelled arrows: the boxes go down a diagonal, and each arrow turns one corner.
// Every pair has a corner of its own, so no two labels meet. An arrow to a later box runs on the other side.
import { PICTURE_MARGIN } from '../../drawing/metrics';
import type { Arrow, Picture, Rect, Size } from '../../protocol/picture';

const LEAST_WIDTH = 190;
const STEP = { least: 36, most: 120 };
const GAP = { least: 15, most: 50 };
/** How far from a box's corner its arrows arrive. */
const INSET = 20;

const within = ({ least, most }: typeof STEP, value: number): number =>
  Math.floor(Math.max(least, Math.min(most, value)));

function courseOf(from: Rect, to: Rect): Pick<Arrow, 'points' | 'signAt' | 'sharedEnd'> {
  const way = to.y < from.y ? -1 : 1;
  const start = { x: way < 0 ? from.x : from.x + from.width, y: from.y + from.height / 2 };
  const end = way < 0 ? { x: to.x + INSET, y: to.y + to.height } : { x: to.x + to.width - INSET, y: to.y };
  const corner = { x: end.x, y: start.y };
  return { points: [start, corner, end], signAt: corner, sharedEnd: 'from' };
}

/** `order` has the ids of all boxes, from the top down. */
export function asStairs(picture: Picture, order: readonly string[], stage: Size): Picture {
  const width = Math.max(LEAST_WIDTH, ...picture.boxes.map((box) => box.width));
  const height = Math.max(0, ...picture.boxes.map((box) => box.height));
  const steps = Math.max(1, order.length - 1);
  const margin = 2 * PICTURE_MARGIN;
  const across = within(STEP, (stage.width - 2 * margin - width) / steps);
  const down = height + within(GAP, (stage.height - 2 * margin - height) / steps - height);
  const boxes = picture.boxes.map((box) => {
    const at = order.indexOf(box.id);
    return {
      ...box,
      x: margin + at * across,
      y: margin + at * down,
      width,
      height,
      hiddenEdges: 0,
      impliedEdges: 0,
      hub: undefined,
      restsOn: [],
    };
  });
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const lengthOf = ({ from, to }: Arrow): number => Math.abs(order.indexOf(from) - order.indexOf(to));
  // Arrows from one box share their first stretch, and the shorter ones lie on top.
  const arrows = picture.arrows
    .toSorted((first, second) => lengthOf(second) - lengthOf(first))
    .flatMap((arrow) => {
      const [from, to] = [byId.get(arrow.from), byId.get(arrow.to)];
      return from && to ? { ...arrow, quiet: false, ...courseOf(from, to) } : [];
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
