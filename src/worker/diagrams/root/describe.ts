// What a box or a row of the outline says.
import { type Graph, type GraphNode, isBlock } from '../../graph/model';
import { counted } from '../../lib/wording';
import { purposeOf } from '../../purpose/holdings';
import type { Description, Item } from '../../view/diagram';
import { fileNameIn, pathOf } from './files';
import { summaryOfItem } from './summary';

export const resourcesIn = (nodes: readonly GraphNode[]): number =>
  nodes.reduce((sum, { kind }) => sum + Number(kind === 'resource'), 0);

function countOf(nodes: readonly GraphNode[], resources: number): string {
  if (resources > 0) return counted(resources, 'resource');
  const calls = nodes.filter(({ kind }) => kind === 'module').length;
  if (calls > 0) return counted(calls, 'module');
  const kind = nodes[0]?.kind;
  if (!kind || nodes.some((node) => node.kind !== kind)) return counted(nodes.length, 'object');
  return counted(nodes.length, kind === 'data' ? 'data source' : kind);
}

/** Where a group's title does not say it. */
function originOf(graph: Graph, { basis, label, members }: Item): string | undefined {
  const blocks = members as GraphNode[];
  if (basis === 'call') return 'module';
  if (basis === 'files') return counted(new Set(blocks.map(pathOf)).size, 'file');
  const name = basis === 'file' && blocks[0] ? fileNameIn(graph, blocks[0]) : undefined;
  return name === label ? undefined : name;
}

function detailOf(node: GraphNode, resources: number): string {
  if (node.kind !== 'module')
    return node.kind === 'resource' || node.kind === 'data' ? node.declaration.type : node.kind;
  if (node.opaque) return 'module not loaded';
  return resources > 0 ? `module · ${counted(resources, 'resource')}` : 'module';
}

/** Out of its module's frame, a block says whose it is. */
function labelOf(node: GraphNode, { parent }: Item): string {
  const { kind, declaration } = node;
  const isNamed = kind === 'resource' || kind === 'module' || (kind === 'output' && !node.parent);
  if (!isNamed)
    return parent?.basis === 'roots' || parent?.basis === 'lookups' ? declaration.name : declaration.address;
  let around = parent;
  while (around && !around.node && around.basis !== 'call') around = around.parent;
  const isAtHome = !node.parent || around?.node || around?.label === node.parent.declaration.name;
  return isAtHome ? declaration.name : `${node.parent?.declaration.name} › ${declaration.name}`;
}

export function describe(graph: Graph, item: Item, nodes: readonly GraphNode[]): Description {
  const node = item.node as GraphNode | undefined;
  const resources = resourcesIn(nodes);
  const tops = node ? [node.top] : new Set(nodes.map(({ top }) => top));
  const blocks = [...tops].filter(isBlock).map(({ address }) => address);
  if (!node) {
    const detail = [originOf(graph, item), countOf(nodes, resources)].filter(Boolean).join(' · ');
    return { label: item.label, detail, resources, blocks, ...summaryOfItem(item, nodes) };
  }
  return {
    label: labelOf(node, item),
    detail: detailOf(node, resources),
    resources,
    blocks,
    ...(node.kind === 'module' && summaryOfItem(item, nodes)),
    purpose: purposeOf(node),
  };
}
