// A picture as a standalone SVG file, with real text and a legend.
import { bodyOf, DASHED_BORDER, faceOf } from '../../drawing/faces';
import { stripBody, stripLabel } from '../../drawing/hubs';
import { type LegendEntry, legendOf } from '../../drawing/legend';
import { type Marks, UNMARKED } from '../../drawing/marks';
import { DETAIL_SIZE, PICTURE_MARGIN, textWidth } from '../../drawing/metrics';
import { rectShape, type Shape, textShape } from '../../drawing/shape';
import { arrowShapes, signOf, strokeOf } from '../../drawing/strokes';
import type { ArrowMark, Box, BoxMark, Picture } from '../../protocol/picture';
import type { Palette } from './palette';

const FONTS = "Inter, 'Inter Variable', 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif";
const LEAST_WIDTH = 640;
const LINE_HEIGHT = 22;
const HEADING_SIZE = 16;

/** Also replaces the characters that XML cannot hold at all. */
const escapeXml = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');

function markup({ tag, attributes, fill, stroke, text }: Shape, colour: Palette): string {
  const all: Shape['attributes'] = {
    ...attributes,
    fill: fill ? colour(fill) : 'none',
    ...(stroke && { stroke: colour(stroke) }),
  };
  const written = Object.entries(all).map(
    ([name, value]) => `${name}="${typeof value === 'number' ? +value.toFixed(2) : escapeXml(value)}"`,
  );
  return `<${tag} ${written.join(' ')}${text === undefined ? '/>' : `>${escapeXml(text)}</${tag}>`}`;
}

const group = (colour: Palette, attributes: string, shapes: Shape[], title?: string): string =>
  `<g ${attributes}>${title ? `<title>${escapeXml(title)}</title>` : ''}${shapes.map((shape) => markup(shape, colour)).join('')}</g>`;

function legend(
  entries: LegendEntry[],
  width: number,
  top: number,
  colour: Palette,
): { parts: string[]; bottom: number } {
  let [x, y] = [PICTURE_MARGIN, top];
  const parts = entries.map(({ label, sample, width: sampleWidth }) => {
    const needed = sampleWidth + 6 + textWidth(label, DETAIL_SIZE);
    if (x + needed > width - PICTURE_MARGIN) [x, y] = [PICTURE_MARGIN, y + LINE_HEIGHT];
    const shapes = [...sample, textShape(label, { x: sampleWidth + 6, y: 8 }, DETAIL_SIZE, 'text-muted')];
    const part = group(colour, `transform="translate(${x} ${y})"`, shapes);
    x += needed + 18;
    return part;
  });
  return { parts, bottom: y + LINE_HEIGHT + 10 };
}

interface Sheet {
  title: string;
  /** What an arrow means. */
  key: string;
  picture: Picture;
  marks: Marks;
  colour: Palette;
}

const classesOf = (own: string[], { tags = {} }: BoxMark | ArrowMark): string =>
  `class="${escapeXml([...own, ...Object.values(tags)].join(' '))}"`;

function drawing({ picture, marks, colour }: Sheet): string[] {
  const boxMarkup = (box: Box, part: 'body' | 'face' | 'both'): string => {
    const mark = marks.boxes.get(box.id) ?? UNMARKED;
    const body = bodyOf(box, mark);
    const sheet = rectShape(box, body.radius, body.fill, body.stroke);
    Object.assign(sheet.attributes, { 'fill-opacity': body.fillOpacity, 'stroke-width': body.strokeWidth });
    if (body.isDashed) sheet.attributes['stroke-dasharray'] = DASHED_BORDER.join(' ');
    const shapes = [...(part === 'face' ? [] : [sheet]), ...(part === 'body' ? [] : faceOf(box, mark))];
    return group(colour, `${classesOf([box.shape], mark)} opacity="${body.opacity}"`, shapes, box.address ?? box.label);
  };
  const frames = picture.boxes.filter(({ shape }) => shape === 'frame');
  const arrows = picture.arrows
    .map((arrow) => ({ arrow, mark: marks.arrows.get(arrow.id) ?? UNMARKED }))
    .filter(({ arrow, mark }) => !arrow.quiet || mark.isRaised)
    .sort((one, other) => +!!one.mark.hue - +!!other.mark.hue || +!!one.mark.isStrong - +!!other.mark.isStrong)
    .map(({ arrow, mark }) =>
      group(
        colour,
        classesOf(['edge', arrow.kind], mark),
        [...arrowShapes(arrow, strokeOf(arrow.kind, mark, arrow.references)), ...signOf(arrow, mark)],
        `${arrow.from} → ${arrow.to}`,
      ),
    );
  return [
    ...frames.map((box) => boxMarkup(box, 'body')),
    ...picture.strips.map((strip) => group(colour, `class="${strip.kind}"`, [stripBody(strip), stripLabel(strip)])),
    ...arrows,
    ...picture.boxes.map((box) => boxMarkup(box, box.shape === 'frame' ? 'face' : 'both')),
  ];
}

export function svgOf(sheet: Sheet): string {
  const { title, key, picture, marks, colour } = sheet;
  const lines = [key, picture.caption, ...picture.notes].filter(Boolean);
  const texts = [textWidth(title, HEADING_SIZE, true), ...lines.map((line) => textWidth(line, DETAIL_SIZE))];
  const width = Math.ceil(
    texts.reduce((most, each) => Math.max(most, each + 2 * PICTURE_MARGIN), Math.max(LEAST_WIDTH, picture.width)),
  );
  const heading = [
    textShape(title, { x: PICTURE_MARGIN, y: 26 }, HEADING_SIZE, 'text', 600),
    ...lines.map((line, at) => textShape(line, { x: PICTURE_MARGIN, y: 48 + at * 18 }, DETAIL_SIZE, 'text-muted')),
  ];
  const top = 44 + lines.length * 18;
  const entries = legendOf(picture, marks.legend);
  const { parts, bottom } = legend(entries, width, top + Math.ceil(picture.height) + 8, colour);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${bottom}" viewBox="0 0 ${width} ${bottom}" font-family="${FONTS}" role="img">`,
    `<title>${escapeXml(title)}</title>`,
    markup(rectShape({ x: 0, y: 0, width, height: bottom }, 0, 'canvas'), colour),
    group(colour, 'class="heading"', heading),
    `<g transform="translate(${Math.round((width - picture.width) / 2)} ${top})">`,
    drawing(sheet).join('\n'),
    '</g>',
    `<g class="legend">${parts.join('\n')}</g>`,
    '</svg>\n',
  ].join('\n');
}
