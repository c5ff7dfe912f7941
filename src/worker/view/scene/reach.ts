// Walks over a diagram. Each is linear in the links that it meets.
import { type Diagram, type DiagramLink, type DiagramNode, isPrincipal } from '../diagram';

/** What counts as one step of depth. A block whose contents are drawn is only a way to them. */
export const isStep = (diagram: Diagram, node: DiagramNode): boolean =>
  isPrincipal(diagram, node) && !diagram.holdsOthers(node);

/** Everything that `starts` depend on, or that depends on them, with how many steps away it is. */
export function distancesFrom(diagram: Diagram, starts: DiagramNode[], backwards: boolean): Map<DiagramNode, number> {
  const distances = new Map(starts.map((start) => [start, 0]));
  for (let ring = starts, distance = 1; ring.length > 0; distance++) {
    const queue = [...ring];
    ring = [];
    for (const node of queue) {
      for (const link of backwards ? node.readBy : node.reads) {
        const end = backwards ? link.from : link.to;
        if (distances.has(end)) continue;
        distances.set(end, distance);
        (isStep(diagram, end) ? ring : queue).push(end);
      }
    }
  }
  return distances;
}

/** The links of a shortest chain of dependencies from one of `starts` to one of `goals`. */
export function shortestWay<Link extends DiagramLink>(
  starts: Link['from'][],
  goals: ReadonlySet<DiagramNode>,
  linksOf: (node: Link['from']) => readonly Link[],
): Link[] | undefined {
  const cameBy = new Map<Link['from'], Link | undefined>(starts.map((start) => [start, undefined]));
  for (const node of cameBy.keys()) {
    for (const link of linksOf(node)) {
      if (cameBy.has(link.to)) continue;
      cameBy.set(link.to, link);
      if (!goals.has(link.to)) continue;
      const way: Link[] = [];
      for (let at: Link | undefined = link; at; at = cameBy.get(at.from)) way.push(at);
      return way.reverse();
    }
  }
  return undefined;
}

/** The outermost nodes that `starts` read, or are read by, with nothing but passages in between. */
export function acrossPassages(
  diagram: Diagram,
  starts: ReadonlySet<DiagramNode>,
  backwards: boolean,
): Set<DiagramNode> {
  const reached = new Set<DiagramNode>();
  const queue = diagram.nodes.filter(({ top }) => starts.has(top));
  for (const node of queue) {
    for (const link of backwards ? node.readBy : node.reads) {
      const { top } = backwards ? link.from : link.to;
      if (top === node.top || reached.has(top)) continue;
      reached.add(top);
      if (diagram.roleOf(top) !== 'block') queue.push(top);
    }
  }
  return reached;
}
