// The part of `terraform fmt` that an edit can upset: indentation, and the columns of "=" and of closing comments.
import { type Edit, edited } from './edits';
import { type Line, splitLines } from './lines';

const graphemes = new Intl.Segmenter();

const widthOf = (text: string): number => (/[^\t\n -~]/.test(text) ? [...graphemes.segment(text)].length : text.length);

function indentation(lines: Line[]): Edit[] {
  // A line indents what follows by one step, however many brackets it opens.
  const open: number[] = [];
  return lines.flatMap(({ start, first, brackets }) => {
    for (let closed = -brackets; closed > 0 && open.length > 0; ) {
      const last = open.pop() ?? 0;
      if (last > closed) open.push(last - closed);
      closed -= last;
    }
    const text = '  '.repeat(open.length);
    if (brackets > 0) open.push(brackets);
    return first === undefined ? [] : [{ start, end: first, text }];
  });
}

/** The blank before a cell of a line. */
type Gap = (line: Line) => { start: number; end: number } | undefined;

const beforeEquals: Gap = ({ equals, brackets, first }) =>
  equals && equals.brackets === brackets && equals.at !== first ? { start: equals.leadEnd, end: equals.at } : undefined;

const beforeComment: Gap = ({ comment, codeEnd }) =>
  comment === undefined ? undefined : { start: codeEnd, end: comment };

function aligned(text: string, gapOf: Gap): string {
  const edits: Edit[] = [];
  let run: { start: number; end: number; width: number }[] = [];
  const close = (): void => {
    const widest = run.reduce((most, { width }) => Math.max(most, width), 0);
    for (const { start, end, width } of run) edits.push({ start, end, text: ' '.repeat(widest - width + 1) });
    run = [];
  };
  for (const line of splitLines(text)) {
    const gap = gapOf(line);
    if (gap) run.push({ ...gap, width: widthOf(text.slice(line.start, gap.start)) });
    else {
      close();
      if (gapOf === beforeEquals && line.equals && line.equals.at !== line.first) {
        edits.push({ start: line.equals.leadEnd, end: line.equals.at, text: ' ' });
      }
    }
  }
  close();
  return edited(text, edits);
}

export function laidOut(text: string): string {
  return aligned(aligned(edited(text, indentation(splitLines(text))), beforeEquals), beforeComment);
}

/** Lays out an edited file only if the original was laid out, so that no line changes for any other reason. */
export const laidOutLike = (original: string, text: string): string =>
  text !== original && laidOut(original) === original ? laidOut(text) : text;
