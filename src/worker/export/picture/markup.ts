// Shapes as SVG text.

import type { Palette } from '../../drawing/palette';
import type { Shape } from '../../drawing/shape';
import type { ArrowMark, BoxMark, Point } from '../../protocol/picture';

/** Also replaces the characters that XML cannot hold at all. */
export const escapeXml = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd');

export function markup({ tag, attributes, fill, stroke, text }: Shape, colour: Palette): string {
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

export const group = (colour: Palette, attributes: string, shapes: Shape[], title?: string): string =>
  `<g ${attributes}>${title ? `<title>${escapeXml(title)}</title>` : ''}${shapes.map((shape) => markup(shape, colour)).join('')}</g>`;

export const classesOf = (own: string[], { tags = {} }: BoxMark | ArrowMark): string =>
  `class="${escapeXml([...own, ...Object.values(tags)].join(' '))}"`;

export const movedTo = ({ x, y }: Point): string => `transform="translate(${x} ${y})"`;
