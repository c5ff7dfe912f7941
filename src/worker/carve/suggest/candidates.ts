// Groups of blocks that people would think of as one thing. Each block is in a bounded number of them.

import { closureOf } from '../../graph/closure';
import type { Graph, GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { counted } from '../../lib/wording';
import { parentOf, withCompanions } from '../model/companions';
import { fileNameOf } from '../model/objects';
import { byPrefix, centreOf, FILE_TRUST, LABEL_TRUST } from '../naming/names';
import { labelOf, stemOf } from '../naming/traits';
import { blocksAmong, tiesAmong } from '../repair/ties';

export interface Candidate {
  /** What they have in common, as the start of a sentence. */
  bond: string;
  /** How surely that makes them one thing, up to 1. */
  trust: number;
  members: Set<GraphNode>;
}

/** A node that this many others are tied to holds unrelated things together. */
const HUB_TIES = 6;

function byFile(graph: Graph): Candidate[] {
  return byPrefix(graph.blocks, stemOf).map(([name, blocks]) => {
    const [first, ...more] = new Set(blocks.map(fileNameOf));
    const bond = more.length > 0 ? `The ${more.length + 1} files ${name}*` : `The file ${first}`;
    const members = withCompanions(blocks);
    const elsewhere = members.size - blocks.length;
    return {
      bond: elsewhere > 0 ? `${bond} and ${counted(elsewhere, 'companion')}` : bond,
      trust: FILE_TRUST,
      members,
    };
  });
}

function byName(graph: Graph): Candidate[] {
  const parents = graph.blocks.filter((block) => !parentOf(block));
  return byPrefix(parents, labelOf).map(([name, blocks]) => {
    const [only, another] = blocks;
    const isExact = blocks.every(({ declaration }) => declaration.name === name);
    const bond = only && !another ? `The block ${only.address}` : `The blocks named ${name}${isExact ? '' : '*'}`;
    return { bond, trust: LABEL_TRUST, members: withCompanions(blocks) };
  });
}

/** For roots whose names say little: what hangs together once the things that everyone uses are set aside. */
function byStructure(graph: Graph): Candidate[] {
  const { dependencies, dependents } = tiesAmong();
  const isShared = (node: GraphNode): boolean => new Set(dependents(node)).size >= HUB_TIES;
  const carriers = closureOf(graph.blocks, dependents);
  const joining = new Set([...carriers].filter((node) => node.kind !== 'output' && !isShared(node)));
  const neighbours = (node: GraphNode): GraphNode[] =>
    [...dependencies(node), ...dependents(node)].filter((other) => joining.delete(other));
  return graph.blocks.flatMap((block) => {
    if (!joining.delete(block)) return [];
    const blocks = [...blocksAmong(closureOf([block], neighbours))];
    const bond = `The blocks around ${centreOf(blocks).address}`;
    return [{ bond, trust: 0.5, members: withCompanions(blocks) }];
  });
}

/** Without repeats: of two groups with the same blocks, the more trusted stays. */
export function candidatesOf(graph: Graph): Candidate[] {
  const all = [...byFile(graph), ...byName(graph), ...byStructure(graph)];
  const keyOf = ({ members }: Candidate): string =>
    Uint32Array.from(members, ({ id }) => id)
      .sort()
      .join();
  return [...groupBy(all, keyOf).values()].flatMap((same) => same.slice(0, 1));
}
