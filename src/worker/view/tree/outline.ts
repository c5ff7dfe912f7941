// The whole tree of a graph, a level at a time.
import type { Graph, GraphNode } from '../../graph/model';
import type { Grouping, TreeItem, TreeOptions } from '../../protocol/view';
import { describeItem } from './describe';
import { addressInId, type Item, isPrincipal, Tree } from './tree';

const trees = new WeakMap<Graph, Map<Grouping, Tree>>();

export function treeOf(graph: Graph, grouping: Grouping): Tree {
  const known = trees.get(graph) ?? new Map<Grouping, Tree>();
  const tree = known.get(grouping) ?? new Tree(graph.nodes, grouping);
  trees.set(graph, known.set(grouping, tree));
  return tree;
}

/** From the top down to the node or group with that id. */
export function pathToId(graph: Graph, tree: Tree, id: string): Item[] {
  const node = graph.byAddress.get(id);
  return node ? tree.pathTo(node) : tree.pathToGroup(id, graph.byAddress.get(addressInId(id)));
}

export const isListed = (node: GraphNode, referrers: boolean): boolean =>
  referrers ? node.kind !== 'expansion' : isPrincipal(node);

const listedIn = (tree: Tree, item: Item, { referrers }: TreeOptions): GraphNode[] =>
  tree.nodesIn(item).filter((node) => isListed(node, referrers));

export function outlineChildren(graph: Graph, options: TreeOptions, id: string | undefined): TreeItem[] {
  const tree = treeOf(graph, options.grouping);
  const parent = id === undefined ? tree.top : pathToId(graph, tree, id).at(-1);
  return (parent ? tree.childrenOf(parent) : []).flatMap((item) => {
    const nodes = listedIn(tree, item, options);
    return nodes.length > 0 ? [describeItem(item, nodes)] : [];
  });
}

export function outlinePath(graph: Graph, options: TreeOptions, address: string): TreeItem[] {
  const tree = treeOf(graph, options.grouping);
  return pathToId(graph, tree, address).map((item) => describeItem(item, listedIn(tree, item, options)));
}
