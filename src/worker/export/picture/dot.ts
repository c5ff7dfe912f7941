// A view for Graphviz.
import type { Marks } from '../../drawing/marks';
import type { Palette } from '../../drawing/palette';
import { ARROW_KINDS } from '../../drawing/strokes';
import type { ArrowKind } from '../../protocol/picture';
import type { Scene } from '../../view/scene/scene';
import type { Heading } from './heading';
import { oneLine, type Paint, type Syntax, writeScene } from './text-diagram';

const escaped = (line: string): string => oneLine(line).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
const dotString = (...lines: string[]): string => `"${lines.map(escaped).join('\\n')}"`;

const LINES = {
  solid: 'style=solid',
  dashed: 'style=dashed',
  'dashed with a diamond': 'style=dashed, arrowhead=diamond',
  dotted: 'style=dotted',
};

const LINE_OF: Record<ArrowKind, keyof typeof LINES> = {
  direct: 'solid',
  local: 'dashed',
  data: 'dashed with a diamond',
  output: 'dotted',
  read: 'solid',
  order: 'dashed with a diamond',
  uncertain: 'dashed',
  'by-name': 'dotted',
};

/** A label gets room of its own, which makes the layout of more edges than this far slower. */
const MOST_EDGES_WITH_ROOM = 300;

function dotSyntax(colour: Palette, labelKey: 'label' | 'xlabel'): Syntax {
  const painted = ({ stroke, fill, strokeWidth, isDashed }: Paint): string[] => [
    `color="${colour(stroke)}"`,
    `fillcolor="${colour(fill)}"`,
    `penwidth=${strokeWidth}`,
    `style="rounded,filled${isDashed ? ',dashed' : ''}"`,
  ];
  const plainFrame = `style=rounded, penwidth=1, color="${colour('border-strong')}"`;
  return {
    // An edge cannot end at a cluster, so each has a point inside to aim at.
    open: (name, label, paint) => [
      `subgraph cluster_${name} {`,
      // A cluster inherits the paint of the one around it.
      `  graph [${[`label=${dotString(label)}`, ...(paint ? painted(paint) : [plainFrame])].join(', ')}]`,
      `  ${name} [shape=point, style=invis]`,
    ],
    close: '}',
    node: (name, lines, paint) =>
      `${name} [${[`label=${dotString(...lines)}`, ...(paint ? painted(paint) : [])].join(', ')}]`,
    edge: ({ tie, from, to, label, stroke: { ink, width }, isColoured }) => {
      const attributes = [
        LINES[LINE_OF[tie.kind]],
        isColoured && `color="${colour(ink)}", fontcolor="${colour(ink)}"`,
        `penwidth=${width}`,
        label && `${labelKey}=${dotString(label)}`,
        tie.from.children && `ltail=cluster_${from}`,
        tie.to.children && `lhead=cluster_${to}`,
      ];
      return `${from} -> ${to} [${attributes.filter(Boolean).join(', ')}]`;
    },
  };
}

/** The heading, and what the kinds of line mean. Each line is set to the left. */
function labelOf({ title, lines, key }: Heading, { ties }: Scene): string {
  const kinds = [...new Set(ties.map(({ kind }) => kind))].filter((kind) => LINE_OF[kind] !== 'solid').sort();
  const styles = kinds.map(
    (kind) => `If ${LINE_OF[kind]}: ${ARROW_KINDS[kind].meaning.replace(/^./, (first) => first.toLowerCase())}.`,
  );
  const widths = ties.some(({ links }) => links > 1) ? ' A wider one stands for more references.' : '';
  return `"${[title, ...lines, key + widths, ...styles].map((line) => `${escaped(line)}\\l`).join('')}"`;
}

export function dotOf(heading: Heading, scene: Scene, marks: Marks, colour: Palette): string {
  const font = `fontname=Helvetica, fontcolor="${colour('text')}"`;
  return [
    `digraph ${dotString(heading.title)} {`,
    `  graph [rankdir=LR, compound=true, pad=0.2, bgcolor="${colour('canvas')}", ${font}, labeljust=l, labelloc=t]`,
    `  graph [label=${labelOf(heading, scene)}]`,
    `  node [shape=box, style="rounded,filled", fillcolor="${colour('surface')}", color="${colour('border-strong')}", ${font}]`,
    `  edge [color="${colour('edge')}", ${font}, fontsize=11]`,
    ...writeScene(scene, marks, dotSyntax(colour, scene.ties.length > MOST_EDGES_WITH_ROOM ? 'xlabel' : 'label')),
    '}\n',
  ].join('\n');
}
