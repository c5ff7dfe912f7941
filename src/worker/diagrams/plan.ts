import { DRIFT, PLAN_ACTIONS } from '../drawing/signs';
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
    nodes.set(node, counted[0]?.[0] ?? 'drift');
    counts.set(node, new Map<string, number>(counted[0] ? counted : [['drift', own.length]]));
  }
  return {
    meaning: 'In the plan',
    kinds: Object.entries({ ...PLAN_ACTIONS, drift: DRIFT }).map(([name, look]) => ({ name, ...look })),
    nodes,
    links: new Map(),
    counts,
    gone,
  };
}
