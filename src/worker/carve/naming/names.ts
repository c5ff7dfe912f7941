// What an owner would call a group of blocks: the start of a file name or block name that sets it apart from the rest.

import { type Graph, type GraphNode, isBlock } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { FILLER, kindOf, QUALIFIER } from '../../purpose/words';
import { headOf } from '../model/companions';
import { inSourceOrder, perGraph } from '../model/objects';
import { type Name, namesByTopic } from './topics';
import { labelOf, stemOf } from './traits';

const LONGEST_PREFIX = 3;
/** A name must fit better than this, where 1 is all of the group and nothing else. */
const LEAST_FIT = 0.5;
/** No one block speaks for several, so there a name that fits less well is still better than none. */
const LEAST_FIT_OF_SEVERAL = 0.2;

/** More blocks than this are never named after one of them. */
const MOST_NAMED_AFTER_ONE = 3;
/** Up to there, only a topic that fits them all makes a better name. */
const MERIT_OF_FEW = 0.75;

/** How surely a shared file name, or a shared label, makes blocks one thing. */
export const FILE_TRUST = 1;
export const LABEL_TRUST = 0.8;

/** `a_b-c` gives `a`, `a_b` and itself. */
function prefixesOf(name: string): string[] {
  const ends = [...name.matchAll(/(?<=[^_.-])[_.-]/g)].slice(0, LONGEST_PREFIX).map(({ index }) => index);
  return [...ends.map((end) => name.slice(0, end)), name];
}

/** Longest prefix first, so that of two prefixes with the same blocks the fuller name is kept. */
export function byPrefix(blocks: readonly GraphNode[], nameOf: (block: GraphNode) => string): [string, GraphNode[]][] {
  const entries = blocks.flatMap((block) => prefixesOf(nameOf(block)).map((prefix) => ({ prefix, block })));
  return [...groupBy(entries, ({ prefix }) => prefix)]
    .filter(([prefix]) => !FILLER.test(prefix))
    .sort(([first], [second]) => second.length - first.length)
    .map(([prefix, group]) => [prefix, group.map(({ block }) => block)]);
}

const tiesOf = ({ topReads, topReadBy }: GraphNode): number =>
  topReadBy.length + topReads.filter(({ to }) => isBlock(to.top)).length;

/** The block with the most ties to others. There must be one. */
export const centreOf = (blocks: readonly GraphNode[]): GraphNode =>
  blocks.reduce((best, other) => (tiesOf(other) > tiesOf(best) ? other : best));

/** Where names come from, with the blocks that have each prefix. */
const sources = perGraph(({ blocks }) =>
  [
    { read: stemOf, trust: FILE_TRUST },
    { read: labelOf, trust: LABEL_TRUST },
  ].map((source) => ({ ...source, everyone: new Map(byPrefix(blocks.map(headOf), source.read)) })),
);

function describe(block: GraphNode): string {
  const [label, kind] = [labelOf(block), kindOf(block)];
  if (FILLER.test(label) || kind.split(/[_-]/).includes(label)) return kind;
  const saysEnough = block.kind === 'module' || /^(null|terraform)_/.test(kind) || /[_-]/.test(label);
  return saysEnough && !QUALIFIER.test(label) ? label : `${label}_${kind}`;
}

function nameOfFew(graph: Graph, heads: readonly GraphNode[]): Name {
  const isOne = new Set(heads).size === 1;
  let best = { name: '', fit: isOne ? LEAST_FIT : LEAST_FIT_OF_SEVERAL };
  for (const { read, trust, everyone } of sources(graph)) {
    for (const [name, named] of byPrefix(heads, read)) {
      const fit = (trust * named.length) / (heads.length + (everyone.get(name)?.length ?? 0) - named.length);
      const isKind = read === labelOf && named.every((block) => block.declaration.type.split('_').includes(name));
      if (fit > best.fit && !QUALIFIER.test(name) && !isKind) best = { name, fit };
    }
  }
  // Files are often numbered to keep them in order.
  const text = best.name.replace(/^\d+[_.-]+/, '') || describe(centreOf(heads));
  return { text, merit: isOne ? 1 : Math.max(best.fit, MERIT_OF_FEW) };
}

/** The best first. There may be none. */
export function namesOf(graph: Graph, members: ReadonlySet<GraphNode>): Name[] {
  const all = inSourceOrder(members);
  // A companion goes by the names of the block that heads its family.
  const heads = all.map(headOf).filter((head) => members.has(head));
  const families = new Set(all.map(headOf)).size;
  if (families === 0 || families > MOST_NAMED_AFTER_ONE) return namesByTopic(graph, all);
  const own = heads.length > 0 ? nameOfFew(graph, heads) : { text: describe(centreOf(all)), merit: 1 };
  return [own, ...namesByTopic(graph, all)].filter(({ text }) => text).sort((a, b) => b.merit - a.merit);
}

/** Empty if nothing names them. */
export const nameOf = (graph: Graph, members: ReadonlySet<GraphNode>): string => namesOf(graph, members)[0]?.text ?? '';
