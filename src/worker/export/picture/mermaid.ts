// A view for Mermaid. The reader's theme decides the background and all that is not painted, so a box gets its fill,
// border and text together, and a line gets a colour that shows on white and on black.
import type { Marks } from '../../drawing/marks';
import { COLOURS, paletteOf } from '../../drawing/palette';
import type { Ink } from '../../drawing/shape';
import { ARROW_KINDS } from '../../drawing/strokes';
import { remembered } from '../../lib/remembered';
import { counted } from '../../lib/wording';
import type { Scene } from '../../view/scene/scene';
import { oneLine, type Paint, type Syntax, writeScene } from './text-diagram';

/** Mermaid's defaults, which a diagram cannot raise for itself. Version 13 allows more edges. */
const MERMAID_LIMITS = { maxEdges: 500, maxTextSize: 50_000 };

/** Mermaid reads HTML and Markdown in labels, and `direction TB` anywhere, so all but plain characters become entities. */
const MERMAID_SIGNS = /__|(?<=direction) |[^\p{L}\p{N} _.,·…-]/gu;
const entities = (signs: string): string => [...signs].map((sign) => `#${sign.codePointAt(0)};`).join('');

/** It finds formulas (`$$`) and icons (`fa:fa-`) even in entities. A space of no width parts them. */
const mermaidLine = (line: string): string =>
  oneLine(line)
    .replace(/\$(?=\$)|:(?=fa-)/g, '$&\u200b')
    .replace(MERMAID_SIGNS, entities);

const mermaidString = (...lines: string[]): string => `"${lines.map(mermaidLine).join('<br>')}"`;

const light = paletteOf('light');

/** Half way between the two themes' colours. */
function forBothThemes(ink: Ink): string {
  const channel = (at: number): number =>
    COLOURS[ink].reduce((sum, colour) => sum + Number.parseInt(colour.slice(at, at + 2), 16), 0) >> 1;
  return `#${[1, 3, 5].map((at) => channel(at).toString(16).padStart(2, '0')).join('')}`;
}

/** Left to the theme, a plain box would be dark beside painted ones, or more colourful than they are. */
const PLAIN: Paint = { fill: 'surface', stroke: 'edge', strokeWidth: 1, isDashed: false };

const boxStyle = ({ fill, stroke, strokeWidth, isDashed }: Paint): string =>
  `fill:${light(fill)},stroke:${forBothThemes(stroke)},color:${light('text')},stroke-width:${strokeWidth}px${isDashed ? ',stroke-dasharray:5 3' : ''}`;

/** With a `title` it starts with front matter, which older versions of Mermaid refuse. */
export function mermaidOf(scene: Scene, marks: Marks, title?: string): string {
  // Each style is written once, as Mermaid limits the length of the text.
  const classes = new Map<string, string>();
  const lineStyles = new Map<string, number[]>();
  let edges = 0;
  const syntax: Syntax = {
    // A frame is not painted: the theme's lines would not show on a fill of ours.
    open: (name, label) => [`subgraph ${name}[${mermaidString(label)}]`],
    close: 'end',
    node(name, lines, paint) {
      const painted = remembered(classes, boxStyle(paint ?? PLAIN), () => `paint${classes.size}`);
      return `${name}[${mermaidString(...lines)}]:::${painted}`;
    },
    edge({ tie: { kind, links }, from, to, label, stroke: { ink, width }, isColoured }) {
      const style = [
        isColoured && `stroke:${forBothThemes(ink)}`,
        (isColoured || links > 1) && `stroke-width:${Math.max(width, isColoured ? 2 : 0)}px`,
      ];
      if (style.some(Boolean)) remembered(lineStyles, style.filter(Boolean).join(','), () => []).push(edges);
      edges++;
      const isSolid = ARROW_KINDS[kind].dash.length === 0;
      const text = [!isSolid && ARROW_KINDS[kind].label.toLowerCase(), label].filter(Boolean).join(', ');
      return `${from} ${isSolid ? '-->' : '-.->'}${text && `|${mermaidString(text)}|`} ${to}`;
    },
  };
  return `${[
    ...(title ? ['---', `title: ${JSON.stringify(oneLine(title))}`, '---'] : []),
    'flowchart LR',
    ...writeScene(scene, marks, syntax),
    ...[...classes].map(([style, name]) => `  classDef ${name} ${style}`),
    ...[...lineStyles].map(([style, indexes]) => `  linkStyle ${indexes.join(',')} ${style}`),
  ].join('\n')}\n`;
}

/** Why Mermaid would refuse to draw a diagram, if it would. */
export function beyondMermaid({ ties }: Scene, text: string): string | undefined {
  const { maxEdges, maxTextSize } = MERMAID_LIMITS;
  const excesses = [
    ties.length > maxEdges && `${counted(ties.length, 'edge')} (maxEdges is ${maxEdges})`,
    text.length > maxTextSize && `${counted(text.length, 'character')} (maxTextSize is ${maxTextSize})`,
  ].filter(Boolean);
  if (excesses.length === 0) return undefined;
  return `Mermaid may refuse this diagram: it has ${excesses.join(' and ')}. Close some groups, or raise that in Mermaid's configuration.`;
}
