// Lays the two revisions over each other, as one graph.
import { attachLinks } from '../../graph/adjacency';
import { type Graph, type GraphNode, indexByAddress, isBlock, type Link } from '../../graph/model';
import type { Overlay } from '../../graph/overlay';
import type { Change } from '../../protocol/project';
import type { FoundChange, Sides } from './model';
import { callAround, type Pairing } from './pairing';

export interface Union {
  overlay: Overlay;
  /** The node of the overlay that stands for a node of either revision. */
  nodeFor(node: GraphNode): GraphNode;
  /** The links of each revision that the other lacks. */
  only: Sides<Link[]>;
}

export function buildUnion({ before, after }: Sides<Graph>, pairing: Pairing, found: readonly FoundChange[]): Union {
  const nodes: GraphNode[] = [];
  const links: Link[] = [];
  // By id and not by a map: this is looked up several times for each link.
  const copies: Sides<GraphNode[]> = { before: [], after: [] };
  const nodeFor = (node: GraphNode): GraphNode =>
    (after.nodes[node.id] === node ? copies.after : copies.before)[node.id] as GraphNode;

  function addNode(original: GraphNode): GraphNode {
    const parent = original.parent && nodeFor(original.parent);
    const node = { ...original, id: nodes.length, parent };
    node.top = parent?.top ?? node;
    nodes.push(node);
    return node;
  }

  function addLink(original: Link): Link {
    const [from, to] = [nodeFor(original.from), nodeFor(original.to)];
    const link = { ...original, id: links.length, from, to, reader: nodeFor(original.reader) };
    links.push(link);
    return link;
  }

  for (const node of after.nodes) copies.after.push(addNode(node));
  for (const node of before.nodes) {
    const fate = pairing.fates.get(node);
    copies.before.push(fate ? nodeFor(fate) : addNode(node));
  }

  // A call that is opaque on one side is compared as if it were opaque on both.
  const outwardly = (node: GraphNode): number => nodeFor(callAround(node, pairing.oneSided) ?? node).id;
  const keyOf = ({ from, to }: Link): number => outwardly(from) * nodes.length + outwardly(to);
  const isComparable = ({ from, to, kind }: Link): boolean =>
    (from === to || outwardly(from) !== outwardly(to)) && (kind === 'reference' || !callAround(from, pairing.oneSided));
  const keys = { before: before.links.map(keyOf), after: after.links.map(keyOf) };
  const onlyIn = ({ links: own }: Graph, ownKeys: number[], otherKeys: number[]): Link[] => {
    const known = new Set(otherKeys);
    return own.filter((link, at) => !known.has(ownKeys[at] as number) && isComparable(link));
  };
  const holdsStill = ({ kind, from, to }: Link): boolean => kind !== 'contents' || nodeFor(to).parent === nodeFor(from);
  const only = {
    before: onlyIn(before, keys.before, keys.after).filter(holdsStill),
    after: onlyIn(after, keys.after, keys.before),
  };

  after.links.forEach(addLink);
  const copyOf = ({ id }: Link): Link => links[id] as Link;
  const linkChanges = new Map<Link, 'added' | 'removed'>(only.after.map((link) => [copyOf(link), 'added']));
  for (const link of only.before) linkChanges.set(addLink(link), 'removed');
  attachLinks(nodes, links);

  const nodeChanges = new Map<GraphNode, Change>();
  for (const { change, isSettings, before, after } of found) {
    const node = change === 'removed' ? before : after;
    if (change && node && !isSettings) nodeChanges.set(nodeFor(node), change);
  }
  const graph: Graph = {
    ...after,
    nodes,
    links,
    byAddress: indexByAddress(nodes),
    blocks: nodes.filter(isBlock),
    cycles: after.cycles.map((cycle) => cycle.map(copyOf)),
  };
  return { overlay: { graph, nodes: nodeChanges, links: linkChanges }, nodeFor, only };
}
