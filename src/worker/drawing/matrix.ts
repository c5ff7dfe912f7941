// How a matrix looks: the headings of its rows and columns, its cells, and the lines behind them.
import { counted } from '../lib/wording';
import type { Matrix, MatrixCell, MatrixRow } from '../protocol/matrix';
import type { ArrowKind, ArrowMark, Badge, BoxMark, LegendItem, Point, Rect } from '../protocol/picture';
import { iconOf } from './glyphs';
import { iconShape } from './icons';
import { badgeSample, type LegendEntry, SAMPLE_HEIGHT } from './legend';
import { DETAIL_SIZE, shorten, textWidth } from './metrics';
import { badgeShapes, badgeWidth, glyphShape, type Ink, rectShape, type Shape, textShape } from './shape';
import { ARROW_KINDS } from './strokes';

export const MATRIX_KEY = 'A row reads the columns where it has a number. What is read comes first.';

const COUNT_SIZE = 11;
const INDENT = 10;
const MOST_INDENTS = 6;
const TOGGLE_WIDTH = 20;
const GLYPH_WIDTH = 21;
const GAP = 6;
const LEAST_TEXT = 60;
const RING_HUE = 'warning';
/** As in the outline. */
const CHEVRON_RIGHT = 'M6.5 4.5L10 8l-3.5 3.5';
const CHEVRON_DOWN = 'M4.5 6.5L8 10l3.5-3.5';

export interface MatrixSizes {
  cell: number;
  /** The width of the rows' headings, and the height of the columns'. */
  left: number;
  top: number;
}

/** Where the part of a row's heading that opens or closes it ends. */
export const toggleEnd = ({ depth }: MatrixRow): number => Math.min(depth, MOST_INDENTS) * INDENT + TOGGLE_WIDTH;

/** A resource's name says little without its type. */
const typeOf = ({ kind, detail }: MatrixRow): string => (kind === 'resource' ? detail : '');

export const nameWidth = (row: MatrixRow): number =>
  GLYPH_WIDTH + textWidth(row.label, DETAIL_SIZE, true) + (typeOf(row) ? GAP + textWidth(typeOf(row), DETAIL_SIZE) : 0);

const badgesOf = ({ topLeft = [], bottomLeft = [], topRight = [] }: BoxMark): Badge[] => [
  ...topLeft,
  ...bottomLeft,
  ...topRight,
];

const widthOfAll = (badges: Badge[]): number => badges.reduce((sum, badge) => sum + badgeWidth(badge) + 2, 0);

export const headingWidth = (row: MatrixRow, mark: BoxMark): number =>
  toggleEnd(row) + nameWidth(row) + widthOfAll(badgesOf(mark)) + 2 * GAP;

/** The most of what a group holds that fits whole. */
const holdingsIn = (contents: readonly string[], room: number): string | undefined =>
  [contents.slice(0, 2).join(', '), contents[0] ?? ''].find((text) => textWidth(text, DETAIL_SIZE) <= room);

function nameShapes(
  row: MatrixRow,
  { isStruck, contents = row.contents }: BoxMark,
  x: number,
  end: number,
  y: number,
): Shape[] {
  const room = end - x - GLYPH_WIDTH;
  const label = shorten(row.label, DETAIL_SIZE, true, room);
  const name = textShape(label, { x: x + GLYPH_WIDTH, y }, DETAIL_SIZE, 'text', row.shape === 'chip' ? 400 : 600);
  if (isStruck) name.attributes['text-decoration'] = 'line-through';
  const taken = textWidth(label, DETAIL_SIZE, true) + GAP;
  const type = room - taken < LEAST_TEXT ? '' : shorten(typeOf(row), DETAIL_SIZE, false, room - taken);
  const aside = type || (row.shape === 'card' && holdingsIn(contents ?? [], room - taken));
  return [name, ...(aside ? [textShape(aside, { x: x + GLYPH_WIDTH + taken, y }, DETAIL_SIZE, 'text-muted')] : [])];
}

const rowIcon = (row: MatrixRow, at: Point): Shape =>
  iconShape(iconOf(row), at, 14, row.purpose ? `category-${row.purpose.category}` : 'text-muted');

function tintShapes({ subject }: MatrixRow, mark: BoxMark, width: number, height: number): Shape[] {
  const hue = mark.hue ?? (subject ? 'accent' : undefined);
  return hue ? [rectShape({ x: 1, y: 1, width: width - 2, height: height - 2 }, 4, `${hue}-tint`)] : [];
}

/** Badges that would leave no room for the name go, the last first. */
export function rowHeadingShapes(row: MatrixRow, mark: BoxMark, { left, cell }: MatrixSizes): Shape[] {
  const [start, y] = [toggleEnd(row), cell / 2];
  const badges = badgesOf(mark);
  const name = GLYPH_WIDTH + Math.min(1.5 * LEAST_TEXT, textWidth(row.label, DETAIL_SIZE, true));
  while (badges.length > 1 && start + name + widthOfAll(badges) + GAP > left) badges.pop();
  const end = left - GAP / 2 - widthOfAll(badges);
  const toggle = glyphShape(row.shape === 'frame' ? CHEVRON_DOWN : CHEVRON_RIGHT, { x: start - 9, y }, 'text-muted');
  return [
    ...tintShapes(row, mark, left, cell),
    ...(row.expandable && row.basis !== 'side' ? [toggle] : []),
    rowIcon(row, { x: start + 8, y }),
    ...nameShapes(row, mark, start, end - GAP / 2, y),
    ...badges.flatMap((badge, at) => badgeShapes(badge, { x: end + widthOfAll(badges.slice(0, at)), y })),
  ];
}

/** Its text runs upwards. */
export function columnHeadingShapes(row: MatrixRow, mark: BoxMark, { top, cell }: MatrixSizes): Shape[] {
  const transform = `translate(0 ${top}) rotate(-90)`;
  const turned = (shape: Shape): Shape => ({ ...shape, attributes: { ...shape.attributes, transform } });
  return [
    ...tintShapes(row, mark, cell, top),
    rowIcon(row, { x: cell / 2, y: top - GAP - 8 }),
    ...nameShapes(row, { ...mark, contents: [] }, GAP, top - GAP, cell / 2).map(turned),
  ];
}

/** Three characters fit a cell. */
const shortCount = (count: number): string => (count < 1000 ? String(count) : `${Math.floor(count / 1000)}k`);

type CellLook = Pick<MatrixCell, 'kind' | 'ring'> & { text: string; strength: number };

/** A cell of a ring is round, and solid if it closes it. The dashes of its border are those of its arrow. */
function countShapes({ kind, ring, text, strength }: CellLook, { hue, isFaded }: ArrowMark, area: Rect): Shape[] {
  const ink: Ink = hue ?? (isFaded ? 'text-muted' : ring ? RING_HUE : 'accent');
  const isSolid = ring === 'closing';
  const radius = ring ? area.height / 2 : 3;
  const body = rectShape(area, radius, ink);
  body.attributes['fill-opacity'] = isSolid ? 1 : isFaded ? 0.1 : 0.12 + 0.24 * strength;
  const { dash } = ARROW_KINDS[kind];
  const border = rectShape(area, radius, undefined, isSolid ? 'canvas' : ink);
  border.attributes['stroke-width'] = hue ? 1.5 : 1;
  if (dash.length > 0) border.attributes['stroke-dasharray'] = dash.map((length) => length * 0.6).join(' ');
  else if (!hue) border.attributes['stroke-opacity'] = isSolid ? 0 : 0.45;
  const centre = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
  const number = textShape(text, centre, COUNT_SIZE, isSolid ? 'on-solid' : 'text', isSolid || hue ? 650 : 500);
  number.attributes['text-anchor'] = 'middle';
  if (text.length > 2)
    Object.assign(number.attributes, { textLength: area.width - 1, lengthAdjust: 'spacingAndGlyphs' });
  return [body, border, number];
}

/** `x` and `y` are its top left corner. */
export function cellShapes(cell: MatrixCell, mark: ArrowMark, size: number, { x, y }: Point): Shape[] {
  const look = {
    ...cell,
    text: (mark.sign?.text ?? '') + shortCount(cell.count),
    strength: Math.min(1, Math.log10(cell.count) / 1.5),
  };
  return countShapes(look, mark, { x: x + 1.5, y: y + 1.5, width: size - 3, height: size - 3 });
}

const VERBS: Partial<Record<ArrowKind, string>> = { order: 'waits for', uncertain: 'may read', 'by-name': 'may read' };

/** "app.tf reads vpc.tf: 12 references", and then what else there is to say of it. */
export function describeCell({ rows, unit }: Matrix, cell: MatrixCell, { words = [] }: ArrowMark): string {
  const [reader, read] = [rows[cell.row], rows[cell.column]].map((row) => row?.address ?? row?.label);
  const { meaning, dash } = ARROW_KINDS[cell.kind];
  const ring = cell.ring && (cell.ring === 'closing' ? 'closes a ring' : 'in a ring');
  const facts = [counted(cell.count, unit), ring, ...words].filter(Boolean).join(', ');
  return `${reader} ${VERBS[cell.kind] ?? 'reads'} ${read}: ${facts}${dash.length > 0 ? `. ${meaning}` : ''}`;
}

/** The grid, the diagonal with a square for each open group, and a frame around each ring. */
export function backdropShapes({ rows, rings }: Matrix, cell: number): Shape[] {
  const side = rows.length * cell;
  const square = (start: number, size: number): Rect => ({
    x: start * cell,
    y: start * cell,
    width: size * cell,
    height: size * cell,
  });
  const lines = rows.map((_, at) => `M0 ${(at + 1) * cell}h${side}M${(at + 1) * cell} 0v${side}`);
  const diagonal = rows.map((_, at) => `M${at * cell} ${at * cell}h${cell}v${cell}h${-cell}z`);
  const frames = rows.filter(({ shape }) => shape === 'frame').map(({ y, height }) => square(y, height));
  return [
    ...rings.map(({ start, size }) => rectShape(square(start, size), 0, `${RING_HUE}-tint`)).map(faint),
    { tag: 'path', attributes: { d: lines.join('') }, stroke: 'border' },
    faint({ tag: 'path', attributes: { d: diagonal.join('') }, fill: 'border-strong' }),
    ...frames.map((frame) => rectShape(frame, 0, undefined, 'text-muted')),
    ...rings.map(({ start, size }) => ringShape(square(start, size))),
  ];
}

const faint = (shape: Shape): Shape => ({ ...shape, attributes: { ...shape.attributes, 'fill-opacity': 0.5 } });

function ringShape({ x, y, width, height }: Rect): Shape {
  const frame = rectShape({ x: x + 1, y: y + 1, width: width - 1, height: height - 1 }, 2, undefined, RING_HUE);
  frame.attributes['stroke-width'] = 2;
  return frame;
}

const SAMPLE = { x: 1, y: 0.5, width: SAMPLE_HEIGHT - 1, height: SAMPLE_HEIGHT - 1 };

const cellSample = (look: Partial<CellLook>, mark: ArrowMark = {}): Pick<LegendEntry, 'sample' | 'width'> => ({
  sample: countShapes({ kind: 'direct', text: 'n', strength: 0, ...look }, mark, SAMPLE),
  width: SAMPLE_HEIGHT + 1,
});

const RING_ENTRIES: LegendEntry[] = [
  {
    label: 'In a ring',
    meaning: 'The rows of a framed square all read each other, directly or not, so no order of them works',
    ...cellSample({ ring: 'inside' }),
  },
  {
    label: 'Closes a ring',
    meaning: 'Without the cells above the diagonal there would be no ring',
    ...cellSample({ ring: 'closing' }),
  },
];

/** `kinds` are those of the edges that it has, or that are switched off. */
export const matrixLegend = (
  { rings }: Matrix,
  kinds: readonly ArrowKind[],
  items: readonly LegendItem[],
): LegendEntry[] => [
  ...kinds.map((kind) => ({ ...ARROW_KINDS[kind], kind, ...cellSample({ kind }) })),
  ...(rings.length > 0 ? RING_ENTRIES : []),
  ...items.map((item) => ({ ...item, ...(item.badge ? badgeSample(item.badge) : cellSample({}, item.arrow)) })),
];
