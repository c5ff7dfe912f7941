// The fewest additions and removals that make a carve one-way.
import { type Graph, type GraphNode, isBlock } from '../../graph/model';
import { nearestClosure } from './min-cut';
import { blocksAmong, closureOf, type Next, tiesOf } from './ties';

type Blocks = ReadonlySet<GraphNode>;

/** How many vertices the search for a proper carve may visit before it settles for the best so far. */
const SEARCH_BUDGET = 200_000;

export interface Difference {
  added: GraphNode[];
  removed: GraphNode[];
}

export const differenceOf = (before: Blocks, after: Blocks): Difference => ({
  added: [...after].filter((block) => !before.has(block)),
  removed: [...before].filter((block) => !after.has(block)),
});

export const sizeOf = ({ added, removed }: Difference): number => added.length + removed.length;

/** The nearest set closed under `next` that holds all of `held` and none of `barred`. Both must be closed already. */
function cut(members: Blocks, next: Next, held: Blocks = new Set(), barred: Blocks = new Set()): Set<GraphNode> {
  const isFree = (node: GraphNode): boolean => !held.has(node) && !barred.has(node);
  const wanted = new Set([...members].filter(isFree));
  const closure = nearestClosure({ wanted, costs: isBlock, next: (node) => next(node).filter(isFree) });
  return blocksAmong([...held, ...closure]);
}

/** The minimum cut in each direction, whatever it leaves: perhaps nothing, or everything. */
export const minimumCuts = (graph: Graph, members: Blocks): Set<GraphNode>[] =>
  Object.values(tiesOf(graph)).map((next) => cut(members, next));

/**
 * The cheapest cut often takes the carve apart or swallows the root, and neither is a repair. Then a member is
 * pinned inside, and if need be a survivor outside, each in turn.
 */
function properCuts(members: Blocks, blocks: readonly GraphNode[], forward: Next, backward: Next): Set<GraphNode>[] {
  let budget = SEARCH_BUDGET;
  const next: Next = (node) => {
    budget--;
    return forward(node);
  };
  const isProper = (set: Blocks): boolean => set.size > 0 && set.size < blocks.length;
  const free = cut(members, next);
  if (isProper(free)) return [free];
  const found: Set<GraphNode>[] = [];
  const fewestTiesFirst = (nodes: GraphNode[], ties: Next): GraphNode[] =>
    nodes
      .map((node) => ({ node, count: ties(node).length }))
      .sort((first, second) => first.count - second.count)
      .map(({ node }) => node);
  let survivors: GraphNode[] | undefined;
  budget = SEARCH_BUDGET;
  for (const member of fewestTiesFirst([...members], forward)) {
    if (budget < 0) break;
    const held = closureOf([member], next);
    const pinned = cut(members, next, held);
    if (isProper(pinned)) {
      found.push(pinned);
      continue;
    }
    survivors ??= fewestTiesFirst(
      blocks.filter((block) => !members.has(block)),
      backward,
    );
    for (const survivor of survivors) {
      if (budget-- < 0) break;
      if (held.has(survivor)) continue;
      const barred = closureOf([survivor], backward);
      budget -= barred.size + held.size + members.size;
      found.push(cut(members, next, held, barred));
    }
  }
  return found;
}

/** One-way carves near `members`, the nearest first. None is empty or the whole root. */
export function fewestChanges(graph: Graph, members: Blocks): Set<GraphNode>[] {
  const { dependencies, dependents } = tiesOf(graph);
  return [
    ...properCuts(members, graph.blocks, dependencies, dependents),
    ...properCuts(members, graph.blocks, dependents, dependencies),
  ]
    .map((set) => ({ set, change: differenceOf(members, set) }))
    .sort((a, b) => sizeOf(a.change) - sizeOf(b.change) || a.change.removed.length - b.change.removed.length)
    .map(({ set }) => set);
}
