import { PLAN_ACTIONS } from '../drawing/signs';
import type { GraphNode } from '../graph/model';
import { countsOf } from '../plan/model';
import type { PlanOverlay } from '../plan/overlay';
import type { Changes } from '../view/diagram';

/** The changes of the diagram of `overlay.graph`. A node's kind is the gravest action of its instances. */
export function planChanges({ instances, gone }: PlanOverlay): Changes {
  const nodes = new Map<GraphNode, string>();
  const counts = new Map<GraphNode, ReadonlyMap<string, number>>();
  for (const [node, own] of instances) {
    const counted = countsOf(own);
    if (!counted[0]) continue;
    nodes.set(node, counted[0][0]);
    counts.set(node, new Map(counted));
  }
  return {
    meaning: 'In the plan',
    kinds: Object.entries(PLAN_ACTIONS).map(([name, look]) => ({ name, ...look })),
    nodes,
    links: new Map(),
    counts,
    gone,
  };
}
