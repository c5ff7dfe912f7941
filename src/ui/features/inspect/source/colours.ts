// CodeMirror would parse from the top of the file, and gives up long before the end of a large one.
// Blocks stand alone, so only those in sight are parsed.
import { type Extension, RangeSetBuilder, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, type EditorView, ViewPlugin } from '@codemirror/view';
import { highlightTree } from '@lezer/highlight';
import { highlighter, languageOf } from './highlight';

/** How many characters are parsed before and after those in sight, at most. */
const BEFORE = 20_000;
const AFTER = 2_000;
const BLOCK_HEADER = /^(?:locals|terraform|moved|import|removed|[a-z]+(?: +"[^"]*")+) *\{/;

type Tree = Parameters<typeof highlightTree>[0];

function blockStart(doc: Text, at: number): number {
  let line = doc.lineAt(at);
  while (line.number > 1 && at - line.from < BEFORE && !BLOCK_HEADER.test(line.text)) line = doc.line(line.number - 1);
  return Math.max(line.from, at - 2 * BEFORE);
}

function coloursInSight({ state: { doc }, visibleRanges }: EditorView, file: string): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  let parsed: { start: number; end: number; tree: Tree } | undefined;
  for (const { from, to } of visibleRanges) {
    if (!parsed || to > parsed.end) {
      const [start, end] = [blockStart(doc, from), to + AFTER];
      parsed = { start, end, tree: languageOf(file).parser.parse(doc.sliceString(start, end)) };
    }
    const { start, tree } = parsed;
    const mark = (first: number, last: number, name: string): void =>
      marks.add(start + first, start + last, Decoration.mark({ class: name }));
    highlightTree(tree, highlighter, mark, from - start, to - start);
  }
  return marks.finish();
}

export const colours = (file: string): Extension =>
  ViewPlugin.define(
    (view) => ({
      marks: coloursInSight(view, file),
      update({ viewportChanged }): void {
        if (viewportChanged) this.marks = coloursInSight(view, file);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
