// Walks over the reference graph. Each is linear in the links that it meets.
import { type GraphNode, isBlock } from '../../graph/model';
import { isPrincipal } from '../tree/tree';

/** What counts as one step of depth. A call that Kerf can look into is only a way to its contents. */
export const isStep = (node: GraphNode): boolean =>
  isPrincipal(node) && (node.kind !== 'module' || node.opaque !== undefined);

/** Everything that `starts` depend on, or that depends on them, with how many steps away it is. */
export function distancesFrom(starts: GraphNode[], backwards: boolean): Map<GraphNode, number> {
  const distances = new Map(starts.map((start) => [start, 0]));
  for (let ring = starts, distance = 1; ring.length > 0; distance++) {
    const queue = [...ring];
    ring = [];
    for (const node of queue) {
      for (const link of backwards ? node.readBy : node.reads) {
        const end = backwards ? link.from : link.to;
        if (distances.has(end)) continue;
        distances.set(end, distance);
        (isStep(end) ? ring : queue).push(end);
      }
    }
  }
  return distances;
}

/** The nodes of a shortest chain of dependencies from one of `starts` to one of `goals`. */
export function shortestWay(starts: GraphNode[], goals: ReadonlySet<GraphNode>): GraphNode[] | undefined {
  const cameFrom = new Map<GraphNode, GraphNode | undefined>(starts.map((start) => [start, undefined]));
  for (const node of cameFrom.keys()) {
    for (const { to } of node.reads) {
      if (cameFrom.has(to)) continue;
      cameFrom.set(to, node);
      if (!goals.has(to)) continue;
      const way: GraphNode[] = [];
      for (let at: GraphNode | undefined = to; at; at = cameFrom.get(at)) way.push(at);
      return way.reverse();
    }
  }
  return undefined;
}

/** The objects of the root that `starts` read, or are read by, with nothing but referrers in between. */
export function acrossReferrers(starts: readonly GraphNode[], backwards: boolean): Set<GraphNode> {
  const reached = new Set<GraphNode>();
  const queue = [...starts];
  for (const node of queue) {
    for (const link of backwards ? node.topReadBy : node.topReads) {
      const { top } = backwards ? link.from : link.to;
      if (reached.has(top)) continue;
      reached.add(top);
      if (!isBlock(top)) queue.push(top);
    }
  }
  return reached;
}
