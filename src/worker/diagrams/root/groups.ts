// The groups of one level of a root, by each grouping.
import { UTILITIES } from '../../catalog/catalog';
import { CATEGORIES } from '../../drawing/categories';
import type { Graph, GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import type { NodeKind } from '../../protocol/project';
import type { Grouping } from '../../protocol/view';
import type { Group, Item, Limits } from '../../view/diagram';
import type { MarkedPart } from '../../view/layers/parts';
import { byKey, byPrefix, type Division, gathering, inRanges, limited, SCREENFUL } from '../../view/tree/partition';
import { automatic } from './automatic';
import { byFile } from './files';
import { categoryOf, mainProviderOf, serviceOf } from './keys';
import { outsideGroups, outsideOf } from './outside';

const MOST_UNGROUPED_BY_MODULE = 120;
/** Past this depth only ranges are cut, and those shrink quickly whatever the names are. */
const MOST_NAMED_LEVELS = 6;
/** More outputs or referrers of one kind than this get a group of their own. */
const MOST_LOOSE_OUTPUTS = 4;
const MOST_LOOSE_REFERRERS = 10;

const KIND_LABELS: Partial<Record<NodeKind, string>> = {
  output: 'Module outputs',
  local: 'Locals',
  variable: 'Variables',
  data: 'Data sources',
  provider: 'Providers',
  ephemeral: 'Ephemeral resources',
  action: 'Actions',
  check: 'Checks',
};

/** Many read these only because they are many things. */
const MISCELLANY = [UTILITIES.title, CATEGORIES.other.label];
const OLD_ROOT = 'The old root';

export interface Level {
  graph: Graph;
  item: Item;
  grouping: Grouping;
  limits: Limits;
  parts: readonly MarkedPart[];
}

type Strategy = (nodes: GraphNode[], level: Level) => Division<GraphNode> | undefined;

const nameOf = ({ declaration }: GraphNode): string => declaration.name;
const typeOf = ({ declaration, kind }: GraphNode): string => declaration.type || kind;

const byFiles: Strategy = (nodes, { graph, limits }) => byFile(graph, nodes, limits);
const byName: Strategy = (nodes, { limits }) => gathering(byPrefix(nodes, 'name', nameOf), 'names', limits);
const byType: Strategy = (nodes, { limits }) => gathering(byKey(nodes, 'type', typeOf), 'types', limits);
const byProvider: Strategy = (nodes, { limits }) =>
  limited(byKey(nodes, 'provider', mainProviderOf), 'providers', limits);

/** More services than a screen holds stand in their categories. */
const byService: Strategy = (nodes, { limits, item }) => {
  const services = byKey(nodes, 'service', serviceOf);
  const fits = services.parts.length <= limits.parts || item.basis === 'category';
  const division = fits ? limited(services, 'services', limits) : byKey(nodes, 'category', categoryOf);
  for (const part of division.parts) if (MISCELLANY.includes(part.label)) part.basis = 'other';
  return division;
};

/** Blocks out of several module calls, by the first call in which their paths differ. */
const byCall: Strategy = (nodes, { limits }) => {
  const [first = []] = nodes.map(({ scope }) => scope.path);
  let shared = 0;
  while (shared < first.length && nodes.every(({ scope }) => scope.path[shared] === first[shared])) shared++;
  const calls = byKey(
    nodes.filter(({ scope }) => scope.path.length > shared),
    'call',
    ({ scope }) => scope.path[shared] ?? '',
  );
  if (calls.parts.length === 0) return undefined;
  const own = nodes.filter(({ scope }) => scope.path.length === shared);
  const label = first[shared - 1] ?? 'Root module';
  const beside: Group<GraphNode>[] = own.length > 0 ? [{ label: '.', title: label, basis: 'call', nodes: own }] : [];
  return { parts: [...beside, ...limited(calls, 'modules', limits).parts], partOf: () => undefined };
};

/** In the order of the split, and last what stays. */
function byPart(nodes: GraphNode[], { parts }: Level): Division<GraphNode> {
  const indexOf = new Map(parts.flatMap(({ members }, index) => members.map((address) => [address, index])));
  const held = groupBy(nodes, ({ address }) => indexOf.get(address) ?? parts.length);
  const labels = [...parts.map(({ name }) => name || 'The carve'), OLD_ROOT];
  const groups = labels.map(
    (label, index): Group<GraphNode> => ({ label, basis: 'part', nodes: held.get(index) ?? [] }),
  );
  return { parts: groups.filter((group) => group.nodes.length > 0), partOf: () => undefined };
}

const BY_OWN_NAMES = [byFiles, byName, byType];
const STRATEGIES: Partial<Record<Grouping, Strategy[]>> = {
  module: [byType, byName],
  name: [byName, byType],
  provider: [byProvider, byCall, byService, byType, byName],
  service: [byService, byCall, byType, byName],
};

/** Undefined if the nodes are best shown as they are. */
function partition(nodes: GraphNode[], level: Level): Division<GraphNode> | undefined {
  const { item, limits } = level;
  const { depth } = item;
  if (level.grouping === 'part' && !item.parent) return byPart(nodes, level);
  const grouping = level.grouping === 'part' ? 'auto' : level.grouping;
  const isNamed = depth <= MOST_NAMED_LEVELS;
  const chosen = grouping === 'auto' && isNamed && nodes.every(isResourceOrCall) && automatic(nodes, item, limits);
  if (chosen) return chosen;
  const isFew = nodes.length <= (grouping === 'module' ? MOST_UNGROUPED_BY_MODULE : limits.ungrouped);
  const isAskedFor = (depth === 0 || item.basis === 'category') && grouping !== 'auto' && grouping !== 'module';
  if (isFew && !isAskedFor) return undefined;
  const strategies = isNamed ? (STRATEGIES[grouping] ?? BY_OWN_NAMES) : [];
  for (const strategy of strategies.slice(0, isFew ? 1 : undefined)) {
    const found = strategy(nodes, level);
    // That all has one provider is an answer too.
    const least = !item.parent && (grouping === 'provider' || grouping === 'service') ? 1 : 2;
    if (found && found.parts.length >= least) return found;
  }
  if (nodes.length <= limits.parts || isFew) return undefined;
  const names = byKey(nodes, 'name', nameOf);
  return inRanges(
    names.parts.length > 1 ? names : byKey(nodes, 'name', ({ declaration }) => declaration.address),
    limits,
  );
}

const isResourceOrCall = ({ kind }: GraphNode): boolean => kind === 'resource' || kind === 'module';

function byKind(nodes: GraphNode[], isGrouped: boolean, { ungrouped }: Limits): (Group<GraphNode> | GraphNode)[] {
  const isResult = ({ kind, scope }: GraphNode): boolean => kind === 'output' && !scope.caller;
  return [...groupBy(nodes, (node) => (isResult(node) ? 'result' : node.kind))].flatMap(
    ([kind, same]): (Group<GraphNode> | GraphNode)[] => {
      const isOutput = kind === 'result' || kind === 'output';
      // Beside groups, the names of outputs would be the largest things in the picture.
      const most = Math.min(isOutput ? (isGrouped ? 1 : MOST_LOOSE_OUTPUTS) : MOST_LOOSE_REFERRERS, ungrouped - 2);
      const label = kind === 'result' ? 'Outputs' : (KIND_LABELS[kind] ?? kind);
      return same.length > most ? [{ label, basis: 'kind', nodes: same }] : same;
    },
  );
}

export function divide(all: GraphNode[], level: Level): (Group<GraphNode> | GraphNode)[] {
  const { graph, item, grouping, limits } = level;
  const { depth, basis } = item;
  const outside = item.parent ? [] : all.filter((node) => outsideOf(graph).has(node));
  const members = outside.length > 0 ? all.filter((node) => !outsideOf(graph).has(node)) : all;
  const blocks = members.filter(isResourceOrCall);
  // Blocks alone decide the groups, so that switching referrers on changes none of them.
  const isOneKind = blocks.length === 0 && depth > 0;
  const leading = isOneKind ? members : blocks;
  const found = partition(leading, level);
  const isAutomatic = grouping === 'auto' || (grouping === 'part' && item.parent !== undefined);
  const keepsSingles = depth === 0 && (!isAutomatic || (basis === 'side' && limits !== SCREENFUL));
  const parts = found?.parts.filter(({ nodes }) => nodes.length > 1 || keepsSingles) ?? [];
  const held = new Map(parts.map((part) => [part, { ...part, nodes: [...part.nodes] }]));
  const loose = found ? found.parts.flatMap((part) => (held.has(part) ? [] : part.nodes)) : leading;
  const others: GraphNode[] = [];
  for (const node of isOneKind ? [] : members) {
    if (isResourceOrCall(node)) continue;
    const part = node.kind === 'local' || node.kind === 'data' ? found?.partOf(node) : undefined;
    ((part && held.get(part)?.nodes) ?? others).push(node);
  }
  return [...held.values(), ...loose, ...outsideGroups(outside), ...byKind(others, held.size > 0, limits)];
}
