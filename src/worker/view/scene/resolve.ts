// Dependencies between drawn things, with the referrers between them resolved away.
// Each referrer is resolved once, to the drawn things behind it, so the work is linear in links and not in pairs.
import { stronglyConnected } from '../../graph/components';
import type { GraphNode, Link } from '../../graph/model';

type RouteKind = 'direct' | 'local' | 'data';

/** A node that passes dependencies on. One that has no owner at all ends them. */
export const THROUGH = Symbol('through');

interface Route {
  kind: RouteKind;
  hops: number;
  /** Whether some way exists in the baseline, and whether one exists now. */
  before: boolean;
  now: boolean;
}

interface Resolver<Owner> {
  ownerOf(node: GraphNode): Owner | typeof THROUGH | undefined;
  /** Against the links: from what is read to what reads it. */
  backwards?: boolean;
  /** Links that are in one revision only. */
  changes?: ReadonlyMap<Link, 'added' | 'removed'>;
  /** May give an owner to a referrer that leads to `reached` owners. It then starts dependencies of its own. */
  promote?(node: GraphNode, reached: number): Owner | undefined;
}

type Routes<Owner> = Map<Owner, Route>;

const ARRIVED: Route = { kind: 'direct', hops: 0, before: true, now: true };

/** The implicit links of a call are left out: its box or its frame stands for them. */
const isDrawn = ({ kind }: Link): boolean => kind === 'reference' || kind === 'provider';

function passing(route: Route, { kind }: GraphNode): Route {
  // The variables and outputs of a module only hand a value across its boundary.
  if (kind === 'variable' || kind === 'output') return route;
  const isData = kind === 'data' || kind === 'ephemeral' || route.kind === 'data';
  return { ...route, kind: isData ? 'data' : 'local', hops: route.hops + 1 };
}

function inRevision(route: Route, change: 'added' | 'removed' | undefined): Route {
  if (!change) return route;
  return change === 'added' ? { ...route, before: false } : { ...route, now: false };
}

function keepShortest<Owner>(routes: Routes<Owner>, owner: Owner, route: Route): void {
  const known = routes.get(owner);
  if (known && known.hops <= route.hops && known.before >= route.before && known.now >= route.now) return;
  const { kind, hops } = known && known.hops <= route.hops ? known : route;
  routes.set(owner, known ? { kind, hops, before: known.before || route.before, now: known.now || route.now } : route);
}

/** Calls `found` for each owner that a link of one of `starts` leads to, other than the start's own. */
export function resolveLinks<Owner>(
  starts: readonly GraphNode[],
  { ownerOf, backwards, changes, promote }: Resolver<Owner>,
  found: (from: Owner, to: Owner, route: Route, start: GraphNode) => void,
): void {
  const linksOf = (node: GraphNode): Link[] => (backwards ? node.readBy : node.reads);
  const endOf = (link: Link): GraphNode => (backwards ? link.from : link.to);

  const referrers: GraphNode[] = [];
  const indexOf = new Map<GraphNode, number>();
  const referrersAfter = (node: GraphNode): number[] => {
    const indexes: number[] = [];
    for (const link of linksOf(node)) {
      const end = endOf(link);
      if (!isDrawn(link) || ownerOf(end) !== THROUGH) continue;
      const index = indexOf.get(end) ?? referrers.push(end) - 1;
      indexOf.set(end, index);
      indexes.push(index);
    }
    return indexes;
  };
  for (const start of starts) referrersAfter(start);
  const successors: number[][] = [];
  for (const referrer of referrers) successors.push(referrersAfter(referrer));

  const component = stronglyConnected(referrers.length, (vertex, index) => successors[vertex]?.[index]);
  const rings: GraphNode[][] = [];
  referrers.forEach((referrer, index) => {
    const at = component[index] ?? 0;
    rings[at] ??= [];
    rings[at].push(referrer);
  });

  const behind = new Map<GraphNode, Routes<Owner>>();
  const follow = (link: Link, visit: (owner: Owner, route: Route) => void): void => {
    const end = endOf(link);
    const owner = isDrawn(link) ? ownerOf(end) : undefined;
    if (owner === undefined) return;
    const change = changes?.get(link);
    if (owner !== THROUGH) visit(owner, inRevision(ARRIVED, change));
    else for (const [reached, route] of behind.get(end) ?? []) visit(reached, inRevision(route, change));
  };

  const promoted: GraphNode[] = [];
  for (const ring of rings) {
    const routes: Routes<Owner> = new Map();
    for (const referrer of ring) {
      for (const link of linksOf(referrer)) {
        follow(link, (owner, route) => keepShortest(routes, owner, passing(route, referrer)));
      }
    }
    for (const referrer of ring) {
      if (promote?.(referrer, routes.size) !== undefined) promoted.push(referrer);
      else if (routes.size > 0) behind.set(referrer, routes);
    }
  }

  for (const start of [...starts, ...promoted]) {
    const from = ownerOf(start);
    if (from === undefined || from === THROUGH) continue;
    const visit = (to: Owner, route: Route): void => {
      if (to !== from) found(from, to, route, start);
    };
    for (const link of linksOf(start)) follow(link, visit);
  }
}
