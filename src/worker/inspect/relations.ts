// What a node reads and what reads it, and why one node depends on another.

import { type Edge, edgesFrom, edgesInto } from '../graph/edges';
import { type GraphNode, hopOf, isBlock, type Link, placeOfLink } from '../graph/model';
import { capped } from '../lib/capped';
import { groupBy } from '../lib/group-by';
import type { Capped } from '../protocol/capped';
import type {
  Dependency,
  DirectRelation,
  ExplainedHop,
  Explanation,
  RelationSide,
  Relations,
} from '../protocol/inspect';
import type { Secrets } from '../secrets/secrets';
import { nameOf } from './node';
import { markLine } from './snippets';
import { crossingLinks, neighboursOf, traceEdge } from './trace';

const NAMED_ON_ROUTE = 4;

const describe = ({ from, to, kind, attrs, via, through }: Edge): Dependency => ({
  from: nameOf(from),
  to: nameOf(to),
  kind,
  attrs,
  via,
  through: capped(through, ({ address }) => address, NAMED_ON_ROUTE),
});

/** Edges at a block are those of the export. Only the ones that are shown are worked out. */
function edgesAt(node: GraphNode, side: RelationSide, shown: GraphNode[]): (Edge | undefined)[] {
  const wanted = new Set(shown);
  let known: Edge[] = [];
  if (side === 'reads' && !node.parent) known = edgesFrom(node);
  else if (isBlock(node)) known = edgesInto([node], (from) => wanted.has(from));
  const byEnd = new Map(known.map((edge) => [side === 'reads' ? edge.to : edge.from, edge]));
  return shown.map((end) => byEnd.get(end) ?? (side === 'reads' ? traceEdge(node, end) : traceEdge(end, node)));
}

function mentionsAt(node: GraphNode, side: RelationSide, limit: number): Capped<DirectRelation> {
  const links = crossingLinks(node, side).filter(({ kind }) => kind !== 'contents');
  const groups = groupBy(links, (link) => (side === 'reads' ? link.to : link.reader));
  const items = [...groups].slice(0, limit).flatMap(([end, own]): DirectRelation[] => {
    const via = [...new Set(own.map((link) => link.via))];
    return own[0] ? [{ ...nameOf(end), via, place: placeOfLink(own[0]), reader: own[0].reader.address }] : [];
  });
  return { items, total: groups.size };
}

export function relationsOf(node: GraphNode, side: RelationSide, limit: number): Relations {
  const ends = neighboursOf(node, side);
  const items = edgesAt(node, side, ends.slice(0, limit)).flatMap((edge) => (edge ? describe(edge) : []));
  return { dependencies: { items, total: ends.length }, mentions: mentionsAt(node, side, limit) };
}

export const explainHop = (secrets: Secrets, link: Link): ExplainedHop => ({
  ...hopOf(link),
  reader: link.reader.address,
  line: link.reference && markLine(secrets, link.reference.file, link.reference.span),
});

export function explain(secrets: Secrets, from: GraphNode, to: GraphNode, limit: number): Explanation | null {
  const exported = !from.parent && isBlock(to) ? edgesInto([to], (each) => each === from)[0] : undefined;
  const edge = exported ?? traceEdge(from, to);
  if (!edge) return null;
  const explained = (link: Link): ExplainedHop => explainHop(secrets, link);
  const others = edge.arrivals.filter((link) => link !== edge.route.at(-1) && link.reference);
  return { ...describe(edge), hops: capped(edge.route, explained, limit), others: capped(others, explained, limit) };
}
