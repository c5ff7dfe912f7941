// How an arrow looks. Dashes tell its kind, and width its references. Colour, its ends and a sign are for layers.

import type { Arrow, ArrowKind, ArrowMark, Point, Route } from '../protocol/picture';
import { badgeShapes, badgeWidth, type Ink, rectShape, type Shape } from './shape';

// The gaps of these coincide, so a stretch that edges of several kinds share looks like the strongest of them.
const LONG_DASH = [12, 3];
const DASH_DOT = [7, 3, 2, 3];
const DOTS = [2, 3];

/** An arrow has the width of the last step that its references reach. */
export const WIDTHS = [
  { least: 1, width: 1.1 },
  { least: 2, width: 1.8 },
  { least: 5, width: 2.7 },
  { least: 15, width: 3.8 },
];
/** Wide dashes are hard to follow, and many references seldom all go one way. A map's doubts stay dashed. */
const MOST_DASHED = 4;
const PASSED_ON: ArrowKind[] = ['local', 'data'];
export const CORNER_RADIUS = 7;
/** A line ends this far from the tip, inside its head. */
const HEAD_GAP = 6;

export const ARROW_KINDS: Record<ArrowKind, { label: string; meaning: string; dash: number[] }> = {
  direct: { label: 'Direct', meaning: 'One block names the other', dash: [] },
  local: { label: 'Local', meaning: 'Through a local or a provider configuration', dash: LONG_DASH },
  data: { label: 'Data', meaning: 'Through a data source', dash: DASH_DOT },
  output: { label: 'Output', meaning: 'From an output of the root', dash: DOTS },
  read: { label: 'Reads', meaning: 'One root reads the state of another', dash: [] },
  order: {
    label: 'Waits for',
    meaning: 'One root is applied after another, and reads nothing of it',
    dash: DASH_DOT,
  },
  uncertain: {
    label: 'May read',
    meaning: 'A read that fits this root, where some of it is not known',
    dash: LONG_DASH,
  },
  'by-name': {
    label: 'By name',
    meaning: 'A hint: a data source looks up a name that the other root gives',
    dash: DOTS,
  },
};

export interface Stroke {
  ink: Ink;
  width: number;
  opacity: number;
  dash: number[];
  isHeadHollow: boolean;
  hasTailDot: boolean;
}

export function strokeOf(kind: ArrowKind, mark: ArrowMark, references = 1): Stroke {
  const { hue, isStrong, isFaded, isHeadHollow = false, hasTailDot = false } = mark;
  const width = (WIDTHS.findLast(({ least }) => references >= least)?.width ?? 1) + (isStrong ? 0.5 : 0);
  const opacity = isFaded ? 0.33 : (mark.opacity ?? 1);
  const ink = hue ?? (isStrong ? 'text-muted' : 'edge');
  const dash = references > MOST_DASHED && PASSED_ON.includes(kind) ? [] : ARROW_KINDS[kind].dash;
  return { ink, width, opacity, dash, isHeadHollow, hasTailDot };
}

export function strokeOfArrow(arrow: Arrow, mark: ArrowMark): Stroke {
  const { kind, references } = arrow.pair ?? arrow;
  return strokeOf(kind, mark, references);
}

export const headLength = ({ width }: Stroke): number => 5.8 + width * 1.1;

const distance = (one: Point, other: Point): number => Math.hypot(other.x - one.x, other.y - one.y);
const pair = ({ x, y }: Point): string => `${+x.toFixed(1)} ${+y.toFixed(1)}`;

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** A mutual pair is one line with two heads. Each of the two draws from the middle of the longest stretch to its own. */
export function lineOf({ points, sharedEnd }: Omit<Route, 'signAt'>): Point[] {
  if (sharedEnd !== 'both') return points;
  const stretches = points.slice(1).map((end, at) => {
    const start = points[at] ?? end;
    return { at, length: distance(start, end), middle: towards(start, end, distance(start, end) / 2) };
  });
  const [longest] = stretches.sort(
    (one, other) => other.length - one.length || one.middle.y - other.middle.y || one.middle.x - other.middle.x,
  );
  return longest ? [longest.middle, ...points.slice(longest.at + 1)] : points;
}

export function signOf(arrow: Arrow, { sign, isRaised, route = arrow }: ArrowMark): Shape[] {
  if (!sign || (arrow.quiet && !isRaised)) return [];
  return badgeShapes(sign, { x: route.signAt.x - badgeWidth(sign) / 2, y: route.signAt.y });
}

function roundedPath(points: Point[]): string {
  return points
    .map((point, at) => {
      const [before, after] = [points[at - 1], points[at + 1]];
      if (!before || !after) return `${before ? 'L' : 'M'}${pair(point)}`;
      const radius = Math.min(CORNER_RADIUS, distance(before, point) / 2, distance(point, after) / 2);
      return `L${pair(towards(point, before, radius))}Q${pair(point)} ${pair(towards(point, after, radius))}`;
    })
    .join('');
}

/** The line starts at the shared end, so that the dashes of a bundle coincide. */
export function arrowShapes(arrow: Omit<Route, 'signAt'>, stroke: Stroke): Shape[] {
  const points = lineOf(arrow);
  const [tail, next, tip] = [points[0], points.at(-2), points.at(-1)];
  if (!tip || !next || !tail) return [];
  const base = towards(tip, next, headLength(stroke));
  const line = [...points.slice(0, -1), towards(tip, next, HEAD_GAP)];
  const d = roundedPath(arrow.sharedEnd === 'from' ? line : line.reverse());
  const [dx, dy] = [base.x - tip.x, base.y - tip.y];
  const corners = [1, -1].map((side) => pair({ x: base.x + (side * dy) / 2, y: base.y - (side * dx) / 2 }));
  const { ink, width, opacity, dash } = stroke;
  const dashed: Shape['attributes'] = dash.length > 0 ? { 'stroke-dasharray': dash.join(' ') } : {};
  return [
    { tag: 'path', attributes: { d, 'stroke-width': width, opacity, ...dashed }, stroke: ink },
    {
      tag: 'path',
      attributes: { d: `M${pair(tip)}L${corners.join('L')}z`, opacity },
      fill: stroke.isHeadHollow ? 'surface' : ink,
      stroke: ink,
    },
    ...(stroke.hasTailDot && arrow.sharedEnd !== 'both'
      ? [rectShape({ x: tail.x - 3.5, y: tail.y - 3.5, width: 7, height: 7 }, 3.5, ink)]
      : []),
  ];
}
