// What the inspector says of one node, and of the whole root.
import { type Graph, type GraphNode, isBlock } from '../graph/model';
import { isRepeated } from '../graph/references';
import type { NodeKind } from '../protocol/estate';
import type { BlastRadius, NodeDetails, NodeName, Overview } from '../protocol/inspect';
import { findAttribute } from '../syntax/ast';
import { snippetOf } from './snippets';
import { withContents } from './trace';

const MOST_READ_SHOWN = 5;

export const nameOf = ({ address, kind }: GraphNode): NodeName => ({ address, kind });

function blastRadius(node: GraphNode): BlastRadius {
  const radius: BlastRadius = { resources: 0, opaqueCalls: 0, outputs: 0 };
  const reached = new Set(withContents(node));
  for (const { readBy } of reached) {
    for (const { from } of readBy) {
      if (reached.has(from)) continue;
      reached.add(from);
      if (from.kind === 'resource') radius.resources++;
      else if (from.opaque) radius.opaqueCalls++;
      else if (from.kind === 'output' && !from.parent) radius.outputs++;
    }
  }
  return radius;
}

function whyDynamic({ dynamic, kind, declaration }: GraphNode): string | undefined {
  if (!dynamic) return undefined;
  if (kind === 'expansion' || !isRepeated(declaration)) return 'reads a data source';
  return findAttribute(declaration.body, 'count') ? 'count' : 'for_each';
}

export const detailsOf = ({ root }: Graph, node: GraphNode): NodeDetails => ({
  ...nameOf(node),
  parent: node.parent?.address,
  block: isBlock(node.top) ? node.top.address : undefined,
  opaque: node.opaque,
  dynamic: whyDynamic(node),
  source: snippetOf(root, node.declaration.definition),
  overrides: node.declaration.overrides.map((override) => snippetOf(root, override)),
  radius: blastRadius(node),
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
