// The legend of the canvas and of exported pictures.

import { counted } from '../lib/wording';
import type { ArrowKind, Badge, LegendItem, Picture } from '../protocol/picture';
import type { Category } from '../protocol/view';
import { CATEGORIES } from './categories';
import { GLYPHS } from './glyphs';
import { signBadge } from './hubs';
import { categoryShapes } from './icons';
import { DETAIL_SIZE, shorten, textWidth } from './metrics';
import { badgeShapes, badgeWidth, rectShape, type Shape, textShape } from './shape';
import { ARROW_KINDS, arrowShapes, type Stroke, strokeOf, WIDTHS } from './strokes';

export const SAMPLE_HEIGHT = 16;
const LINE_LENGTH = 26;
const MOST_HUB_NAME = 200;

export interface LegendEntry {
  label: string;
  meaning: string;
  /** Present if it stands for a kind of edge, which can be switched off. */
  kind?: ArrowKind;
  isCategory?: boolean;
  sample: Shape[];
  width: number;
}

type Sample = Pick<LegendEntry, 'sample' | 'width'>;

const line = (stroke: Stroke): Sample => ({
  sample: arrowShapes(
    { points: [1, LINE_LENGTH - 1].map((x) => ({ x, y: SAMPLE_HEIGHT / 2 })), sharedEnd: 'from' },
    { ...stroke, opacity: 1 },
  ),
  width: LINE_LENGTH,
});

export const badgeSample = (shown: Badge): Sample => ({
  sample: badgeShapes(shown, { x: 1, y: SAMPLE_HEIGHT / 2 }),
  width: badgeWidth(shown) + 2,
});

const HIDDEN_EDGES: LegendItem = {
  label: 'Edges not drawn',
  meaning:
    'Edges that are neither drawn, marked nor implied. They show on hover and on selection, unless a filter hides them',
  badge: { text: 'n', glyph: GLYPHS.hidden },
};

/** A short line of each width that is drawn, with the least number that it stands for. */
function widthEntries({ arrows }: Picture): LegendEntry[] {
  const most = arrows.reduce(
    (found, { references, quiet, pair }) => Math.max(found, quiet ? 0 : (pair?.references ?? references)),
    0,
  );
  const steps = WIDTHS.filter(({ least }) => least <= most);
  let x = 0;
  const sample = steps.flatMap(({ least, width }) => {
    const [start, text] = [x, least > 1 ? `${least}+` : '1'];
    x += 13 + textWidth(text, DETAIL_SIZE) + 5;
    return [
      rectShape({ x: start, y: (SAMPLE_HEIGHT - width) / 2, width: 11, height: width }, 0, 'edge'),
      textShape(text, { x: start + 13, y: SAMPLE_HEIGHT / 2 }, DETAIL_SIZE, 'text-muted'),
    ];
  });
  const meaning = 'The width of an edge tells how many references it stands for';
  return steps.length > 1 ? [{ label: 'references', meaning, sample, width: x - 6 }] : [];
}

/** One for all, since each hub shows its own sign. */
function hubEntries({ boxes }: Picture): LegendEntry[] {
  const hubs = boxes.flatMap(({ hub }) => (hub?.sign ? hub : [])).sort((one, other) => one.readers - other.readers);
  let width = 0;
  const sample = hubs.flatMap(signBadge).flatMap((sign) => {
    const x = width;
    width += badgeWidth(sign) + 1;
    return badgeShapes(sign, { x, y: SAMPLE_HEIGHT / 2 });
  });
  const [only, other] = hubs;
  if (!only) return [];
  const label = other ? 'Reads that hub' : `Reads ${shorten(only.label, DETAIL_SIZE, false, MOST_HUB_NAME)}`;
  return [{ label, meaning: hubs.map(({ sign, label }) => `${sign}: reads ${label}`).join('. '), sample, width }];
}

function impliedEntries({ boxes }: Picture): LegendEntry[] {
  const count = boxes.reduce((sum, { impliedEdges }) => sum + impliedEdges, 0);
  const meaning = 'A longer route that is drawn leads to the same box. They show on hover and on selection';
  return count > 0 ? [{ label: `${counted(count, 'implied edge')} left out`, meaning, sample: [], width: 0 }] : [];
}

export function categoryEntries({ boxes }: Pick<Picture, 'boxes'>): LegendEntry[] {
  const shown = new Set(
    boxes.flatMap(({ purpose, mix = [], shape }) => [purpose?.category, ...(shape === 'card' ? mix : [])]),
  );
  // Where most boxes are whole categories, they are their own legend.
  const whole = boxes.filter(({ basis }) => basis === 'category');
  if (whole.length * 2 > boxes.length) for (const { purpose } of whole) shown.delete(purpose?.category);
  shown.delete('other');
  const middle = { x: SAMPLE_HEIGHT / 2, y: SAMPLE_HEIGHT / 2 };
  return (Object.keys(CATEGORIES) as Category[])
    .filter((category) => shown.has(category))
    .map((category) => {
      const { label, meaning } = CATEGORIES[category];
      return {
        label,
        meaning,
        isCategory: true,
        sample: categoryShapes(category, middle, SAMPLE_HEIGHT),
        width: SAMPLE_HEIGHT,
      };
    });
}

/** The categories and the kinds of arrow that the diagram has, and then the marks of its layers. */
export const legendOf = (picture: Picture, items: readonly LegendItem[]): LegendEntry[] => [
  ...categoryEntries(picture),
  ...[...picture.edgeCounts].flatMap(([kind, count]) =>
    count > 0 ? { ...ARROW_KINDS[kind], kind, ...line(strokeOf(kind, {})) } : [],
  ),
  ...widthEntries(picture),
  ...hubEntries(picture),
  ...impliedEntries(picture),
  ...[...(picture.boxes.some(({ hiddenEdges }) => hiddenEdges > 0) ? [HIDDEN_EDGES] : []), ...items].map((item) => ({
    ...item,
    ...(item.badge ? badgeSample(item.badge) : line(strokeOf('direct', item.arrow ?? {}))),
  })),
];
