import { remembered } from '../lib/remembered';
import type { PlanOverlay } from '../plan/overlay';
import type { PlanReporter } from '../plan/report';
import type { PlanApi } from '../protocol/plan';
import { planOf } from './plan';
import type { Handlers, RootContext } from './root-context';

const reporters = new WeakMap<PlanOverlay, Promise<PlanReporter>>();

async function reporterOf(context: RootContext): Promise<PlanReporter | undefined> {
  const overlay = await planOf(context);
  if (!overlay) return undefined;
  const { PlanReporter } = await import('../plan/report');
  return remembered(reporters, overlay, () => PlanReporter.of(overlay, context.root.graph));
}

export const planApi: Handlers<PlanApi> = {
  openPlan: async ({ root }, file) => (await import('../plan/open-plan')).openPlan(root, file),
  planReport: async (context, filter) => (await reporterOf(context))?.report(filter) ?? null,
  planDetail: async (context, address) => (await reporterOf(context))?.detail(address) ?? null,
  async planAsMarkdown(context) {
    const [reporter, { planMarkdown }] = await Promise.all([reporterOf(context), import('../export/plan-markdown')]);
    if (!reporter) throw new Error('No plan is open.');
    return planMarkdown(context.root.folder, reporter.report());
  },
};
