// A standalone SVG file: a heading, a drawing and its legend, as real text on a background of its own.
import interUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import type { LegendEntry } from '../../drawing/legend';
import type { Marks } from '../../drawing/marks';
import { DETAIL_SIZE, PICTURE_MARGIN, textWidth } from '../../drawing/metrics';
import type { Palette } from '../../drawing/palette';
import { rectShape, type Shape, textShape } from '../../drawing/shape';
import type { LegendItem, Size } from '../../protocol/picture';
import type { Heading } from './heading';
import { escapeXml, group, markup, movedTo } from './markup';

/** Boxes are as wide as their text in Inter. An image can load no font, and a reader's own may be a sixth wider. */
const FONT_FACE = `@font-face{font-family:'Inter Variable';font-weight:100 900;src:url(${interUrl})}`;
const FONTS = "'Inter Variable', Inter, 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif";
const LEAST_WIDTH = 640;
const LINE_HEIGHT = 22;
const HEADING_SIZE = 16;

export interface Drawing extends Size {
  elements: string[];
  legend: LegendEntry[];
  /** What it leaves out. They stand under the legend. */
  notes: string[];
}

/** Without the kinds of marked arrow that this picture has none of. */
export function itemsInUse({ legend, arrows }: Marks, drawn: readonly { id: string }[]): LegendItem[] {
  const marks = drawn.flatMap(({ id }) => arrows.get(id) ?? []);
  return legend.filter(({ arrow }) => !arrow?.hue || marks.some(({ hue }) => hue === arrow.hue));
}

/** A file has no tooltips, so the kinds of edge, whose names are Kerf's own, say what they mean. */
const textOf = ({ label, meaning, kind }: LegendEntry): string => (kind ? meaning : label);

function legend(
  entries: LegendEntry[],
  width: number,
  top: number,
  colour: Palette,
): { parts: string[]; bottom: number } {
  let [x, y] = [PICTURE_MARGIN, top];
  const parts = entries.map((entry) => {
    const text = textShape(textOf(entry), { x: entry.width + 6, y: 8 }, DETAIL_SIZE, 'text-muted');
    const needed = entry.width + 6 + textWidth(textOf(entry), DETAIL_SIZE);
    if (x + needed > width - PICTURE_MARGIN) [x, y] = [PICTURE_MARGIN, y + LINE_HEIGHT];
    const part = group(colour, movedTo({ x, y }), [...entry.sample, text]);
    x += needed + 16;
    return part;
  });
  return { parts, bottom: y + LINE_HEIGHT };
}

export function svgOf({ title, lines, key }: Heading, drawing: Drawing, colour: Palette): string {
  const notes = [key, ...drawing.notes];
  const texts = [
    textWidth(title, HEADING_SIZE, true),
    ...[...lines, ...notes].map((line) => textWidth(line, DETAIL_SIZE)),
  ];
  const width = Math.ceil(Math.max(LEAST_WIDTH, drawing.width, ...texts.map((each) => each + 2 * PICTURE_MARGIN)));
  const paragraph = (all: string[], from: number): Shape[] =>
    all.map((line, at) => textShape(line, { x: PICTURE_MARGIN, y: from + at * 18 }, DETAIL_SIZE, 'text-muted'));
  const heading = [textShape(title, { x: PICTURE_MARGIN, y: 26 }, HEADING_SIZE, 'text', 600), ...paragraph(lines, 48)];
  const top = 44 + lines.length * 18;
  const rule = top + Math.ceil(drawing.height) + 4;
  const { parts, bottom } = legend(drawing.legend, width, rule + 12, colour);
  const height = bottom + notes.length * 18 + 14;
  const ruled = rectShape({ x: PICTURE_MARGIN, y: rule, width: width - 2 * PICTURE_MARGIN, height: 1 }, 0, 'border');
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONTS}" role="img">`,
    `<title>${escapeXml(title)}</title>`,
    markup(rectShape({ x: 0, y: 0, width, height }, 0, 'canvas'), colour),
    group(colour, 'class="heading"', heading),
    `<g ${movedTo({ x: Math.round((width - drawing.width) / 2), y: top })}>`,
    drawing.elements.join('\n'),
    '</g>',
    `<g class="legend">${parts.join('\n')}</g>`,
    group(colour, 'class="notes"', [ruled, ...paragraph(notes, bottom + 8)]),
    `<style>text{font-variant-ligatures:none;text-rendering:geometricPrecision}${FONT_FACE}</style>`,
    '</svg>\n',
  ].join('\n');
}
