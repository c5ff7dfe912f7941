import { stronglyConnected } from '../lib/components';
import type { Diagnostic } from '../protocol/diagnostic';
import { type GraphNode, hopOf, isDependency, type Link, placeOfLink } from './model';

const NAMED_IN_DETAIL = 8;

/** The shortest way from `start` to `end`, which may be the same node, over links that `allows` takes. */
export function shortestRoute(start: GraphNode, end: GraphNode, allows: (link: Link) => boolean): Link[] {
  const arrivedBy = new Map<GraphNode, Link>();
  const queue = [start];
  for (const node of queue) {
    for (const link of node.reads) {
      if (!allows(link) || arrivedBy.has(link.to)) continue;
      arrivedBy.set(link.to, link);
      queue.push(link.to);
    }
    if (arrivedBy.has(end)) break;
  }
  const route: Link[] = [];
  for (let link = arrivedBy.get(end); link; link = link.from === start ? undefined : arrivedBy.get(link.from)) {
    route.push(link);
  }
  return route.reverse();
}

/** One cycle of each component that has any. */
function cyclesOf(nodes: GraphNode[], component: Int32Array, counts: (node: GraphNode) => boolean): Link[][] {
  const seen = new Set<number | undefined>();
  const cycles: Link[][] = [];
  for (const node of nodes) {
    const own = component[node.id];
    const isInside = (other: GraphNode): boolean => component[other.id] === own && counts(other);
    if (seen.has(own) || !counts(node) || !node.reads.some((link) => isDependency(link) && isInside(link.to))) continue;
    seen.add(own);
    cycles.push(shortestRoute(node, node, (link) => isDependency(link) && isInside(link.to)));
  }
  return cycles;
}

function describe(cycle: Link[], at: Link, opaque: GraphNode | undefined): Diagnostic {
  const names = cycle.slice(0, NAMED_IN_DETAIL).map(({ from }) => from.address);
  const ring = [...names, cycle.length > NAMED_IN_DETAIL ? `… (${cycle.length} in all)` : names[0]].join(' → ');
  const common = { place: placeOfLink(at), hops: cycle.map(hopOf) };
  if (opaque) {
    const detail = `${ring}. Kerf cannot see inside ${opaque.address}, where the loop may well be open.`;
    return { severity: 'note', summary: 'Possible cycle through a module that is not loaded', detail, ...common };
  }
  const detail = cycle.length === 1 ? `${names[0]} reads itself.` : `${ring}.`;
  return { severity: 'error', summary: 'Dependency cycle', detail: `${detail} Terraform cannot plan this.`, ...common };
}

function componentsOf(nodes: GraphNode[], counts: (link: Link) => boolean): Int32Array {
  const counted = nodes.map(({ reads }) => reads.filter(counts));
  return stronglyConnected(nodes.length, (id, index) => counted[id]?.[index]?.to.id);
}

/** The certain cycles, and then those that close only through an opaque call. */
function findAmongDependencies(nodes: GraphNode[]): Link[][] {
  const possible = componentsOf(nodes, isDependency);
  const certain = componentsOf(nodes, (link) => isDependency(link) && !link.from.opaque);
  const real = cyclesOf(nodes, certain, ({ opaque }) => !opaque);
  const componentOf = ([link]: Link[]): number | undefined => link && possible[link.from.id];
  const explained = new Set(real.map(componentOf));
  return [...real, ...cyclesOf(nodes, possible, () => true).filter((cycle) => !explained.has(componentOf(cycle)))];
}

/** Explains each cycle once, however often its module is called. */
export function findCycles(nodes: GraphNode[], links: Link[]): { cycles: Link[][]; diagnostics: Diagnostic[] } {
  const hasAny = links.some(({ from, to }) => to.component === from.component);
  const found = hasAny ? findAmongDependencies(nodes) : [];
  const reported = new Set<unknown>();
  const cycles: Link[][] = [];
  const diagnostics: Diagnostic[] = [];
  for (const cycle of found) {
    const written = cycle.find(({ reference }) => reference);
    if (!written || reported.has(written.reference)) continue;
    reported.add(written.reference);
    cycles.push(cycle);
    diagnostics.push(describe(cycle, written, cycle.find(({ from }) => from.opaque)?.from));
  }
  return { cycles, diagnostics };
}
