// What the page's carve panel and review say, as lines of text with the options that act on them.
import { shellWord } from '../../src/worker/carve/handover/runbook/markdown';
import { FOLDER_QUESTION } from '../../src/worker/carve/model/form';
import { counted, HIDDEN, someOf } from '../../src/worker/lib/wording';
import type { ReadyReview } from '../../src/worker/protocol/bundle';
import type { Hop } from '../../src/worker/protocol/diagnostic';
import type { PartRequest, SplitPreview, SplitRepair } from '../../src/worker/protocol/parts';
import type { Finding, PartKey, Question } from '../../src/worker/protocol/split';
import { type OpenedFolder, shownPath, shownPlace } from '../cli/opened-folder';
import { sentencesOf } from '../cli/terminal';

const NAMED_BLOCKS = 6;
const MOST_HOPS = 12;

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const named = (name: string | undefined, sign: string, value: string): string => (name ? name + sign + value : value);

function findingLines(opened: OpenedFolder, finding: Finding): string[] {
  const { place, hops = finding.list ?? [] } = finding;
  const hopLine = (hop: Hop): string => `${shownPlace(opened, hop.place)}: ${hop.from} reads ${hop.to} (${hop.via})`;
  return [
    `${place && hops.length === 0 ? `${shownPlace(opened, place)}: ` : ''}${sentencesOf(finding)}`,
    ...indented(hops.slice(0, MOST_HOPS).map(hopLine)),
    ...indented(hops.length > MOST_HOPS ? [`and ${counted(hops.length - MOST_HOPS, 'other')}`] : []),
  ];
}

const optionsOf = (parts: PartRequest[]): string =>
  parts
    .filter(({ patterns }) => patterns.length > 0)
    .flatMap(({ name, patterns, mode }) => [
      `--carve ${shellWord(named(name, '=', patterns.join(' ')))}`,
      ...(mode === 'release' ? [`--mode ${shellWord(named(name, '=', mode))}`] : []),
    ])
    .join(' ');

function repairLines({ methods, moves, parts, remaining }: SplitRepair, preview: SplitPreview): string[] {
  const nameOf = (key: PartKey): string => (key === 'rest' ? 'the old root' : (preview.parts[key]?.name ?? ''));
  const changes = moves.map(
    ({ from, to, blocks }) =>
      `move ${someOf(blocks.items.slice(0, NAMED_BLOCKS), blocks.total)} from ${nameOf(from)} to ${nameOf(to)}`,
  );
  if (methods.includes('split')) changes.push('give the part a root of its own, and do not release it');
  const outcome = remaining ? `Still blocked then: ${remaining}.` : 'Then it is ready.';
  return [`Repair: ${changes.join('; ')}. ${outcome}`, `  ${optionsOf(parts)}`];
}

export const blockerLines = (
  opened: OpenedFolder,
  blockers: Finding[],
  repairs: SplitRepair[],
  preview: SplitPreview,
): string[] =>
  blockers.flatMap((blocker, index) => [
    '',
    ...findingLines(opened, blocker),
    ...indented(repairs.filter((each) => each.blocker === index).flatMap((each) => repairLines(each, preview))),
  ]);

/** Each as the option that answers it, with the answer in force. */
export function questionLines(questions: Question[], parts: PartRequest[]): string[] {
  return questions.flatMap(({ id, part, group, label, help, kind, value, problem, isSecret }) => {
    const name = part === 'rest' || parts.length === 1 ? undefined : parts[part]?.name;
    const shown = isSecret ? HIDDEN : value.trim();
    const option =
      id === FOLDER_QUESTION
        ? `--new-root ${shellWord(named(name, '=', shown))}`
        : `--answer ${shellWord(named(name, ':', `${id}=${shown}`))}`;
    const about = `${group}: ${label}. ${kind === 'tick' ? 'Answer yes if a plan shows it as (sensitive value).' : help}`;
    return ['', ...option.split(/\r?\n/), ...indented([about, ...(problem ? [`Not answered: ${problem}`] : [])])];
  });
}

export function warningLines(opened: OpenedFolder, { warnings, notes, checks }: ReadyReview): string[] {
  const unfinished = checks.filter(({ status }) => status === 'unverified');
  return [
    ...[...warnings, ...notes].flatMap((finding) => findingLines(opened, finding)),
    ...unfinished.map(({ name, detail }) => sentencesOf({ summary: `Not checked: ${name}`, detail })),
  ];
}

export function rootLines(opened: OpenedFolder, { order, oldRoot, newRoots, released }: ReadyReview): string[] {
  const roots = [oldRoot, ...newRoots].sort((one, other) => order.indexOf(one.folder) - order.indexOf(other.folder));
  const width = Math.max(...roots.map(({ folder }) => shownPath(opened, folder).length));
  return [
    'The roots, in the order of applies:',
    ...indented(
      roots.map((root) => {
        const what = `${root === oldRoot ? 'old' : 'new'}, ${counted(root.blocks.length, 'block')}`;
        return `${shownPath(opened, root.folder).padEnd(width)}  ${what}, ${root.backend.description}`;
      }),
    ),
    ...released.map(({ name, blocks }) => `Released: ${name}, ${counted(blocks.length, 'block')}`),
  ];
}
