// What the inspector says of one node, and of the whole root.

import { type Graph, type GraphNode, isBlock } from '../graph/model';
import type { BlastRadius, NodeDetails, NodeName, Overview } from '../protocol/inspect';
import type { NodeKind } from '../protocol/project';
import { purposeOf } from '../purpose/holdings';
import type { Secrets } from '../secrets/secrets';
import { findAttribute } from '../syntax/ast';
import { snippetOf } from './snippets';
import { withContents } from './trace';

const MOST_READ_SHOWN = 4;

export const nameOf = (node: GraphNode): NodeName => ({
  address: node.address,
  kind: node.kind,
  purpose: purposeOf(node),
});

/** It runs on every click, so it marks nodes in an array, which is several times quicker than a set. */
function blastRadius(graph: Graph, node: GraphNode): BlastRadius {
  const radius: BlastRadius = { resources: 0, opaqueCalls: 0, outputs: 0 };
  const queue = withContents(node);
  const isReached = new Uint8Array(graph.nodes.length);
  for (const { id } of queue) isReached[id] = 1;
  for (const { readBy } of queue) {
    for (const { from } of readBy) {
      if (isReached[from.id]) continue;
      isReached[from.id] = 1;
      queue.push(from);
      if (from.kind === 'resource') radius.resources++;
      else if (from.opaque) radius.opaqueCalls++;
      else if (from.kind === 'output' && !from.parent) radius.outputs++;
    }
  }
  return radius;
}

function whyDynamic({ dynamic, kind, declaration }: GraphNode): string | undefined {
  if (!dynamic) return undefined;
  if (kind === 'expansion' || !declaration.isRepeated) return 'reads a data source';
  return findAttribute(declaration.body, 'count') ? 'count' : 'for_each';
}

export const detailsOf = (graph: Graph, secrets: Secrets, node: GraphNode): NodeDetails => ({
  ...nameOf(node),
  parent: node.parent?.address,
  block: isBlock(node.top) ? node.top.address : undefined,
  opaque: node.opaque,
  dynamic: whyDynamic(node),
  source: snippetOf(secrets, node.declaration.definition),
  overrides: node.declaration.overrides.map((override) => snippetOf(secrets, override)),
  radius: blastRadius(graph, node),
});

export function overviewOf({ nodes, blocks }: Graph): Overview {
  const counts = new Map<NodeKind, number>([
    ['resource', 0],
    ['module', 0],
    ['data', 0],
    ['variable', 0],
    ['local', 0],
    ['output', 0],
  ]);
  for (const { kind, parent } of nodes) {
    const count = counts.get(kind);
    const isModuleDetail = parent && (kind === 'variable' || kind === 'local' || kind === 'output');
    if (count !== undefined && !isModuleDetail) counts.set(kind, count + 1);
  }
  const mostRead = blocks
    .filter(({ topReadBy }) => topReadBy.length > 1)
    .map((block) => ({ ...nameOf(block), readers: new Set(block.topReadBy.map(({ from }) => from.top)).size }))
    .filter(({ readers }) => readers > 1)
    .sort((first, second) => second.readers - first.readers)
    .slice(0, MOST_READ_SHOWN);
  return { counts: Array.from(counts, ([kind, count]) => ({ kind, count })), mostRead };
}
