// How hubs look: the signs along the foot of a box, and the strips that set foundations apart.
import type { Badge, Box, Hub, Strip } from '../protocol/picture';
import { GLYPHS } from './glyphs';
import { DETAIL_SIZE, textWidth } from './metrics';
import { badgeWidth, type Ink, rectShape, type Shape, textShape } from './shape';

/** Over the first row of a strip, and under its last. */
export const STRIP_HEADING = 25;
export const STRIP_MARGIN = 16;
export const STRIP_RADIUS = 10;

export const STRIPS: Record<Strip['kind'], { label: string; fill: Ink }> = {
  foundations: { label: 'Foundations', fill: 'foundations' },
  loose: { label: 'Not connected', fill: 'loose' },
};

export const signBadge = ({ sign, category }: Hub): Badge[] => (sign ? [{ text: sign, isSquare: true, category }] : []);

const number = (count: number): string => count.toLocaleString('en');

const ownBadge = ({ sign, category, readers }: Hub): Badge => ({
  text: `${sign ? `${sign} · ` : ''}read by ${number(readers)}`,
  isSquare: true,
  isSolid: true,
  category,
});

/** From left to right. */
export function footBadges({ hub, restsOn, hiddenEdges }: Pick<Box, 'hub' | 'restsOn' | 'hiddenEdges'>): Badge[] {
  return [
    ...(hiddenEdges > 0 ? [{ text: number(hiddenEdges), glyph: GLYPHS.hidden }] : []),
    ...restsOn.toReversed().flatMap(signBadge),
    ...(hub ? [ownBadge(hub)] : []),
  ];
}

export const footWidth = (box: Parameters<typeof footBadges>[0]): number =>
  footBadges(box).reduce((sum, badge) => sum + badgeWidth(badge) + 2, 0);

const NOTE_GAP = 10;
const titleWidth = (kind: Strip['kind']): number => textWidth(STRIPS[kind].label, DETAIL_SIZE, true);

export const stripLabelWidth = ({ kind, note }: Pick<Strip, 'kind' | 'note'>): number =>
  titleWidth(kind) + (note ? NOTE_GAP + textWidth(note, DETAIL_SIZE) : 0);

export const stripBody = (strip: Strip): Shape => rectShape(strip, STRIP_RADIUS, STRIPS[strip.kind].fill);

/** It has the strip's colour behind it, for where an edge has to pass. */
export function stripLabel(strip: Strip): Shape[] {
  const { kind, note, labelAt } = strip;
  const { label, fill } = STRIPS[kind];
  const noteAt = { x: labelAt.x + titleWidth(kind) + NOTE_GAP, y: labelAt.y };
  return [
    rectShape({ x: labelAt.x - 3, y: labelAt.y - 7, width: stripLabelWidth(strip), height: 14 }, 0, fill),
    textShape(label, labelAt, DETAIL_SIZE, kind === 'loose' ? 'text-muted' : 'text', 600),
    ...(note ? [textShape(note, noteAt, DETAIL_SIZE, 'text')] : []),
  ];
}
