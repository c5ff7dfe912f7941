// Ways of cutting nodes into groups, few enough for one screen. A diagram says by what.
import { groupBy } from '../../lib/group-by';
import type { GroupBasis } from '../../protocol/view';
import type { Group, Limits } from '../diagram';

/** More do not fit a laptop's screen at a size that can be read. */
export const SCREENFUL: Limits = { parts: 30, ungrouped: 20 };
/** Of too many parts, the largest fill this share of a level. */
const SHARE_KEPT = 0.87;
/** "Other" may hold this share of the nodes. */
const MOST_GATHERED = 0.45;

export interface Division<Node> {
  parts: Group<Node>[];
  /** The part where another node would belong, if any. */
  partOf(node: Node): Group<Node> | undefined;
}

type KeyOf<Node> = (node: Node) => string;

const naturally = new Intl.Collator('en', { numeric: true }).compare;

export function byKey<Node>(nodes: Node[], basis: GroupBasis, keyOf: KeyOf<Node>): Division<Node> {
  const parts = new Map([...groupBy(nodes, keyOf)].map(([label, held]) => [label, { label, basis, nodes: held }]));
  return {
    parts: [...parts.values()].sort((first, second) => naturally(first.label, second.label)),
    partOf: (node) => parts.get(keyOf(node)),
  };
}

function sharedPrefix(texts: readonly string[]): string {
  let [prefix = ''] = texts;
  for (const text of texts) while (!text.startsWith(prefix)) prefix = prefix.slice(0, -1);
  return prefix;
}

const wholeWords = (prefix: string): string =>
  prefix.slice(0, Math.max(prefix.lastIndexOf('_'), prefix.lastIndexOf('-'), prefix.lastIndexOf('.')) + 1);

/** The words that all texts start with. */
export const sharedWords = (texts: readonly string[]): string => wholeWords(sharedPrefix(texts));

/** By the first word in which the texts differ. */
export function byPrefix<Node>(nodes: Node[], basis: 'files' | 'name', textOf: KeyOf<Node>): Division<Node> {
  const skipped = sharedWords(nodes.map(textOf)).length;
  const separator = /[-_.]/g;
  const partition = byKey(nodes, basis, (node) => {
    const text = textOf(node);
    separator.lastIndex = skipped + 1;
    return text.slice(0, separator.exec(text)?.index);
  });
  for (const part of partition.parts) {
    const texts = part.nodes.map(textOf);
    const shared = sharedPrefix(texts);
    if (texts.every((text) => text === shared)) {
      part.label = shared;
      if (basis === 'files') part.basis = 'file';
    } else {
      const words = wholeWords(shared);
      part.label = `${words.length > part.label.length ? words : part.label}*`;
    }
  }
  return partition;
}

function merge<Node>(
  { partOf }: Division<Node>,
  runs: Group<Node>[][],
  basis: GroupBasis,
  labelOf: (run: Group<Node>[]) => string,
): Division<Node> {
  const merged = new Map<Group<Node> | undefined, Group<Node>>();
  const parts = runs.map((run) => {
    const whole: Group<Node> = (run.length === 1 && run[0]) || {
      label: labelOf(run),
      basis,
      nodes: run.flatMap(({ nodes }) => nodes),
    };
    for (const part of run) merged.set(part, whole);
    return whole;
  });
  return { parts, partOf: (node) => merged.get(partOf(node)) };
}

export function inRanges<Node>(partition: Division<Node>, { ungrouped }: Limits): Division<Node> {
  const { parts } = partition;
  const count = Math.min(ungrouped, Math.max(2, Math.ceil(parts.length / ungrouped)));
  const length = Math.ceil(parts.length / count);
  const runs = Array.from({ length: Math.ceil(parts.length / length) }, (_, at) =>
    parts.slice(at * length, (at + 1) * length),
  );
  const bare = (part: Group<Node> | undefined): string => part?.label.replace(/[-_.]?\*$|\.tf$/, '') ?? '';
  return merge(partition, runs, 'range', (run) => `${bare(run[0])} … ${bare(run.at(-1))}`);
}

const sizeOf = (parts: Group<unknown>[]): number => parts.reduce((sum, { nodes }) => sum + nodes.length, 0);

/** Keeps the large parts and gathers the rest; or, where none stands out, cuts alphabetical ranges. */
export function limited<Node>(partition: Division<Node>, noun: string, limits: Limits): Division<Node> {
  const { parts } = partition;
  if (parts.length <= limits.parts) return partition;
  const small = parts
    .toSorted((first, second) => second.nodes.length - first.nodes.length)
    .slice(Math.floor(limits.parts * SHARE_KEPT));
  if (sizeOf(small) > sizeOf(parts) * MOST_GATHERED) return inRanges(partition, limits);
  const gathered = new Set(small);
  const runs = parts.filter((part) => !gathered.has(part)).map((part) => [part]);
  return merge(partition, [...runs, small], 'other', () => `Other ${noun}`);
}

/** Only where most nodes find company: one group for each name would be no grouping. */
export function gathering<Node>(partition: Division<Node>, noun: string, limits: Limits): Division<Node> | undefined {
  const shared = partition.parts.filter(({ nodes }) => nodes.length > 1);
  return sizeOf(shared) * 2 >= sizeOf(partition.parts) ? limited(partition, noun, limits) : undefined;
}
