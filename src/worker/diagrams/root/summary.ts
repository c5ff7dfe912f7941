// What a closed box says that it holds, and which category it looks like.
import { CATEGORIES } from '../../drawing/categories';
import type { GraphNode } from '../../graph/model';
import { counted, someOf } from '../../lib/wording';
import type { Category } from '../../protocol/view';
import {
  buildersIn,
  type Holding,
  holdingsOf,
  isBuilder,
  isMajor,
  namesOfCall,
  purposeOfService,
} from '../../purpose/holdings';
import type { Item, Summary } from '../../view/diagram';
import type { Instances } from '../../view/layers/instances';
import { pathOf } from './files';

const MOST_SORTS = 6;
/** In letters. */
const LINE_OF_NAMES = 32;
const LEAST_NAMED = 4;
const MOST_IN_MIX = 2;
/** A category is part of a group's mix if something of it weighs this share of the main thing. */
const LEAST_IN_MIX = 0.25;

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
  holdings
    .filter(({ noun }, at) => at === 0 || noun.rank !== 'detail')
    .slice(0, MOST_SORTS)
    .filter(({ noun }, at, all) => all.findIndex((other) => other.noun.one === noun.one) === at);

/** What is switched off is left out, unless the box is about nothing else. What may be off comes later. */
export function recount(item: Item, nodes: readonly GraphNode[], instances: Instances): Summary | undefined {
  if (item.basis === 'roots' || (item.node && item.node.kind !== 'module')) return undefined;
  const written = holdingsIn(item, nodes);
  const [main] = written;
  if (!main) return undefined;
  const isSure = (holding: Holding): boolean => holding.nodes.some((node) => instances(node));
  const on = written.filter((holding) => holding.nodes.some((node) => instances(node) !== 0));
  const isAhead = (holding: Holding): boolean => holding === main || (isMajor(holding) && isSure(holding));
  const ordered = [...on.filter(isAhead), ...on.filter((holding) => !isAhead(holding))];
  const holdings = on[0] !== main && main.noun.rank === 'main' && !on.some(isMajor) ? [main, ...ordered] : ordered;
  if (holdings.length === 0) return undefined;
  const contents = worthNaming(holdings).map((holding) => phraseOf(holding, instances));
  // The legend has only the categories that the picture came with.
  const listed = [main.service.category, ...mixOf(written)];
  const [first = main] = holdings;
  if (item.basis === 'lookups' || !listed.includes(first.service.category)) return { contents };
  const mix = mixOf([first, ...holdings.filter((holding) => holding !== first && isSure(holding))]);
  return {
    contents,
    purpose: purposeOfService(first.service),
    mix: mix.filter((category) => listed.includes(category)),
  };
}

function mixOf([main, ...others]: Holding[]): Category[] {
  const weighty = others.filter(isMajor).filter(({ weight }) => main && weight >= LEAST_IN_MIX * main.weight);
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

export function summaryOfItem(item: Item, nodes: readonly GraphNode[]): Summary {
  if (item.basis === 'roots') return { contents: namesOfRoots(nodes) };
  const holdings = holdingsIn(item, nodes);
  if (item.basis === 'lookups') return { contents: summaryOf(holdings).contents };
  return { ...summaryOf(holdings), names: item.node ? undefined : namesOfMain(item, holdings) };
}
