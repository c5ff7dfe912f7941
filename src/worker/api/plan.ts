// The plan that a request names, laid over its root.
import { lastAnswer } from '../lib/last-answer';
import type { PlanOverlay } from '../plan/overlay';
import type { ResolvedRoot } from '../resolve/resolved-root';
import type { RootContext } from './root-context';

const overlays = lastAnswer<ResolvedRoot['graph'], Promise<PlanOverlay>>();

/** Undefined if the request names no plan. */
export function planOf({ request: { plan }, root: { graph } }: RootContext): Promise<PlanOverlay> | undefined {
  if (!plan) return undefined;
  return overlays(graph, plan.id, async () => {
    const [text, { overlayPlan }] = await Promise.all([plan.content.text(), import('../plan/overlay')]);
    return overlayPlan(graph, JSON.parse(text));
  });
}
