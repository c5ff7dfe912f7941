// Groups of blocks that people would think of as one thing. Each block is in a bounded number of them.

import { basename } from 'pathe';
import { closureOf } from '../../graph/closure';
import { type Graph, type GraphNode, isBlock } from '../../graph/model';
import { groupBy } from '../../protocol/group-by';
import { counted } from '../../protocol/wording';
import { parentOf, withCompanions } from '../preview/companions';
import { blocksAmong, tiesOf } from '../repair/ties';

export interface Candidate {
  name: string;
  /** What they have in common, as the start of a sentence. */
  bond: string;
  /** How surely that makes them one thing, up to 1. */
  trust: number;
  members: Set<GraphNode>;
}

const LONGEST_PREFIX = 3;
/** Words that say nothing of what a block is for. */
const FILLERS = new Set([
  'main',
  'this',
  'default',
  'resources',
  'module',
  'modules',
  'allow',
  'ingress',
  'egress',
  'aws',
  'my',
]);
/** A node that this many others are tied to holds unrelated things together. */
const HUB_TIES = 6;

const fileOf = ({ declaration }: GraphNode): string => basename(declaration.definition.file.path);
const stemOf = (block: GraphNode): string => fileOf(block).replace(/\.(tf|tofu)(\.json)?$/, '');

/** `a_b-c` gives `a`, `a_b` and itself. */
function prefixesOf(name: string): string[] {
  const ends = [...name.matchAll(/(?<=[^_.-])[_.-]/g)].slice(0, LONGEST_PREFIX).map(({ index }) => index);
  return [...ends.map((end) => name.slice(0, end)), name];
}

/** Longest prefix first, so that of two prefixes with the same blocks the fuller name is kept. */
function byPrefix(blocks: readonly GraphNode[], nameOf: (block: GraphNode) => string): [string, GraphNode[]][] {
  const entries = blocks.flatMap((block) => prefixesOf(nameOf(block)).map((prefix) => ({ prefix, block })));
  return [...groupBy(entries, ({ prefix }) => prefix)]
    .filter(([prefix]) => !FILLERS.has(prefix))
    .sort(([first], [second]) => second.length - first.length)
    .map(([prefix, group]) => [prefix, group.map(({ block }) => block)]);
}

function byFile(graph: Graph): Candidate[] {
  return byPrefix(graph.blocks, stemOf).map(([name, blocks]) => {
    const [first, ...more] = new Set(blocks.map(fileOf));
    const bond = more.length > 0 ? `The ${more.length + 1} files ${name}*` : `The file ${first}`;
    const members = withCompanions(blocks);
    const elsewhere = members.size - blocks.length;
    return { name, bond: elsewhere > 0 ? `${bond} and ${counted(elsewhere, 'companion')}` : bond, trust: 1, members };
  });
}

function byName(graph: Graph): Candidate[] {
  const parents = graph.blocks.filter((block) => !parentOf(block));
  return byPrefix(parents, ({ declaration }) => declaration.name).map(([name, blocks]) => {
    const [only, another] = blocks;
    const isExact = blocks.every(({ declaration }) => declaration.name === name);
    const bond = only && !another ? `The block ${only.address}` : `The blocks named ${name}${isExact ? '' : '*'}`;
    return { name, bond, trust: 0.8, members: withCompanions(blocks) };
  });
}

/** For roots whose names say little: what hangs together once the things that everyone uses are set aside. */
function byStructure(graph: Graph): Candidate[] {
  const { dependencies, dependents } = tiesOf(graph);
  const isShared = (node: GraphNode): boolean => new Set(dependents(node)).size >= HUB_TIES;
  const carriers = closureOf(graph.blocks, dependents);
  const joining = new Set([...carriers].filter((node) => node.kind !== 'output' && !isShared(node)));
  const neighbours = (node: GraphNode): GraphNode[] =>
    [...dependencies(node), ...dependents(node)].filter((other) => joining.delete(other));
  return graph.blocks.flatMap((block) => {
    if (!joining.delete(block)) return [];
    const blocks = [...blocksAmong(closureOf([block], neighbours))];
    const centre = blocks.reduce((best, other) => (tiesAmong(other) > tiesAmong(best) ? other : best));
    const { name, type } = centre.declaration;
    const bond = `What hangs together with ${centre.address}`;
    return [{ name: FILLERS.has(name) ? type || name : name, bond, trust: 0.5, members: withCompanions(blocks) }];
  });
}

const tiesAmong = ({ topReads, topReadBy }: GraphNode): number =>
  topReadBy.length + topReads.filter(({ to }) => isBlock(to.top)).length;

/** Without repeats: of two groups with the same blocks, the more trusted stays. */
export function candidatesOf(graph: Graph): Candidate[] {
  const all = [...byFile(graph), ...byName(graph), ...byStructure(graph)];
  const keyOf = ({ members }: Candidate): string =>
    Uint32Array.from(members, ({ id }) => id)
      .sort()
      .join();
  return [...groupBy(all, keyOf).values()].flatMap((same) => same.slice(0, 1));
}
