// Edges: dependencies between blocks, or from a root output to a block, with referrers resolved away.
// There can be far more of them than references, so they are derived on request and never stored.
import type { EdgeKind } from '../protocol/estate';
import { groupBy } from '../protocol/group-by';
import { type Graph, type GraphNode, isBlock, type Link } from './model';
import { attributeRead } from './references';

export interface Edge {
  from: GraphNode;
  to: GraphNode;
  kind: EdgeKind;
  /** The attributes or outputs that are read from `to`, sorted. */
  attrs: string[];
  /** The top-level arguments or blocks of `from` that it enters by, sorted. */
  via: string[];
  /** The links of a shortest route, `from` first. */
  route: Link[];
  /** The referrers along `route`. */
  through: GraphNode[];
  /** Every link that names `to`, in `from` or in a referrer on the way. */
  arrivals: Link[];
}

const startsEdges = (node: GraphNode): boolean => isBlock(node) || (node.top === node && node.kind === 'output');

type Reads = (top: GraphNode) => readonly Link[];

/** Breadth first from `first`, through referrers. `visit` sees each link that arrives at a block. */
function walk(first: readonly Link[], reads: Reads, visit: (arrival: Link) => void): Map<GraphNode, Link> {
  const enteredBy = new Map<GraphNode, Link>();
  const follow = (link: Link): void => {
    const { top } = link.to;
    if (isBlock(top)) visit(link);
    else if (!enteredBy.has(top) && top !== first[0]?.from.top) enteredBy.set(top, link);
  };
  first.forEach(follow);
  for (const referrer of enteredBy.keys()) reads(referrer).forEach(follow);
  return enteredBy;
}

function kindOf(from: GraphNode, through: GraphNode[]): EdgeKind {
  if (from.kind === 'output') return 'output';
  if (through.length === 0) return 'direct';
  return through.some(({ kind }) => kind === 'data' || kind === 'ephemeral') ? 'data' : 'local';
}

function resolve(from: GraphNode, reads: Reads): Edge[] {
  const first = reads(from);
  const arrivals: Link[] = [];
  const enteredBy = walk(first, reads, (link) => link.to.top !== from && arrivals.push(link));
  const edges = new Map<GraphNode, Edge>();
  for (const [to, links] of groupBy(arrivals, (link) => link.to.top)) {
    const route: Link[] = [];
    for (let link = links[0]; link; link = enteredBy.get(link.from.top)) route.push(link);
    route.reverse();
    const through = route.slice(1).map((link) => link.from.top);
    const read = links.flatMap(({ reference }) => (reference && attributeRead(reference, to.declaration)) ?? []);
    edges.set(to, {
      from,
      to,
      kind: kindOf(from, through),
      attrs: [...new Set(read)].sort(),
      via: [],
      route,
      through,
      arrivals: links,
    });
  }
  if (edges.size === 0) return [];
  const entries = groupBy(first, ({ via }) => via);
  for (const via of [...entries.keys()].sort()) {
    walk(entries.get(via) ?? [], reads, (link) => {
      const entered = edges.get(link.to.top)?.via;
      if (entered && entered.at(-1) !== via) entered.push(via);
    });
  }
  return [...edges.values()];
}

/** The edges from a block or root output. From a referrer of the root, it gives the blocks that it reaches. */
export const edgesFrom = (from: GraphNode): Edge[] => resolve(from, (top) => top.topReads);

/** For each node that leads to `targets` through referrers only, its links on the way there. */
function linksToward(targets: Iterable<GraphNode>): Map<GraphNode, Link[]> {
  const links: Link[] = [];
  const reached = new Set(targets);
  for (const node of reached) {
    for (const link of node.topReadBy) {
      links.push(link);
      if (!isBlock(link.from.top)) reached.add(link.from.top);
    }
  }
  // In source order, so that an edge has the same route from whichever end it is asked for.
  links.sort((first, second) => first.id - second.id);
  return groupBy(links, (link) => link.from.top);
}

/** The edges that end at any of the blocks `targets`, from those blocks and outputs that `accepts` takes. */
export function edgesInto(targets: Iterable<GraphNode>, accepts: (from: GraphNode) => boolean = () => true): Edge[] {
  const toward = linksToward(targets);
  const readers = [...toward.keys()].filter((node) => startsEdges(node) && accepts(node));
  return readers.flatMap((from) => resolve(from, (top) => toward.get(top) ?? []));
}

/** Every edge of the root. */
export const allEdges = (graph: Graph): Edge[] => edgesInto(graph.blocks);
