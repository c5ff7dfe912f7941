// How a box looks: its body, and the face that is drawn over it.

import type { Badge, Box, BoxMark, Rect } from '../protocol/picture';
import { GLYPHS } from './glyphs';
import { footBadges } from './hubs';
import { labelShapes } from './labels';
import { FRAME_HEADER, TITLE_MIDDLE, TOGGLE_WIDTH } from './metrics';
import { badgeShapes, badgeWidth, glyphShape, type Ink, type Shape } from './shape';

/** How far the second sheet of a closed group shows from under it. */
const STACK_OFFSET = 3;
export const DASHED_BORDER = [5, 3];

interface Body {
  fill: Ink;
  fillOpacity: number;
  stroke: Ink;
  strokeWidth: number;
  isDashed: boolean;
  radius: number;
  /** Of the body and the face together. */
  opacity: number;
}

export function bodyOf(box: Pick<Box, 'subject' | 'shape' | 'opaque' | 'height'>, mark: BoxMark): Body {
  const hue = mark.hue ?? (box.subject ? 'accent' : undefined);
  const border = hue ?? mark.outline;
  const isFrame = box.shape === 'frame';
  return {
    fill: hue ? `${hue}-tint` : isFrame ? 'surface-hover' : 'surface',
    fillOpacity: isFrame ? 0.55 : 1,
    stroke: border ?? 'border-strong',
    strokeWidth: mark.isStrong ? 2 : border ? 1.5 : 1,
    isDashed: box.opaque || mark.isDashed === true,
    radius: isFrame ? 12 : box.shape === 'chip' ? box.height / 2 : 8,
    opacity: mark.opacity ?? 1,
  };
}

/** The part of a group that opens or closes it. */
export function toggleOf({ x, y, width, height, shape, expandable, basis }: Box): Rect | undefined {
  if (!expandable || basis === 'side') return undefined;
  const isFrame = shape === 'frame';
  return {
    x: x + width - TOGGLE_WIDTH - (isFrame ? 4 : 0),
    y,
    width: TOGGLE_WIDTH,
    height: isFrame ? FRAME_HEADER : height,
  };
}

/** The edge of a second sheet, which shows that a card is a closed group. */
function stackShapes({ x, y, width, height, expandable, shape }: Box, { stroke, radius }: Body): Shape[] {
  if (!expandable || shape === 'frame') return [];
  const [right, bottom, tuck] = [x + width + STACK_OFFSET, y + height + STACK_OFFSET, STACK_OFFSET + 2];
  const d = [
    `M${x + width} ${y + tuck}Q${right} ${y + radius - 1} ${right} ${y + radius + STACK_OFFSET}`,
    `V${bottom - radius - 2}a${radius + 2} ${radius + 2} 0 0 1 ${-radius - 2} ${radius + 2}`,
    `H${x + radius + STACK_OFFSET}Q${x + radius - 1} ${bottom} ${x + tuck} ${y + height}`,
  ];
  return [{ tag: 'path', attributes: { d: d.join('') }, stroke }];
}

/** In a row from `x`: rightwards if `step` is 1, leftwards if it is -1. */
function badgeRow(badges: Badge[], x: number, y: number, step: 1 | -1): Shape[] {
  let at = x;
  return badges.flatMap((badge) => {
    const width = badgeWidth(badge);
    const start = step > 0 ? at : at - width;
    at += step * (width + 2);
    return badgeShapes(badge, { x: start, y });
  });
}

/** Badges sit on the border, so they can come and go without moving anything. */
export function faceOf(box: Box, mark: BoxMark): Shape[] {
  const { x, y, width, height, shape } = box;
  const toggle = toggleOf(box);
  const lift = shape === 'chip' ? 3 : 1;
  const { topLeft = [], topRight = [], bottomLeft = [] } = mark;
  const foot = footBadges(box).reverse();
  // Where two rows of badges do not fit side by side, the left one matters more.
  const fits = (...rows: Badge[][]): boolean =>
    rows.flat().reduce((sum, badge) => sum + badgeWidth(badge) + 2, 0) <= width + 8;
  const isCrowded = bottomLeft.length > 0 && !fits(bottomLeft, foot);
  const right = isCrowded ? foot : topRight;
  return [
    ...stackShapes(box, bodyOf(box, mark)),
    ...labelShapes(box, mark),
    ...(toggle
      ? [
          glyphShape(
            shape === 'frame' ? GLYPHS.close : GLYPHS.open,
            { x: toggle.x + 11, y: y + (shape === 'frame' ? FRAME_HEADER / 2 : TITLE_MIDDLE) },
            'text-muted',
          ),
        ]
      : []),
    ...badgeRow(topLeft, x - 5, y - lift, 1),
    ...badgeRow(topLeft.length === 0 || fits(topLeft, right) ? right : [], x + width + 5, y - lift, -1),
    ...badgeRow(bottomLeft, x - 5, y + height + lift + 1, 1),
    ...badgeRow(isCrowded ? [] : foot, x + width + 5, y + height + lift + 1, -1),
  ];
}
