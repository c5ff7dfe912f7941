// Lucide's icons as shapes, so that they go into an exported file as they are.
import type { IconNode } from 'lucide';
import type { Point } from '../protocol/picture';
import type { Category } from '../protocol/view';
import { CATEGORIES } from './categories';
import { type Ink, rectShape, type Shape } from './shape';

const GRID = 24;

const oval = (x: number, y: number, rx: number, ry: number): string =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;

function pathOf([tag, attributes]: IconNode[number]): string {
  const number = (name: string): number => Number(attributes[name] ?? 0);
  if (tag === 'circle') return oval(number('cx'), number('cy'), number('r'), number('r'));
  if (tag === 'ellipse') return oval(number('cx'), number('cy'), number('rx'), number('ry'));
  if (tag === 'line') return `M${number('x1')} ${number('y1')}L${number('x2')} ${number('y2')}`;
  if (tag === 'polyline') return `M${attributes.points}`;
  // A path may begin with a relative move.
  if (tag === 'path') return `M0 0${attributes.d}`;
  const r = number('rx');
  const [across, down] = [number('width') - 2 * r, number('height') - 2 * r];
  const corner = (x: number, y: number): string => `a${r} ${r} 0 0 1 ${x * r} ${y * r}`;
  const sides = `h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}`;
  return `M${number('x') + r} ${number('y')}${sides}`;
}

/** On a grid of 24. */
export const iconPath = (icon: IconNode): string => icon.map(pathOf).join('');

/** With its centre `at`. */
export const iconShape = (icon: IconNode, at: Point, size: number, stroke: Ink): Shape => ({
  tag: 'path',
  attributes: {
    d: iconPath(icon),
    transform: `translate(${at.x - size / 2} ${at.y - size / 2}) scale(${+(size / GRID).toFixed(3)})`,
    'stroke-width': size < 14 ? 2.4 : 2.1,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  },
  stroke,
});

/** An icon on a rounded square, with its centre `at`. */
export const tileShapes = (icon: IconNode, at: Point, size: number, ink: Ink, fill: Ink): Shape[] => [
  rectShape({ x: at.x - size / 2, y: at.y - size / 2, width: size, height: size }, size / 4, fill),
  iconShape(icon, at, Math.round(size * 0.68), ink),
];

export const categoryShapes = (category: Category, at: Point, size: number): Shape[] =>
  tileShapes(CATEGORIES[category].icon, at, size, `category-${category}`, `category-${category}-tint`);
