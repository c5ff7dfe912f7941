// A view as text for other tools to lay out: what DOT and Mermaid share. Both hold every edge, the quiet ones too.
import { CATEGORIES } from '../../drawing/categories';
import { bodyOf } from '../../drawing/faces';
import { type Marks, UNMARKED } from '../../drawing/marks';
import { type Stroke, strokeOf } from '../../drawing/strokes';
import type { BoxMark } from '../../protocol/picture';
import { describeFigure, type Unplaced } from '../../view/picture';
import { arrowId, type Figure, type Scene, type Tie } from '../../view/scene/scene';

export type Paint = Pick<ReturnType<typeof bodyOf>, 'fill' | 'stroke' | 'strokeWidth' | 'isDashed'>;

export interface TextEdge {
  tie: Tie;
  from: string;
  to: string;
  /** The words of its marks. */
  label: string;
  stroke: Stroke;
  isColoured: boolean;
}

/** Every colour is also said in words, so neither format needs a legend for it. */
export interface Syntax {
  open(name: string, label: string, paint: Paint | undefined): string[];
  close: string;
  node(name: string, lines: string[], paint: Paint | undefined): string;
  edge(edge: TextEdge): string;
}

const NAMED_CONTENTS = 2;

export const oneLine = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

/** Categories have their colours unless a layer has colours of its own, which must not be mistaken for them. */
function paintOf(box: Unplaced, mark: BoxMark, hasLayerColours: boolean): Paint | undefined {
  if (mark.hue || mark.outline || mark.isDashed || box.subject) return bodyOf({ ...box, height: 0 }, mark);
  if (!box.purpose || box.shape === 'frame' || hasLayerColours) return undefined;
  const stroke = `category-${box.purpose.category}` as const;
  return { stroke, fill: `${stroke}-tint`, strokeWidth: 1, isDashed: box.opaque };
}

/** Under a card's name: its type or what it holds, and its category. */
function detailsOf({ label, detail, contents, purpose }: Unplaced, mark: BoxMark): string[] {
  const held = mark.contents ?? contents ?? [];
  const named = held
    .slice(0, NAMED_CONTENTS)
    .map((line, at) => (at === NAMED_CONTENTS - 1 && held[at + 1] ? `${line}, …` : line));
  const category = purpose && purpose.category !== 'other' ? CATEGORIES[purpose.category].label : label;
  return [...(named.length > 0 ? named : [detail]), ...(category === label ? [] : [category])];
}

export function writeScene(scene: Scene, marks: Marks, syntax: Syntax): string[] {
  const names = new Map(scene.figures.map((figure, at) => [figure, `n${at}`]));
  const lines: string[] = [];
  const hasLayerColours =
    !!scene.setting.changes || [...marks.boxes.values()].some(({ hue, outline }) => hue ?? outline);
  const pending: (Figure | string)[] = scene.top.children?.toReversed() ?? [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (typeof next === 'string') {
      lines.push(next);
      continue;
    }
    const box = describeFigure(next, scene);
    const { id, label, shape, kind } = box;
    const mark = marks.boxes.get(id) ?? UNMARKED;
    const paint = paintOf(box, mark, hasLayerColours);
    const [name, indent] = [names.get(next) ?? '', '  '.repeat(next.depth)];
    // On the canvas an icon says so.
    const title = kind === 'module' || (kind === 'output' && !label.startsWith('output.')) ? `${kind}.${label}` : label;
    const words = mark.words?.length ? [mark.words.join(', ')] : [];
    const written = next.children
      ? syntax.open(name, [title, ...words].join(' · '), paint)
      : [syntax.node(name, [title, ...(shape === 'chip' ? [] : detailsOf(box, mark)), ...words], paint)];
    for (const line of written) lines.push(indent + line);
    if (next.children) pending.push(indent + syntax.close);
    for (const child of next.children?.toReversed() ?? []) pending.push(child);
  }
  for (const tie of scene.ties) {
    const mark = marks.arrows.get(arrowId(tie.from, tie.to)) ?? UNMARKED;
    const [from = '', to = ''] = [names.get(tie.from), names.get(tie.to)];
    const [label, stroke] = [mark.words?.join(', ') ?? '', strokeOf(tie.kind, mark, tie.links)];
    lines.push(`  ${syntax.edge({ tie, from, to, label, stroke, isColoured: mark.hue !== undefined })}`);
  }
  return lines;
}
