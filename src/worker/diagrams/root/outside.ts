// What a root rests on and does not build: the outputs of other roots, and infrastructure that it looks up.
import { PROVIDERS } from '../../catalog/providers/all';
import type { Graph, GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import { isMajor, mainOf } from '../../purpose/holdings';
import type { Group } from '../../view/diagram';

const readsRoot = ({ declaration: { type } }: GraphNode): boolean =>
  type === 'terraform_remote_state' || type === 'tfe_outputs';

function looksUp(node: GraphNode): boolean {
  return PROVIDERS.has(node.declaration.type.split('_', 1).join()) && isMajor(mainOf(node));
}

const found = new WeakMap<Graph, Set<GraphNode>>();

/** Data sources of the root module. One that depends on a block stays part of the edges through it. */
export const outsideOf = (graph: Graph): ReadonlySet<GraphNode> =>
  remembered(found, graph, () => {
    const own = graph.nodes.filter(({ parent }) => !parent);
    const wanted = own.filter(
      (node) => node.kind === 'data' && node.readBy.length > 0 && (readsRoot(node) || looksUp(node)),
    );
    const dependent = new Set(
      wanted.length > 0 ? own.filter(({ kind }) => kind === 'resource' || kind === 'module') : [],
    );
    for (const { topReadBy } of dependent) for (const { from } of topReadBy) dependent.add(from.top);
    return new Set(wanted.filter((node) => !dependent.has(node)));
  });

export const outsideGroups = (nodes: GraphNode[]): Group<GraphNode>[] =>
  [...groupBy(nodes, readsRoot)].map(([isRoot, held]) =>
    isRoot
      ? { label: 'Other roots', basis: 'roots', nodes: held }
      : { label: 'Looked up', basis: 'lookups', nodes: held },
  );
