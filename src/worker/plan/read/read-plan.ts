// The output of `show -json PLAN`, format 0.x and 1.x, as both engines write it.
import { formatAddress, stepsOf, withoutKeys } from '../../address/address';
import { parseAddressText } from '../../address/parse';
import { AddressError } from '../../address/scan';
import { isJson, isPlanFile, type Json, listIn, objectIn, textIn, Unusable, WRITE_PLAN } from '../../facts/json-file';
import { Pace } from '../../facts/pace';
import { shownEntries } from '../../facts/state/read-state';
import type { PlanAction } from '../../protocol/plan';
import { isOutput, type Plan, type PlannedInstance } from '../model';
import { changedPaths, unknownAttributes, unknownPart } from './changed-paths';
import { declaredIn } from './configuration';

const NEWEST_MAJOR = 1;

/** By the plan's own actions, joined. */
const ACTIONS = new Map<string, PlanAction[]>([
  ['no-op', []],
  ['create', ['create']],
  ['update', ['update']],
  ['delete', ['delete']],
  ['read', ['read']],
  ['forget', ['forget']],
  ['delete,create', ['replace']],
  ['create,delete', ['replace']],
  ['create,forget', ['replace', 'forget']],
  ['forget,create', ['replace', 'forget']],
]);

const DAMAGED = new Unusable('Damaged plan', `A change in it has no valid address. ${WRITE_PLAN}`);
const UNKNOWN_ACTION = new Unusable(
  'Unknown action in the plan',
  'It does something to a resource that Kerf does not know, so the picture would mislead. A newer Kerf may read it.',
);

function refusalOf(json: Json): Unusable | undefined {
  const major = Number(/^\d{1,4}(?=\.|$)/.exec(textIn(json.format_version))?.[0]);
  if (major > NEWEST_MAJOR) {
    const detail = `It has format version ${major}, and Kerf reads format ${NEWEST_MAJOR}. A newer Kerf may read it.`;
    return new Unusable('Newer plan format', detail);
  }
  if ('encrypted_data' in json)
    return new Unusable('Encrypted file', 'Kerf has no key. Run "tofu show -json PLAN > plan.json", and open that.');
  if ('remote_plan_format' in json)
    return new Unusable('A saved plan, not its JSON', `It only points to a run in HCP Terraform. ${WRITE_PLAN}`);
  if (isPlanFile(json)) {
    const detail =
      'Planning failed with an error, so it lacks changes and cannot be applied. Fix the error, and plan again.';
    return json.errored === true ? new Unusable('Errored plan', detail) : undefined;
  }
  if ('provider_schemas' in json) return new Unusable('A provider schema, not a plan', WRITE_PLAN);
  const isState =
    'lineage' in json || 'values' in json || 'resources' in json || Object.keys(json).join() === 'format_version';
  return isState
    ? new Unusable('A state, not a plan', `"show -json" prints the state unless it is given a plan file. ${WRITE_PLAN}`)
    : new Unusable('Not a plan', `It is JSON of another kind. ${WRITE_PLAN}`);
}

function instanceAt(text: unknown): PlannedInstance | undefined {
  const address = parseAddressText(textIn(text), 'known');
  // The engines write no "resource." before a type that is a reserved word.
  const parsed = address instanceof AddressError ? parseAddressText(`resource.${textIn(text)}`, 'known') : address;
  if (parsed instanceof AddressError || !parsed.resource) return undefined;
  const keys = stepsOf(parsed).map(({ key }) => (key?.kind === 'known' ? key.value : null));
  return { address: textIn(text), block: formatAddress(withoutKeys(parsed)), keys, actions: [], paths: [] };
}

function readChange(entry: Json): PlannedInstance | Unusable {
  const change = objectIn(entry.change);
  const written = listIn(change.actions).join();
  const [instance, own] = [instanceAt(entry.address), ACTIONS.get(written)];
  if (!instance || !own) return instance ? UNKNOWN_ACTION : DAMAGED;
  const previous = entry.previous_address === entry.address ? undefined : instanceAt(entry.previous_address);
  const actions = [...own];
  if (previous) actions.push('move');
  if (change.importing) actions.push('import');
  const [action] = own;
  const isNew = action === 'create' || action === 'read';
  return {
    ...instance,
    actions,
    paths: action === 'update' || action === 'replace' ? changedPaths(change) : isNew ? unknownAttributes(change) : [],
    reason: /^[a-z_]{1,60}$/.exec(textIn(entry.action_reason))?.[0],
    movedFrom: previous?.address,
    createsFirst: written.startsWith('create,') || undefined,
    isDeposed: Boolean(entry.deposed) || undefined,
  };
}

function readOutputs({ output_changes: outputs }: Json): PlannedInstance[] {
  return Object.entries(objectIn(outputs)).flatMap(([name, written]) => {
    const change = objectIn(written);
    const actions = ACTIONS.get(listIn(change.actions).join()) ?? [];
    const address = `output.${name}`;
    const paths = [{ steps: ['value'], unknown: unknownPart(change.after_unknown) }];
    return actions.length > 0 ? [{ address, block: address, keys: [null], actions, paths }] : [];
  });
}

/** As the engines do, it keeps only drift that bears on the plan. All of it does in a plan that only refreshes. */
function addDrift(json: Json, instances: PlannedInstance[], isRefresh: boolean): void {
  const current = new Map(instances.filter(({ isDeposed }) => !isDeposed).map((each) => [each.address, each]));
  const relevant = new Set(listIn(json.relevant_attributes).map((each) => blockOf(objectIn(each).resource)));
  for (const entry of listIn(json.resource_drift).map(objectIn)) {
    const found = readChange(entry);
    if (found instanceof Unusable || found.isDeposed || entry.mode === 'data') continue;
    const { actions, paths, movedFrom } = found;
    const drift = actions.includes('delete') ? 'deleted' : paths.length > 0 ? paths : undefined;
    const planned = current.get(found.address);
    if (planned) planned.drift = drift;
    else if (isRefresh) instances.push({ ...found, actions: movedFrom ? ['move'] : [], paths: [], drift });
    else if (drift && relevant.has(found.block)) instances.push({ ...found, actions: [], paths: [], drift });
  }
}

const blockOf = (address: unknown): string | undefined => instanceAt(address)?.block;

/** The file does not name the mode, and OpenTofu does not say that a plan is incomplete. */
function scopeOf(json: Json, entries: Json[], instances: PlannedInstance[], hasUnchanged: boolean): Plan['scope'] {
  const planned = new Set(entries.map(({ address }) => address));
  const inState = [...shownEntries(objectIn(json.prior_state))].filter(({ resource }) => resource.mode === 'managed');
  // Format 0.1 leaves the module and the key out of an address in the state.
  const leavesOut = json.format_version !== '0.1' && inState.some(({ resource }) => !planned.has(resource.address));
  if (json.complete === false) return 'partial';
  if (leavesOut) return entries.length === 0 ? 'refresh' : 'partial';
  const managed = instances.filter((each) => !isOutput(each) && !each.isDeposed && !each.actions.includes('read'));
  const endsAll = !hasUnchanged && managed.every(({ actions }) => actions[0] === 'delete' || actions[0] === 'forget');
  return endsAll && managed.some(({ actions, reason }) => actions[0] === 'delete' && !reason) ? 'destroy' : 'whole';
}

export async function readPlan(json: Json): Promise<Plan | Unusable> {
  const refusal = refusalOf(json);
  if (refusal) return refusal;
  const pace = new Pace();
  // OpenTofu lists ephemeral resources, which every run opens and closes.
  const entries = listIn(json.resource_changes)
    .map(objectIn)
    .filter(({ mode }) => mode !== 'ephemeral');
  const instances = readOutputs(json);
  const unchanged = new Map<string, number>();
  for (const entry of entries) {
    if (pace.isDue) await pace.pause();
    const instance = readChange(entry);
    if (instance instanceof Unusable) return instance;
    if (instance.actions.length > 0) instances.push(instance);
    else unchanged.set(instance.block, (unchanged.get(instance.block) ?? 0) + 1);
  }
  const scope = scopeOf(json, entries, instances, unchanged.size > 0);
  addDrift(json, instances, scope === 'refresh');
  const deferred = listIn(json.deferred_changes).map((each) =>
    textIn(objectIn(objectIn(each).resource_change).address),
  );
  return {
    version: /^\d+\.\d+\.\d+/.exec(textIn(json.terraform_version))?.[0] ?? '',
    time: /^\d{4}-[\d-]{5}T[\d:]{8}Z$/.exec(textIn(json.timestamp))?.[0] ?? '',
    instances,
    unchanged: [...unchanged],
    declared: isJson(json.configuration) ? declaredIn(json) : null,
    deferred,
    scope,
  };
}
