// From patterns, which is how a carve is written down, to its blocks and back.

import { type PatternReport, parsePattern, rootBlockOf, selectByPatterns } from '../../address/pattern';
import { AddressError } from '../../address/scan';
import { addressOfNode, type Graph, type GraphNode, isBlock } from '../../graph/model';
import { parentOf, withCompanions } from './companions';

export interface Carve {
  /** In source order, companions included. */
  members: ReadonlySet<GraphNode>;
  /** The members that no pattern names. */
  companions: ReadonlySet<GraphNode>;
  /** The blocks that a `!` pattern keeps out. */
  excluded: ReadonlySet<GraphNode>;
  reports: PatternReport[];
}

export const inSourceOrder = (nodes: Iterable<GraphNode>): GraphNode[] =>
  [...nodes].sort((first, second) => first.id - second.id);

/** The address of the one block that a pattern can touch. Undefined if it may touch many, or is no pattern. */
function soleTarget(text: string): string | undefined {
  const pattern = parsePattern(text);
  if (pattern instanceof AddressError) return undefined;
  const address = rootBlockOf(pattern.address);
  return address === '' || address.includes('*') ? undefined : address;
}

/** Exact addresses are looked up, so that a click does not cost a pass over the root. */
function candidatesFor(graph: Graph, patterns: readonly string[]): readonly GraphNode[] {
  const named = new Set<GraphNode>();
  for (const text of patterns) {
    const address = soleTarget(text);
    if (address === undefined) return graph.blocks;
    const node = graph.byAddress.get(address);
    if (node && isBlock(node)) named.add(node);
  }
  return inSourceOrder(named);
}

/** The blocks that patterns name, with their companions unless those are excluded with `!`. */
export function resolveCarve(graph: Graph, patterns: readonly string[]): Carve {
  const selection = selectByPatterns(patterns, candidatesFor(graph, patterns), addressOfNode);
  const named = new Set(selection.included);
  const excluded = new Set(selection.excluded);
  const members = inSourceOrder(withCompanions(named, (companion) => !excluded.has(companion)));
  return {
    members: new Set(members),
    companions: new Set(members.filter((member) => !named.has(member))),
    excluded,
    reports: selection.reports,
  };
}

/** Patterns that give exactly `members`. Companions are left to follow their parents. */
export function patternsFor(members: ReadonlySet<GraphNode>): string[] {
  const followsMember = (block: GraphNode): boolean => {
    const parent = parentOf(block);
    return parent !== undefined && members.has(parent);
  };
  return inSourceOrder(withCompanions(members)).flatMap((block) => {
    if (members.has(block)) return followsMember(block) ? [] : [block.address];
    return followsMember(block) ? [`!${block.address}`] : [];
  });
}

/** Puts blocks in or takes them out, with their companions. Patterns about other blocks stay as they were typed. */
export function editPatterns(
  graph: Graph,
  patterns: readonly string[],
  blocks: readonly GraphNode[],
  include: boolean,
): string[] {
  const edited = new Set(blocks);
  const addresses = new Set(blocks.map(({ address }) => address));
  const others = patterns.filter((text) => !addresses.has(soleTarget(text) ?? ''));
  const { members, companions, excluded } = resolveCarve(graph, others);
  const followsEdit = (block: GraphNode): boolean => {
    const parent = parentOf(block);
    return parent !== undefined && edited.has(parent) && (include ? !excluded.has(block) : companions.has(block));
  };
  const changes = [...edited].filter((block) => members.has(block) !== include && !followsEdit(block));
  const result = [...others, ...changes.map(({ address }) => (include ? address : `!${address}`))];
  return include || result.some((text) => !text.startsWith('!')) ? result : [];
}
