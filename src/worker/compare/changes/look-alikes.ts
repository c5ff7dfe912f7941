// Finds renames that lack a `moved` block. Candidates come from an index of arguments, never from trying all pairs.
import { formatAddress } from '../../address/address';
import type { Declaration, ModuleScope } from '../../config/model';
import { addressOfNode, type Graph, type GraphNode } from '../../graph/model';
import { isRepeated } from '../../graph/references';
import type { LookAlike } from '../../protocol/compare';
import { groupBy } from '../../protocol/group-by';
import { stringArgument } from '../../syntax/ast';
import { bodyTree } from '../tree/from-syntax';
import { fingerprint, type Tree } from '../tree/tree';
import type { Found } from './model';
import { callAround, type Pairing } from './pairing';

const LEAST_LIKENESS = 0.6;
/** An argument that more candidates than this share tells them apart too little to be looked up. */
const MOST_SHARING = 16;
const MOST_CANDIDATES = 32;
const FEATURE_DEPTH = 3;

interface Match {
  from: GraphNode;
  to: GraphNode;
  likeness: number;
}

/** Only blocks of one type, or calls of one module, can be the same thing. */
function familyOf({ kind, declaration: { type, body, name }, scope }: GraphNode): string {
  if (kind === 'resource') return type;
  return `module ${scope.children.get(name)?.module.folder.split('/').at(-1) ?? stringArgument(body, 'source')?.split('?')[0]}`;
}

const featureCache = new WeakMap<Declaration, Set<string>>();

function featuresOf({ declaration }: GraphNode): Set<string> {
  const known = featureCache.get(declaration);
  if (known) return known;
  const features = new Set<string>();
  function collect(node: Tree, path: string, depth: number): void {
    if (node.kind === 'blocks') for (const block of node.items) collect(block, path, depth);
    else if (!node.entries?.size || depth === FEATURE_DEPTH) features.add(path + fingerprint(node));
    else for (const [key, value] of node.entries) collect(value, `${path}${key}/`, depth + 1);
  }
  collect(bodyTree(declaration.body), '', 0);
  featureCache.set(declaration, features);
  return features;
}

function likenessOf(from: GraphNode, to: GraphNode): number {
  const [older, newer] = [featuresOf(from), featuresOf(to)];
  let shared = 0;
  for (const feature of older) if (newer.has(feature)) shared++;
  return (2 * shared) / (older.size + newer.size);
}

const isNamesake = ({ from, to }: Match): number => Number(from.declaration.name === to.declaration.name);

function matchFamily(removed: GraphNode[], added: GraphNode[]): Match[] {
  const matches: Match[] = [];
  const taken = new Set<GraphNode>();
  const take = (match: Match): void => {
    if (taken.has(match.from) || taken.has(match.to)) return;
    taken.add(match.from).add(match.to);
    matches.push(match);
  };
  const free = (nodes: GraphNode[]): GraphNode[] => nodes.filter((node) => !taken.has(node));
  const content = (node: GraphNode): string => [...featuresOf(node)].sort().join();
  for (const keyOf of [(node: GraphNode) => node.declaration.name + content(node), content]) {
    const twins = groupBy(free(added).reverse(), keyOf);
    for (const from of free(removed)) {
      const to = twins.get(keyOf(from))?.pop();
      if (to) take({ from, to, likeness: 1 });
    }
  }

  const clues = (node: GraphNode): string[] => [`name ${node.declaration.name}`, ...featuresOf(node)];
  const index = groupBy(
    free(added).flatMap((node) => clues(node).map((clue) => ({ clue, node }))),
    ({ clue }) => clue,
  );
  const near = free(removed).flatMap((from) => {
    const lists = clues(from)
      .map((clue) => index.get(clue) ?? [])
      .filter(({ length }) => length <= MOST_SHARING);
    const rarestFirst = lists.sort((first, second) => first.length - second.length).flat();
    const candidates = [...new Set(rarestFirst.map(({ node }) => node))].slice(0, MOST_CANDIDATES);
    return candidates.map((to) => ({ from, to, likeness: likenessOf(from, to) }));
  });
  // The same name in another module is evidence of its own, and there most references have become variables.
  near
    .filter((match) => match.likeness >= LEAST_LIKENESS || (isNamesake(match) && match.likeness >= LEAST_LIKENESS / 3))
    .sort((first, second) => second.likeness - first.likeness || isNamesake(second) - isNamesake(first))
    .forEach(take);
  return matches;
}

function matchAll(removed: GraphNode[], added: GraphNode[]): Match[] {
  if (removed.length === 0 || added.length === 0) return [];
  const families = groupBy(added, familyOf);
  return [...groupBy(removed, familyOf)].flatMap(([family, nodes]) =>
    families.has(family) ? matchFamily(nodes, families.get(family) ?? []) : [],
  );
}

/** The calls that lead to a baseline node, under the names that they have now. */
function presentPath(node: GraphNode, pairing: Pairing): string[] {
  if (!node.parent) return [];
  const call = pairing.fates.get(node.parent);
  return [...(call ? call.scope.path : presentPath(node.parent, pairing)), (call ?? node.parent).declaration.name];
}

function describe({ from, to, likeness }: Match, pairing: Pairing, graph: Graph): LookAlike {
  const path = presentPath(from, pairing);
  let scope: ModuleScope = graph.root.scope;
  for (const name of to.scope.path) {
    const child = name === path[scope.path.length] && scope.children.get(name);
    if (!child) break;
    scope = child;
  }
  const relativeTo = (node: GraphNode, calls: readonly string[]): string => {
    const { calls: own, resource } = addressOfNode(node);
    const outer = calls.slice(scope.path.length).map((name) => ({ name }));
    return formatAddress({ calls: resource ? outer : [...outer, ...own.slice(-1)], resource });
  };
  const isInRepeatedCall = ({ parent }: GraphNode): boolean =>
    parent !== undefined &&
    parent.scope.path.length >= scope.path.length &&
    (isRepeated(parent.declaration) || isInRepeatedCall(parent));
  const needsKeys =
    isRepeated(from.declaration) !== isRepeated(to.declaration) || isInRepeatedCall(from) || isInRepeatedCall(to);
  return {
    from: from.address,
    to: to.address,
    likeness,
    movedBlock: `moved {\n  from = ${relativeTo(from, path)}\n  to   = ${relativeTo(to, to.scope.path)}\n}\n`,
    folder: scope.module.folder,
    note: needsKeys ? 'Add the instance keys: count or for_each is involved.' : undefined,
  };
}

export function findLookAlikes(found: readonly Found[], pairing: Pairing, graph: Graph): LookAlike[] {
  // What has a note is imported or forgotten, and so neither created nor destroyed.
  const candidates = (change: Found['change'], kind: GraphNode['kind']): GraphNode[] =>
    found.flatMap((each) => {
      const node = each.change === change && !each.isSettings && !each.note && (each.after ?? each.before);
      return node && node.kind === kind ? node : [];
    });
  const calls = matchAll(candidates('removed', 'module'), candidates('added', 'module'));
  const matched = new Set(calls.flatMap(({ from, to }) => [from, to]));
  const isOutside = (node: GraphNode): boolean => !callAround(node, matched);
  const resources = matchAll(
    candidates('removed', 'resource').filter(isOutside),
    candidates('added', 'resource').filter(isOutside),
  );
  return [...calls.filter(({ from, to }) => isOutside(from) || isOutside(to)), ...resources].map((match) =>
    describe(match, pairing, graph),
  );
}
