// Edges: dependencies between blocks, or from a root output to a block, with referrers resolved away.
// There can be far more of them than references, so they are derived on request and never stored.
import { attributeRead } from '../config/tokens';
import type { EdgeKind } from '../protocol/estate';
import { groupBy } from '../protocol/group-by';
import { type Graph, type GraphNode, isBlock, type Link } from './model';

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

const arrives = (link: Link): boolean => isBlock(link.to.top);

const NONE: never[] = [];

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

/** Keeps a short list sorted and without repeats. */
function withName(names: string[], name: string | undefined): string[] {
  if (name === undefined || names.includes(name)) return names;
  return names.length === 0 ? [name] : [...names, name].sort();
}

function startEdge(from: GraphNode, arrival: Link, route: Link[]): Edge {
  const through = route.length > 1 ? route.slice(1).map((link) => link.from.top) : NONE;
  return {
    from,
    to: arrival.to.top,
    kind: kindOf(from, through),
    attrs: NONE,
    via: NONE,
    route,
    through,
    arrivals: [arrival],
  };
}

function routeTo(arrival: Link, enteredBy: Map<GraphNode, Link>): Link[] {
  const route = [arrival];
  for (let link = enteredBy.get(arrival.from.top); link; link = enteredBy.get(link.from.top)) route.push(link);
  return route.reverse();
}

/** Most blocks have a few edges, and searching a short list is cheaper than making a map. */
const FEW_EDGES = 8;

/** The edges from one node, as they are found. */
class EdgeList {
  readonly edges: Edge[] = [];
  private byTarget: Map<GraphNode, Edge> | undefined = undefined;

  constructor(readonly from: GraphNode) {}

  to(target: GraphNode): Edge | undefined {
    if (this.byTarget) return this.byTarget.get(target);
    for (let index = 0; index < this.edges.length; index++)
      if (this.edges[index]?.to === target) return this.edges[index];
    return undefined;
  }

  /** `enteredBy` is left out for a link that starts in `from` itself. */
  add(arrival: Link, enteredBy?: Map<GraphNode, Link>): Edge | undefined {
    const to = arrival.to.top;
    if (to === this.from) return undefined;
    let edge = this.to(to);
    if (edge) edge.arrivals.push(arrival);
    else {
      edge = startEdge(this.from, arrival, enteredBy ? routeTo(arrival, enteredBy) : [arrival]);
      this.byTarget?.set(to, edge);
      if (this.edges.push(edge) === FEW_EDGES) this.byTarget = new Map(this.edges.map((each) => [each.to, each]));
    }
    edge.attrs = withName(edge.attrs, arrival.reference && attributeRead(arrival.reference, to.declaration));
    return edge;
  }
}

function resolve(from: GraphNode, reads: Reads): Edge[] {
  const first = reads(from);
  if (!first.every(arrives)) return resolveThroughReferrers(from, first, reads);
  const list = new EdgeList(from);
  for (let index = 0; index < first.length; index++) {
    const link = first[index] as Link;
    const edge = list.add(link);
    if (edge) edge.via = withName(edge.via, link.via);
  }
  return list.edges;
}

function resolveThroughReferrers(from: GraphNode, first: readonly Link[], reads: Reads): Edge[] {
  const list = new EdgeList(from);
  const arrivals: Link[] = [];
  const enteredBy = walk(first, reads, (link) => arrivals.push(link));
  for (const link of arrivals) list.add(link, enteredBy);
  for (const [via, entries] of groupBy(first, (link) => link.via)) {
    walk(entries, reads, (link) => {
      const edge = list.to(link.to.top);
      if (edge) edge.via = withName(edge.via, via);
    });
  }
  return list.edges;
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

/** Edges by where they start, so that they need not all be in memory at once. */
interface Readers {
  readers: GraphNode[];
  edgesOf(from: GraphNode): Edge[];
}

/** The edges that end at any of the blocks `targets`. */
export function readersOf(targets: Iterable<GraphNode>): Readers {
  const toward = linksToward(targets);
  return {
    readers: [...toward.keys()].filter(startsEdges),
    edgesOf: (from) => resolve(from, (top) => toward.get(top) ?? []),
  };
}

/** The edges that end at any of the blocks `targets`, from those blocks and outputs that `accepts` takes. */
export function edgesInto(targets: Iterable<GraphNode>, accepts: (from: GraphNode) => boolean = () => true): Edge[] {
  const { readers, edgesOf } = readersOf(targets);
  return readers.filter(accepts).flatMap(edgesOf);
}

/** Every edge of the root. */
export function allReaders({ nodes }: Graph): Readers {
  // Most referrers lead to no block, and are not walked.
  const leading = new Set(nodes.filter((node) => !isBlock(node) && node.topReads.some(arrives)));
  for (const node of leading) for (const { from } of node.topReadBy) if (!isBlock(from.top)) leading.add(from.top);
  const leads = ({ to: { top } }: Link): boolean => isBlock(top) || leading.has(top);
  const reads: Reads = ({ topReads }) => topReads.filter(leads);
  return { readers: nodes.filter(startsEdges), edgesOf: (from) => resolve(from, reads) };
}
