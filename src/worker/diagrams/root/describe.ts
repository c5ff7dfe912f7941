// What a box or a row of the outline says.
import { type Graph, type GraphNode, isBlock } from '../../graph/model';
import { counted, someOf } from '../../lib/wording';
import type { Category } from '../../protocol/view';
import { type Holding, holdingsOf, isBuilder, namesOfCall, purposeOf, purposeOfService } from '../../purpose/holdings';
import type { Description, Item } from '../../view/diagram';
import type { Instances } from '../../view/layers/instances';
import { fileNameIn, pathOf } from './files';

const MOST_SORTS = 6;
const MOST_IN_MIX = 2;
/** A category is part of a group's mix if something of it weighs this share of the main thing. */
const LEAST_IN_MIX = 0.25;

export const resourcesIn = (nodes: readonly GraphNode[]): number =>
  nodes.reduce((sum, { kind }) => sum + Number(kind === 'resource'), 0);

/** What the source alone tells. */
const asWritten = (node: GraphNode): number | null => {
  for (let at: GraphNode | undefined = node; at; at = at.parent) if (at.declaration.isRepeated) return null;
  return 1;
};

/** "3 subnets", or "3+ subnets" and "subnets" where the count of some or of all is not known. */
function phraseOf({ noun: { one, many }, nodes }: Holding, instances: (node: GraphNode) => number | null): string {
  const counts = nodes.map(instances);
  const known = counts.reduce((sum: number, count) => sum + (count ?? 0), 0);
  if (!counts.includes(null)) return counted(known, one, many);
  return known > 0 ? `${known.toLocaleString('en')}+ ${many}` : many;
}

function holdingsIn({ node, label, basis }: Item, nodes: readonly GraphNode[]): Holding[] {
  if (basis === 'lookups') return holdingsOf(nodes);
  const isNamed = basis === 'file' || basis === 'files' || basis === 'name' || basis === 'call' || basis === 'part';
  const names = node ? namesOfCall(node as GraphNode) : isNamed ? [label] : [];
  return holdingsOf(
    nodes.filter((each) => each !== node && isBuilder(each)),
    names,
  );
}

/** Settings and attachments are named only where there is nothing else. */
const worthNaming = (holdings: Holding[]): Holding[] =>
  holdings.filter(({ noun }, at) => at === 0 || noun.rank !== 'detail').slice(0, MOST_SORTS);

/** Under the present values. What is switched off is left out, unless the box is mainly about it. */
export function countContents(item: Item, nodes: readonly GraphNode[], instances: Instances): string[] {
  if (item.basis === 'roots' || (item.node && item.node.kind !== 'module')) return [];
  const isOn = ({ nodes: same }: Holding): boolean => same.some((node) => instances(node) !== 0);
  const holdings = holdingsIn(item, nodes).filter((holding, at) => at === 0 || isOn(holding));
  return worthNaming(holdings).map((holding) => phraseOf(holding, instances));
}

function mixOf([main, ...others]: Holding[]): Category[] {
  const weighty = others.filter(({ weight }) => main && weight >= LEAST_IN_MIX * main.weight);
  const categories = new Set(weighty.flatMap(({ service }) => service.category ?? []));
  return [...categories].filter((category) => category !== main?.service.category).slice(0, MOST_IN_MIX);
}

function summaryOf(item: Item, nodes: readonly GraphNode[]): Pick<Description, 'contents' | 'purpose' | 'mix'> {
  if (item.basis === 'roots') {
    const names = nodes
      .toSorted((one, other) => other.readBy.length - one.readBy.length)
      .map(({ declaration }) => declaration.name);
    return {
      contents: [...names.slice(0, 1), ...(names.length > 1 ? [someOf(names.slice(1, 2), names.length - 1)] : [])],
    };
  }
  const holdings = holdingsIn(item, nodes);
  if (!holdings[0]) return {};
  const contents = worthNaming(holdings).map((holding) => phraseOf(holding, asWritten));
  if (item.basis === 'lookups') return { contents };
  // A group of one service or category looks like it, whatever else its calls hold.
  const [first] = item.basis === 'service' || item.basis === 'category' ? item.members : [];
  const purpose = purposeOfService(holdings[0].service);
  const own = first && purposeOf(first as GraphNode);
  return {
    contents,
    purpose: own && item.basis === 'category' ? { ...purpose, category: own.category } : purpose,
    mix: mixOf(holdings),
  };
}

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
    return { label: item.label, detail, resources, blocks, ...summaryOf(item, nodes) };
  }
  return {
    label: labelOf(node, item),
    detail: detailOf(node, resources),
    resources,
    blocks,
    ...(node.kind === 'module' && summaryOf(item, nodes)),
    purpose: purposeOf(node),
  };
}
