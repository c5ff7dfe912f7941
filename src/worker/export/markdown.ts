// A comparison as Markdown, for a pull request.
import { diffLines } from 'diff';
import { code, fenced, plain } from '../lib/markdown-text';
import { counted, HIDDEN, someOf } from '../lib/wording';
import type { AttributeChange, ChangeDetail, ChangeEntry, ChangeReport, LookAlike } from '../protocol/compare';

/** GitHub takes 65,536 characters in a comment. These leave room for every section. */
const ROOM = { list: 5000, changes: 28_000 };
const MOST_NAMED = 8;
const MOST_LINES = 40;
const SIGNS = { added: '+', removed: '-', changed: '!' };

interface Changes {
  report: ChangeReport;
  detail(address: string): Promise<ChangeDetail | null>;
  withoutValues(path: string): string;
}

/** A note or a caveat names its files after a colon. */
const withPaths = (text: string, { withoutValues }: Changes): string => text.replace(/(?<=: ).*/s, withoutValues);

/** Of the entries that are no node, only a file has no brackets in its address. */
const titleOf = ({ kind, address }: ChangeEntry, { withoutValues }: Changes): string =>
  code(kind === 'settings' && !/ \(.*\)$/.test(address) ? withoutValues(address) : address);

const names = (addresses: readonly string[]): string =>
  someOf(addresses.slice(0, MOST_NAMED).map(code), addresses.length);

export async function section<Item>(
  title: string,
  items: readonly Item[],
  write: (item: Item) => string | Promise<string>,
  { room = ROOM.list, total = items.length } = {},
): Promise<string[]> {
  const parts: string[] = [];
  let left = room;
  for (const item of items) {
    const part = await write(item);
    left -= part.length + 1;
    if (left < 0) break;
    parts.push(part);
  }
  const rest = total > parts.length ? [`… and ${(total - parts.length).toLocaleString('en')} more.`] : [];
  return total > 0 ? [`### ${title}`, parts.join('\n').trimEnd(), ...rest].filter(Boolean) : [];
}

function attributeLines({ path, change, before, after, isSensitive, note }: AttributeChange): string[] {
  const remark = note ? [`# ${note.replace(/\s+/g, ' ')}`] : [];
  if (isSensitive) return [`${SIGNS[change]} ${path} = ${HIDDEN}`];
  if (before === undefined && after === undefined) return [`! ${path}`, ...remark];
  const [older, newer] = [before, after].map((text) => (text === undefined ? '' : `${path} = ${text}\n`));
  const lines = diffLines(older ?? '', newer ?? '').flatMap(({ added, removed, value }) => {
    const own = value.replace(/\n$/, '').split(/\r\n?|\n/);
    if (added || removed) return own.map((line) => `${added ? '+' : '-'} ${line}`);
    return (own.length > 5 ? [...own.slice(0, 2), '…', ...own.slice(-2)] : own).map((line) => `  ${line}`);
  });
  return [...remark, ...lines];
}

function remarksOn({ movedFrom, alsoAt, contents, note }: ChangeEntry, withOrigin: boolean): string {
  const remarks = [
    withOrigin && movedFrom.length > 0 && `moved from ${names(movedFrom)}`,
    contents > 0 && `with ${counted(contents, 'object')} inside`,
    alsoAt.length > 0 && `also at ${names(alsoAt)}`,
  ].filter(Boolean);
  return (remarks.length > 0 ? ` (${remarks.join('; ')})` : '') + (note ? `. ${plain(note)}` : '');
}

async function changedEntry(entry: ChangeEntry, changes: Changes): Promise<string> {
  const { attributes = [], reaches } = (await changes.detail(entry.address)) ?? {};
  const inCode = attributes.filter(({ isFromVarFile }) => !isFromVarFile);
  const lines = inCode
    .flatMap((each) => attributeLines({ ...each, note: each.note && withPaths(each.note, changes) }))
    .map((line) => (line.length > 200 ? `${line.slice(0, 200)}…` : line));
  const rest = lines.length > MOST_LINES ? [`# … and ${counted(lines.length - MOST_LINES, 'more line')}`] : [];
  const reach = reaches && (reaches.length > 0 ? `Reaches ${names(reaches)}.` : 'Reaches no block.');
  const parts = [
    `**${titleOf(entry, changes)}**${remarksOn(entry, true)}`,
    lines.length > 0 && fenced('diff', [...lines.slice(0, MOST_LINES), ...rest].join('\n')),
    inCode.length < attributes.length && 'Its value in a var file changed.',
    reach,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function lookAlike({
  from,
  to,
  others,
  movedBlock,
  hasKeysFromValues,
  staysDeclared,
  folder,
  note,
}: LookAlike): string {
  const sentences = [
    from === to
      ? `The instances of ${code(from)} get other keys.`
      : `${code(from)} ${staysDeclared ? 'loses an object' : 'is removed'}, and ${names([to, ...others])} ${others.length > 0 ? 'look' : 'looks'} like it.`,
    movedBlock &&
      (hasKeysFromValues
        ? 'The keys come from a var file, so copy the moved blocks from Kerf.'
        : `If nothing is meant to be destroyed, add this to the module in ${code(folder)}.`),
    note && plain(note),
  ];
  const block = movedBlock && !hasKeysFromValues ? `\n\n${fenced('hcl', movedBlock)}` : '';
  return `${sentences.filter(Boolean).join(' ')}${block}\n`;
}

export async function comparisonMarkdown(root: string, changes: Changes): Promise<string> {
  const { report } = changes;
  const { counts, entries, dependencies, ignored, caveats, baselineRoot } = report;
  const only = (wanted: ChangeEntry['change']): ChangeEntry[] => entries.filter(({ change }) => change === wanted);
  const bullet = (entry: ChangeEntry): string => `- ${titleOf(entry, changes)}${remarksOn(entry, true)}`;
  const totals = Object.entries(counts).map(([change, count]) => `**${count.toLocaleString('en')}** ${change}`);
  const nothing = caveats.length > 0 ? 'No change found, but not all could be compared.' : 'No change in meaning.';
  const parts = [
    `## Changes to ${root === '.' ? 'the root module' : code(root)}`,
    (entries.length > 0 ? totals.join(' · ') : nothing) +
      (ignored > 0 ? ` (${counted(ignored, 'ignored change')})` : ''),
    ...(baselineRoot === null ? ['> The baseline does not have this root, so all of it is new.'] : []),
    ...caveats.map((caveat) => `> ${plain(withPaths(caveat, changes))}`),
    ...(await section('New cycles', report.cycles, ({ hops, isPossible }) => {
      const ring = [...hops.slice(0, MOST_LINES), ...hops.slice(0, 1)].map(({ from }) => code(from));
      if (hops.length > MOST_LINES) ring.splice(-1, 0, '…');
      return `- ${ring.join(' → ')}${isPossible ? ' (possible: it runs through a module that Kerf cannot read)' : ''}`;
    })),
    ...(await section('Would be destroyed and recreated', report.lookAlikes, lookAlike)),
    ...(await section('Added', only('added'), bullet)),
    ...(await section('Removed', only('removed'), bullet)),
    ...(await section(
      'Moved',
      only('moved'),
      (entry) => `- ${names(entry.movedFrom)} → ${code(entry.address)}${remarksOn(entry, false)}`,
    )),
    ...(await section('Changed', only('changed'), (entry) => changedEntry(entry, changes), { room: ROOM.changes })),
    ...(await section(
      'Dependencies',
      dependencies.listed,
      ({ from, to, change }) =>
        `- ${code(from)} ${change === 'added' ? 'now depends' : 'no longer depends'} on ${code(to)}`,
      { total: dependencies.added + dependencies.removed },
    )),
  ];
  return `${parts.join('\n\n')}\n`;
}
