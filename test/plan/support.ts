import { causeLead, causeName, reasonText } from '../../src/worker/lib/plan-wording';
import { apiWith } from '../support/api';
import { projectOf } from '../support/projects';

let files = 0;

/** `plan` is bytes, text, or what to write as JSON. */
export const fileOf = (plan) => ({
  id: String(++files),
  name: 'plan.json',
  content: new Blob([typeof plan === 'string' || plan instanceof Uint8Array ? plan : JSON.stringify(plan)]),
});

/** The calls about a root with a plan on it. `project` may be files. */
export async function withPlan(project, plan, root = '.') {
  const api = await apiWith(project.source ? project : projectOf(project), root);
  const opened = await api.openPlan(fileOf(plan));
  api.request.plan = opened.plan;
  return { ...api, opened };
}

export const exportedPlan = async (api) => JSON.parse(await (await api.exportSplit({ parts: [] })).text()).plan;

/** By address, the sentences that say why it changes. */
export async function whyOf(api) {
  const { origins, effects } = await api.planReport('');
  const sentences = ({ causes, reasons }) => [
    ...causes.items.map((cause) => `${causeLead(cause)} ${causeName(cause)}`),
    ...reasons.map((reason) => reasonText(reason)),
  ];
  return Object.fromEntries([...origins.items, ...effects.items].map((each) => [each.address, sentences(each)]));
}

export const change = (address, actions, sides = {}, more = {}) => ({
  address,
  mode: address.startsWith('data.') ? 'data' : 'managed',
  change: { actions: actions.split(','), ...sides },
  ...more,
});

/** Without its configuration, which is optional. */
export const planOf = (...changes) => ({ format_version: '1.2', planned_values: {}, resource_changes: changes });
