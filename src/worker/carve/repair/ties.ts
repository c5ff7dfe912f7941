// What gives a carve its direction, among the root's own blocks and referrers. A depends_on entry is dropped
// at the cut, so it ties nothing. replace_triggered_by cannot cross, so it ties both ends.
import { type Graph, type GraphNode, isBlock, type Link } from '../../graph/model';
import { isOrder, neededBy, needsOf } from '../verdict/needs';

export type Next = (top: GraphNode) => GraphNode[];

const isTie = (link: Link): boolean => !isOrder(link);
const isTrigger = ({ reference }: Link): boolean => reference?.role === 'trigger';

export function tiesOf(graph: Graph): { dependencies: Next; dependents: Next } {
  const below = (top: GraphNode, which: typeof isTie): GraphNode[] =>
    needsOf(graph, top)
      .filter(which)
      .map(({ to }) => to.top);
  const above = (top: GraphNode, which: typeof isTie): GraphNode[] =>
    neededBy(graph, top)
      .filter(which)
      .map(({ from }) => from.top);
  return {
    dependencies: (top) => below(top, isTie).concat(above(top, isTrigger)),
    dependents: (top) => above(top, isTie).concat(below(top, isTrigger)),
  };
}

export const blocksAmong = (nodes: Iterable<GraphNode>): Set<GraphNode> => new Set([...nodes].filter(isBlock));
