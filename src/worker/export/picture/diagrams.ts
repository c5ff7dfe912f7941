// A view as text for other tools to lay out: Graphviz DOT and Mermaid. Both hold every edge, the quiet ones too.
import { bodyOf } from '../../drawing/faces';
import { type Marks, UNMARKED } from '../../drawing/marks';
import { ARROW_KINDS, type Stroke, strokeOf } from '../../drawing/strokes';
import { counted } from '../../lib/wording';
import type { ArrowKind } from '../../protocol/picture';
import { describeFigure } from '../../view/picture';
import { arrowId, type Figure, type Scene, type Tie } from '../../view/scene/scene';
import { paletteOf } from './palette';

const colour = paletteOf('light');

/** Undefined for a box or an arrow that no layer colours. */
type Body = ReturnType<typeof bodyOf> | undefined;

interface Syntax {
  open(name: string, label: string, body: Body): string[];
  close: string;
  node(name: string, lines: string[], body: Body): string[];
  /** `at` counts the edges before it. */
  edge(tie: Tie, ends: [string, string], label: string, stroke: Stroke | undefined, at: number): string[];
}

function write(scene: Scene, marks: Marks, syntax: Syntax): string[] {
  const names = new Map(scene.figures.map((figure, at) => [figure, `n${at}`]));
  const lines: string[] = [];
  const pending: (Figure | string)[] = scene.top.children?.toReversed() ?? [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (typeof next === 'string') {
      lines.push(next);
      continue;
    }
    const box = describeFigure(next, scene);
    const { id, label, detail, shape, kind } = box;
    const mark = marks.boxes.get(id) ?? UNMARKED;
    const body = mark.hue || mark.outline || mark.isDashed ? bodyOf({ ...box, height: 0 }, mark) : undefined;
    const [name, indent] = [names.get(next) ?? '', '  '.repeat(next.depth)];
    const title = `${kind === 'module' ? 'module.' : ''}${label}`;
    const words = mark.words?.length ? [mark.words.join(', ')] : [];
    const written = next.children
      ? syntax.open(name, [title, ...words].join(' · '), body)
      : syntax.node(name, [title, ...(shape === 'chip' ? [] : [detail]), ...words], body);
    for (const line of written) lines.push(indent + line);
    if (next.children) pending.push(indent + syntax.close);
    for (const child of next.children?.toReversed() ?? []) pending.push(child);
  }
  for (const [at, tie] of scene.ties.entries()) {
    const mark = marks.arrows.get(arrowId(tie.from, tie.to)) ?? UNMARKED;
    const stroke = mark.isStrong || mark.hue ? strokeOf(tie.kind, mark, tie.links) : undefined;
    const ends: [string, string] = [names.get(tie.from) ?? '', names.get(tie.to) ?? ''];
    for (const line of syntax.edge(tie, ends, mark.words?.join(', ') ?? '', stroke, at)) lines.push(`  ${line}`);
  }
  return lines;
}

const oneLine = (text: string): string => text.replace(/\p{Cc}/gu, ' ');
const dotString = (...lines: string[]): string =>
  `"${lines.map((line) => oneLine(line).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')).join('\\n')}"`;

const DOT_STYLES: Record<ArrowKind, string> = {
  direct: 'style=solid',
  local: 'style=dashed',
  data: 'style=dashed, arrowhead=diamond',
  output: 'style=dotted',
  read: 'style=solid',
  order: 'style=dashed, arrowhead=diamond',
  uncertain: 'style=dashed',
  'by-name': 'style=dotted',
};

const dotPaint = ({ stroke, fill, strokeWidth, isDashed }: NonNullable<Body>): string[] => [
  `color="${colour(stroke)}"`,
  `fillcolor="${colour(fill)}"`,
  `penwidth=${strokeWidth}`,
  `style="rounded,filled${isDashed ? ',dashed' : ''}"`,
];

const DOT_FRAME = `style=rounded, penwidth=1, color="${colour('border-strong')}"`;

const DOT: Syntax = {
  // An edge cannot end at a cluster, so each has a point inside to aim at.
  open: (name, label, body) => [
    `subgraph cluster_${name} {`,
    // A cluster inherits the paint of the one around it.
    `  graph [${[`label=${dotString(label)}`, ...(body ? dotPaint(body) : [DOT_FRAME])].join(', ')}]`,
    `  ${name} [shape=point, style=invis]`,
  ],
  close: '}',
  node: (name, lines, body) => [
    `${name} [${[`label=${dotString(...lines)}`, ...(body ? dotPaint(body) : [])].join(', ')}]`,
  ],
  edge: (tie, [from, to], label, stroke) => {
    const attributes = [
      `${DOT_STYLES[tie.kind]}, color="${colour(stroke?.ink ?? 'text-muted')}"`,
      stroke && `penwidth=${stroke.width}`,
      label && `xlabel=${dotString(label)}`,
      tie.from.children && `ltail=cluster_${from}`,
      tie.to.children && `lhead=cluster_${to}`,
    ];
    return [`${from} -> ${to} [${attributes.filter(Boolean).join(', ')}]`];
  },
};

export const dotOf = (title: string, scene: Scene, marks: Marks): string =>
  [
    `digraph ${dotString(title)} {`,
    `  graph [rankdir=LR, compound=true, fontname=Helvetica, labeljust=l]`,
    `  node [shape=box, style="rounded,filled", fillcolor=white, color="${colour('border-strong')}", fontname=Helvetica]`,
    '  edge [fontname=Helvetica, fontsize=10]',
    ...write(scene, marks, DOT),
    '}\n',
  ].join('\n');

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

/** The text's colour is given too, since a dark theme would put light text on the tint. */
const mermaidPaint = (name: string, body: Body): string[] =>
  body
    ? [
        `style ${name} fill:${colour(body.fill)},color:${colour('text')},stroke:${colour(body.stroke)},stroke-width:${body.strokeWidth}px${body.isDashed ? ',stroke-dasharray:5 3' : ''}`,
      ]
    : [];

const MERMAID: Syntax = {
  open: (name, label, body) => [`subgraph ${name}[${mermaidString(label)}]`, ...mermaidPaint(name, body)],
  close: 'end',
  node: (name, lines, body) => [`${name}[${mermaidString(...lines)}]`, ...mermaidPaint(name, body)],
  edge: ({ kind }, [from, to], label, stroke, at) => {
    const isSolid = ARROW_KINDS[kind].dash.length === 0;
    const text = [!isSolid && ARROW_KINDS[kind].label.toLowerCase(), label].filter(Boolean).join(', ');
    return [
      `${from} ${isSolid ? '-->' : '-.->'}${text && `|${mermaidString(text)}|`} ${to}`,
      ...(stroke ? [`linkStyle ${at} stroke:${colour(stroke.ink)},stroke-width:${stroke.width}px`] : []),
    ];
  },
};

export const mermaidOf = (scene: Scene, marks: Marks): string =>
  `${['flowchart LR', ...write(scene, marks, MERMAID)].join('\n')}\n`;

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
