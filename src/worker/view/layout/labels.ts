// Finds places for the few words that stand among the edges.
import { STRIP_HEADING, stripLabelWidth } from '../../drawing/hubs';
import type { Arrow, Point, Strip } from '../../protocol/picture';

const INDENT = 12;
const CLEAR = 7;
/** From a box to the sign of its edge: past the arrowhead. */
const TO_SIGN = 20;

/** The first place in the strip's heading that no edge passes. */
export function withLabel(strip: Omit<Strip, 'labelAt'>, arrows: readonly Arrow[]): Strip {
  const y = strip.y + STRIP_HEADING / 2;
  const width = stripLabelWidth(strip);
  const passing = arrows.flatMap(({ points, quiet }) =>
    quiet ? [] : points.filter((point, at) => point.y < y !== (points[at + 1] ?? point).y < y).map(({ x }) => x),
  );
  const start = strip.x + INDENT;
  const x = [start, ...passing.map((at) => at + CLEAR + 1).sort((one, other) => one - other)].find(
    (left) =>
      left >= start &&
      left + width <= strip.x + strip.width &&
      !passing.some((at) => at > left - CLEAR && at < left + width + CLEAR),
  );
  return { ...strip, labelAt: { x: x ?? start, y } };
}

/** Near the end that is the edge's own, so that the signs of a bundle stay apart. */
export function signPlace(points: readonly Point[], sharedEnd: Arrow['sharedEnd']): Point {
  const [end = { x: 0, y: 0 }, next = end] = sharedEnd === 'to' ? points : points.toReversed();
  const length = Math.hypot(next.x - end.x, next.y - end.y) || 1;
  const share = Math.min(TO_SIGN / length, points.length === 2 && sharedEnd !== 'both' ? 0.5 : 1);
  return { x: end.x + (next.x - end.x) * share, y: end.y + (next.y - end.y) * share };
}
