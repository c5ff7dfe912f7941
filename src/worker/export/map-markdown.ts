// The comparisons of all roots that changed, as one comment for a pull request.
import { code, plain } from '../lib/markdown-text';
import { counted, someOf } from '../lib/wording';
import type { Affected } from '../protocol/affected';
import { comparisonMarkdown } from './markdown';

/** GitHub takes 65,536 characters in a comment. */
const ROOM = { all: 65_000, others: 6000 };

const MOST_NAMED = 3;

/** A root's comparison, or why there is none. */
export type RootChanges = Parameters<typeof comparisonMarkdown>[1] | string | undefined;

function othersSection(lines: readonly string[], room: number): string {
  let left = room - 100;
  const shown = lines.filter((line) => {
    left -= line.length + 1;
    return left >= 0;
  });
  const rest = shown.length < lines.length ? `\n… and ${counted(lines.length - shown.length, 'more root')}.\n` : '';
  return `## Other roots to plan\n\n${shown.join('\n')}\n${rest}`;
}

export async function mapMarkdown(
  { roots, removed, reachOutside }: Affected,
  changesOf: (folder: string) => Promise<RootChanges>,
): Promise<string> {
  const sections: string[] = [];
  const others: string[] = [];
  let left = ROOM.all - ROOM.others;
  let isFull = false;
  const all = [...removed.map(({ folder }) => ({ folder, change: 'removed', reasons: [] })), ...roots];
  for (const { folder, change, reasons } of all) {
    const mention = (...sentences: (string | undefined)[]): void =>
      void others.push(`- ${code(folder)}: ${plain(sentences.filter(Boolean).join(' '))}`);
    const why = reasons[0]?.text ?? 'It is gone, so it cannot be planned.';
    const changes = change === 'affected' || isFull ? undefined : await changesOf(folder);
    if (typeof changes === 'string') mention(why, `It is not compared: ${changes}.`);
    else if (!changes) mention(why, change === 'affected' ? '' : 'Its changes do not fit here.');
    else if (change === 'changed' && changes.report.entries.length + changes.report.caveats.length === 0)
      mention(why, 'No change in meaning.');
    else {
      const text = await comparisonMarkdown(folder, changes);
      isFull = sections.length > 0 && text.length > left;
      if (isFull) mention(why, 'Its changes do not fit here.');
      else {
        sections.push(text);
        left -= text.length + 1;
      }
    }
  }
  if (sections.length === 0)
    sections.push(`## Changes\n\n${others.length > 0 ? 'No change in meaning was found.' : 'No root changed.'}\n`);
  if (reachOutside.length > 0) {
    const named = someOf(reachOutside.slice(0, MOST_NAMED).map(code), reachOutside.length);
    const caveat = `> Files outside this folder are not compared, and are used by ${named}.\n`;
    sections.push(caveat);
    left -= caveat.length;
  }
  return [...sections, ...(others.length > 0 ? [othersSection(others, left + ROOM.others)] : [])].join('\n');
}
