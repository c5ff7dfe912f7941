// The options that say which blocks go where: patterns, a proposal, or an export from the page.
import { splitPatterns } from '../../src/worker/address/pattern';
import { didYouMean } from '../../src/worker/config/did-you-mean';
import { someOf } from '../../src/worker/lib/wording';
import type { RootRequest } from '../../src/worker/protocol/api';
import type { PatternProblem } from '../../src/worker/protocol/carve';
import type { DroppedFile } from '../../src/worker/protocol/facts';
import type { PartRequest, SplitRequest } from '../../src/worker/protocol/parts';
import type { Options, Values } from './command';
import { UsageError } from './errors';
import { givenFile } from './inputs';
import { findRoot, namedRoot, type OpenedFolder } from './opened-folder';
import { printProblem } from './terminal';

export const PART_OPTIONS = {
  carve: {
    value: '[NAME=]PATTERN',
    multiple: true,
    help: "Puts blocks into the part NAME, by address ('aws_s3_*.*') or by file ('dns_*.tf'). '!PATTERN' leaves them out.",
  },
  propose: { help: 'Lets Kerf propose the parts. Those of --carve or --from stay as they are.' },
  roots: { value: 'N', help: 'How many roots the proposal should have, the old one included.' },
  from: { value: 'FILE', help: 'Takes the parts, and the root, from a JSON export.' },
  mode: {
    value: '[NAME=]split|release',
    multiple: true,
    help: 'With release, the old root stops managing a part, and no new root is made.',
  },
  'new-root': { value: '[NAME=]PATH', multiple: true, help: "The folder of a part's new root, as a path from FOLDER." },
  answer: {
    value: '[NAME:]ID=VALUE',
    multiple: true,
    help: 'Answers a question of the review, such as a state key. `kerf split --dry-run` lists them.',
  },
} as const satisfies Options;

type PartValues = Values<typeof PART_OPTIONS>;

const NAMED_BLOCKS = 12;
/** A pattern has `=` only inside the brackets of a key. */
const NAMED = /^([^=[]*)=(.*)$/s;

function splitName(text: string): [name: string, value: string] {
  const [, name = '', value = text] = NAMED.exec(text) ?? [];
  return [name.trim(), value];
}

export const asksForParts = ({ carve, propose, from }: PartValues): boolean =>
  carve.length > 0 || propose || from !== undefined;

/** Checks what can be checked before the folder is read, and gives the file of `--from`. */
export async function readPartOptions(values: PartValues): Promise<DroppedFile | undefined> {
  const { carve, from, roots, propose } = values;
  if (from && carve.length > 0) throw new UsageError('give either --carve or --from.');
  if (roots && !propose) throw new UsageError('--roots goes with --propose.');
  if (roots && !(/^\d+$/.test(roots) && Number(roots) > 1)) throw new UsageError('--roots takes a number from 2 up.');
  const choice = (['mode', 'new-root', 'answer'] as const).find((name) => values[name].length > 0);
  if (choice && !asksForParts(values)) throw new UsageError(`--${choice} goes with --carve, --propose or --from.`);
  return from ? givenFile(from) : undefined;
}

/** That of `--root`, or else that of the export. Undefined if neither names one. */
export async function wantedRoot(
  opened: OpenedFolder,
  typed: string | undefined,
  exported: DroppedFile | undefined,
): Promise<string | undefined> {
  if (typed) return namedRoot(opened, typed);
  const root = exported && (await opened.api.exportedRoot({ project: opened.id }, exported.content));
  if (!root) return undefined;
  const found = findRoot(opened, root);
  if (found) return found;
  throw new UsageError(`${exported.name} is of the root ${root}, which ${opened.folder} lacks. Name one with --root.`);
}

function typedParts(carve: readonly string[]): PartRequest[] {
  const byName = new Map<string, string[]>();
  for (const [name, text] of carve.map(splitName)) {
    const patterns = splitPatterns(text);
    if (patterns.length === 0) throw new UsageError(`--carve needs a pattern${name && ` for ${name}`}.`);
    byName.set(name, [...(byName.get(name) ?? []), ...patterns]);
  }
  return [...byName].map(([name, patterns]) => ({ name: name || undefined, patterns }));
}

async function restoredParts({ api }: OpenedFolder, request: RootRequest, file: DroppedFile): Promise<PartRequest[]> {
  const restored = await api.restoreSplit(request, file.content);
  if (!restored) throw new Error(`${file.name} is not a JSON export of a root. Make one with Export JSON on the page.`);
  if (restored.failure !== undefined) throw new Error(`${file.name}: ${restored.failure}`);
  const { parts, blocks, moved, gone } = restored;
  const some = (texts: string[]): string => someOf(texts.slice(0, NAMED_BLOCKS), texts.length);
  if (blocks === 0) throw new Error(`no block of the parts in ${file.name} is in this root: ${some(gone)}.`);
  if (moved.length > 0)
    printProblem(`moved since the export: ${some(moved.map(({ from, to }) => `${from} is now ${to}`))}.`);
  if (gone.length > 0) printProblem(`in the export, but no longer in this root: ${some(gone)}.`);
  return parts;
}

async function proposedParts(
  { api }: OpenedFolder,
  request: RootRequest,
  pinned: PartRequest[],
  roots: string | undefined,
): Promise<PartRequest[]> {
  const proposal = await api.proposeSplit(request, { pinned, roots: roots ? Number(roots) : undefined });
  if (proposal.failure !== undefined) throw new Error(proposal.failure);
  return proposal.parts.map(({ name, patterns }, index) => ({ ...pinned[index], name, patterns }));
}

/** A single part needs no name. */
function partNamed(parts: PartRequest[], name: string, option: string): PartRequest {
  const names = parts.map((part) => part.name ?? '');
  const part = name === '' && parts.length === 1 ? parts[0] : parts[names.indexOf(name)];
  if (part) return part;
  const known = names.filter(Boolean);
  const offer = didYouMean(name, known) || (known.length > 0 ? ` The parts are ${known.join(', ')}.` : '');
  throw new UsageError(`--${option} ${name ? `names "${name}", which is no part` : "needs a part's name"}.${offer}`);
}

function choose(parts: PartRequest[], values: PartValues, isWanted: (name: string) => boolean): void {
  for (const [name, mode] of values.mode.map(splitName)) {
    if (mode !== 'split' && mode !== 'release') throw new UsageError(`--mode takes split or release, not "${mode}".`);
    if (isWanted(name)) partNamed(parts, name, 'mode').mode = mode;
  }
  for (const [name, folder] of values['new-root'].map(splitName)) {
    if (isWanted(name)) partNamed(parts, name, 'new-root').folder = folder;
  }
}

/** Without a part's name, an answer is for each that is asked that question, and for the old root. */
async function withAnswers(
  { api }: OpenedFolder,
  request: RootRequest,
  parts: PartRequest[],
  texts: readonly string[],
): Promise<SplitRequest> {
  const given = texts.map((text) => {
    const [, name, id, value = ''] = /^(?:([^=]*):)?([^=]+)=(.*)$/s.exec(text) ?? [];
    if (!id) throw new UsageError('--answer takes ID=VALUE, or NAME:ID=VALUE for one of several parts.');
    if (id === 'folder') throw new UsageError("give a new root's folder with --new-root.");
    return { part: name === undefined ? undefined : parts.indexOf(partNamed(parts, name, 'answer')), id, value };
  });
  const answersOf = (key: number | 'rest'): Record<string, string> =>
    Object.fromEntries(given.filter(({ part = key }) => part === key).map(({ id, value }) => [id, value]));
  const split = { parts: parts.map((part, key) => ({ ...part, answers: answersOf(key) })), answers: answersOf('rest') };
  const preview = given.length > 0 ? await api.previewSplit(request, split, true) : undefined;
  // A blocked split asks nothing.
  for (const { part, id, value } of preview?.verdict === 'ready' ? given : []) {
    const asked = preview?.questions.filter((each) => each.part === (part ?? each.part)) ?? [];
    const question = asked.find((each) => each.id === id);
    const ids = asked.map((each) => each.id);
    if (!question) throw new UsageError(`this split has no question "${id}".${didYouMean(id, ids)}`);
    // Any other text, such as "no", would count as a tick.
    if (question.kind === 'tick' && value !== 'yes' && value !== '') {
      throw new UsageError(`the answer to ${id} is "yes", or else leave it out.`);
    }
  }
  return split;
}

/** The page lists these beside the part. `onUnmatched` gets each pattern that names nothing. */
async function checkPatterns(
  { api }: OpenedFolder,
  request: RootRequest,
  parts: PartRequest[],
  onUnmatched: (message: string) => void,
): Promise<void> {
  const preview = await api.previewSplit(request, { parts }, false);
  const problems: PatternProblem[] = preview.parts.flatMap((part) => part.problems.items);
  for (const { kind, pattern, message } of problems) {
    const text = `--carve ${pattern}: ${message}`;
    if (kind === 'invalid') throw new UsageError(text);
    (kind === 'unmatched' ? onUnmatched : printProblem)(text);
  }
}

export async function splitRequest(
  opened: OpenedFolder,
  request: RootRequest,
  values: PartValues,
  exported: DroppedFile | undefined,
  onUnmatched: (message: string) => void,
): Promise<SplitRequest> {
  let parts = exported ? await restoredParts(opened, request, exported) : typedParts(values.carve);
  if (values.carve.length > 0) await checkPatterns(opened, request, parts, onUnmatched);
  if (values.propose) {
    // The proposal must know what is chosen for the parts that stay.
    choose(parts, values, (wanted) => parts.some(({ name = '' }) => name === wanted));
    const pinned = parts.map(({ name = '' }) => name);
    parts = await proposedParts(opened, request, parts, values.roots);
    choose(parts, values, (name) => !pinned.includes(name));
  } else choose(parts, values, () => true);
  return withAnswers(opened, request, parts, values.answer);
}
