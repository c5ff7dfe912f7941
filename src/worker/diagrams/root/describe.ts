// What a box or a row of the outline says.
import { CATEGORIES } from '../../drawing/categories';
import { type Graph, type GraphNode, isBlock } from '../../graph/model';
import { counted, someOf } from '../../lib/wording';
import type { Category } from '../../protocol/view';
import {
  buildersIn,
  type Holding,
  holdingsOf,
  isBuilder,
  namesOfCall,
  purposeOf,
  purposeOfService,
} from '../../purpose/holdings';
import type { Description, Item, Summary } from '../../view/diagram';
import type { Instances } from '../../view/layers/instances';
import { fileNameIn, pathOf } from './files';

const MOST_SORTS = 6;
/** In letters. */
const LINE_OF_NAMES = 32;
const LEAST_NAMED = 4;
const MOST_IN_MIX = 2;
/** A category is part of a group's mix if something of it weighs this share of the main thing. */
const LEAST_IN_MIX = 0.25;

export const resourcesIn = (nodes: readonly GraphNode[]): number =>
  nodes.reduce((sum, { kind }) => sum + Number(kind === 'resource'), 0);

/** A block counts once until its instances are known. */
function phraseOf({ noun: { one, many }, nodes }: Holding, instances?: Instances): string {
  return counted(
    nodes.reduce((sum, node) => sum + (instances?.(node) ?? 1), 0),
    one,
    many,
  );
}

function holdingsIn({ node, label, basis }: Item, nodes: readonly GraphNode[]): Holding[] {
  if (basis === 'lookups') return holdingsOf(nodes);
  const isNamed = basis === 'file' || basis === 'files' || basis === 'name' || basis === 'call' || basis === 'part';
  const names = node ? namesOfCall(node as GraphNode) : isNamed ? [label] : [];
  const holdings = holdingsOf(
    nodes.filter((each) => each !== node && isBuilder(each)),
    names,
  );
  if (basis !== 'service' && basis !== 'category') return holdings;
  // Such a group looks like its name, whatever else its calls hold.
  const isOwn = ({ service: { title, category = 'other' } }: Holding): boolean =>
    title === label || CATEGORIES[category].label === label;
  return [...holdings.filter(isOwn), ...holdings.filter((holding) => !isOwn(holding))];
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

const fitting = (names: string[], room: number): string[] =>
  names.slice(0, MOST_SORTS).filter((_, at) => at === 0 || names.slice(0, at + 1).join(', ').length <= room);

const lineOf = (names: string[]): string =>
  someOf(
    names.join(', ').length <= LINE_OF_NAMES ? names : fitting(names, LINE_OF_NAMES - ' and 9 more'.length),
    names.length,
  );

const mostReadFirst = (nodes: readonly GraphNode[]): string[] =>
  nodes.toSorted((one, other) => other.readBy.length - one.readBy.length).map(({ declaration }) => declaration.name);

/** Files that each build one of a kind, such as a service, are too many to open at first. */
function namesOfMain({ basis, members }: Item, [main]: Holding[]): string | undefined {
  if (basis !== 'files' || main?.noun.rank !== 'main') return undefined;
  const own = main.nodes.filter(({ parent }) => parent === members[0]?.parent);
  return new Set(own.map(pathOf)).size >= LEAST_NAMED ? lineOf(mostReadFirst(own)) : undefined;
}

/** On two lines. */
function namesOfRoots(nodes: readonly GraphNode[]): string[] {
  const names = mostReadFirst(nodes);
  const first = fitting(names, LINE_OF_NAMES);
  return [first.join(', '), ...(names.length > first.length ? [lineOf(names.slice(first.length))] : [])];
}

/** For blocks that have no box in a root's own picture, such as a part of a split. */
export function summaryOfBlocks(blocks: Iterable<GraphNode>, name: string): Summary {
  return summaryOf(holdingsOf([...blocks].flatMap(buildersIn), [name]));
}

function summaryOf(holdings: Holding[]): Summary {
  if (!holdings[0]) return {};
  const contents = worthNaming(holdings).map((holding) => phraseOf(holding));
  return { contents, purpose: purposeOfService(holdings[0].service), mix: mixOf(holdings) };
}

function summaryOfItem(item: Item, nodes: readonly GraphNode[]): Summary {
  if (item.basis === 'roots') return { contents: namesOfRoots(nodes) };
  const holdings = holdingsIn(item, nodes);
  if (item.basis === 'lookups') return { contents: summaryOf(holdings).contents };
  return { ...summaryOf(holdings), names: item.node ? undefined : namesOfMain(item, holdings) };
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
