// The few SVG elements that a picture is made of. The canvas and the export turn the same shapes into their own markup.
import type { Badge, Hue, Point, Rect } from '../protocol/picture';
import type { Category } from '../protocol/view';
import { DETAIL_SIZE, textWidth } from './metrics';

/** The name of a colour of the theme. */
export type Ink =
  | Hue
  | `${Hue}-tint`
  | `category-${Category}${'' | '-tint'}`
  | 'canvas'
  | 'surface'
  | 'surface-hover'
  | 'border'
  | 'border-strong'
  | 'edge'
  | 'foundations'
  | 'loose'
  | 'text'
  | 'text-muted'
  | 'on-solid';

export interface Shape {
  tag: 'rect' | 'path' | 'text';
  /** By their names in SVG. */
  attributes: Record<string, string | number>;
  fill?: Ink;
  stroke?: Ink;
  text?: string;
}

export const rectShape = ({ x, y, width, height }: Rect, rx: number, fill?: Ink, stroke?: Ink): Shape => ({
  tag: 'rect',
  attributes: { x, y, width, height, rx },
  fill,
  stroke,
});

/** `at` is the start of the text, half way up. */
export const textShape = (text: string, at: Point, size: number, fill: Ink, weight = 400): Shape => ({
  tag: 'text',
  attributes: { x: at.x, y: at.y + Math.round(size * 0.36), 'font-size': size, 'font-weight': weight },
  fill,
  text,
});

/** A line drawing on a grid of 16, with its centre `at`. */
export const glyphShape = (d: string, at: Point, stroke: Ink, scale = 1): Shape => ({
  tag: 'path',
  attributes: {
    d,
    transform: `translate(${at.x - 8 * scale} ${at.y - 8 * scale}) scale(${scale})`,
    'stroke-width': 1.35 / scale,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  },
  stroke,
});

const BADGE_HEIGHT = 15;
const BADGE_GLYPH = 11;

export const badgeWidth = ({ text, glyph, isSquare }: Badge): number =>
  Math.max(
    BADGE_HEIGHT,
    (text ? textWidth(text, DETAIL_SIZE, true) + (isSquare ? 6 : 9) : 4) + (glyph ? BADGE_GLYPH : 0),
  );

function signShapes({ text, isSolid, category = 'other' }: Badge, tag: Rect): Shape[] {
  const ink = `category-${category}` as const;
  const middle = { x: tag.x + tag.width / 2, y: tag.y + tag.height / 2 };
  const label = textShape(text, middle, DETAIL_SIZE, isSolid ? 'on-solid' : ink, 600);
  label.attributes['text-anchor'] = 'middle';
  return [rectShape(tag, 4, isSolid ? ink : `${ink}-tint`, isSolid ? ink : 'surface'), label];
}

/** `at` is its left end, half way up. */
export function badgeShapes(badge: Badge, at: Point): Shape[] {
  const { text, glyph, hue, isSolid } = badge;
  const ink = isSolid ? 'on-solid' : (hue ?? 'text-muted');
  const pill = { x: at.x, y: at.y - BADGE_HEIGHT / 2, width: badgeWidth(badge), height: BADGE_HEIGHT };
  if (badge.isSquare) return signShapes(badge, pill);
  const fill = hue ? (isSolid ? hue : (`${hue}-tint` as const)) : 'surface';
  return [
    rectShape(pill, BADGE_HEIGHT / 2, fill, hue ?? 'border'),
    ...(glyph ? [glyphShape(glyph, { x: at.x + 7.5, y: at.y }, ink, 0.62)] : []),
    ...(text
      ? [textShape(text, { x: at.x + 4.5 + (glyph ? BADGE_GLYPH : 0), y: at.y }, DETAIL_SIZE, ink, hue ? 600 : 450)]
      : []),
  ];
}
