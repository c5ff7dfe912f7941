// How hubs look: the signs along the foot of a box, and the strips that set foundations apart.
import type { Badge, Box, Strip } from '../protocol/picture';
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

export const signBadge = (sign: string, isOwn = false): Badge => ({ text: sign, isSquare: true, isSolid: isOwn });

const number = (count: number): string => count.toLocaleString('en');

/** From left to right. */
export function footBadges({ hub, restsOn, hiddenEdges }: Pick<Box, 'hub' | 'restsOn' | 'hiddenEdges'>): Badge[] {
  return [
    ...(hiddenEdges > 0 ? [{ text: number(hiddenEdges), glyph: GLYPHS.hidden }] : []),
    ...restsOn.toReversed().map(({ sign }) => signBadge(sign)),
    ...(hub ? [signBadge(`${hub.sign} · read by ${number(hub.readers)}`, true)] : []),
  ];
}

export const footWidth = (box: Parameters<typeof footBadges>[0]): number =>
  footBadges(box).reduce((sum, badge) => sum + badgeWidth(badge) + 2, 0);

export const stripLabelWidth = (kind: Strip['kind']): number => textWidth(STRIPS[kind].label, DETAIL_SIZE, true);

export const stripBody = (strip: Strip): Shape => rectShape(strip, STRIP_RADIUS, STRIPS[strip.kind].fill);

export const stripLabel = ({ kind, labelAt }: Strip): Shape =>
  textShape(STRIPS[kind].label, labelAt, DETAIL_SIZE, kind === 'loose' ? 'text-muted' : 'text', 600);
