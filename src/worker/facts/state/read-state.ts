// State files (format 4) and `show -json` output. Only addresses, ids, names and marks are kept: no other value.

import type { Address, Key } from '../../address/address';
import { parseAddressText } from '../../address/parse';
import { AddressError } from '../../address/scan';
import { remembered } from '../../lib/remembered';
import { isGenerator } from '../../secrets/flow';
import { KnownSecrets } from '../../secrets/known-secrets';
import { isJson, isPlanFile, type Json, listIn, objectIn, textIn, Unusable } from '../json-file';
import { Pace } from '../pace';
import { hasBareSecret, type Identifiers, identifiersOf, secretsOf, textsIn } from './identifiers';

/** Attribute names, keys and indexes, from the top of an object. */
export type Path = readonly (string | number)[];

export interface StateObject extends Identifiers {
  address: Address;
  /** The names of its attributes. */
  attributes: ReadonlySet<string>;
  sensitive: readonly Path[];
}

export interface State {
  objects: StateObject[];
  /** The version of the engine that wrote it. */
  version: string;
  /** Older engines recorded only the marks that came from configuration, and not those of the provider. */
  hasProviderMarks: boolean;
}

const PULL = 'Run "terraform state pull > state.json" in the root, and drop that file.';
export const PLAN_FOR_STATE = new Unusable('A plan, not a state', PULL, 'plan');
const DAMAGED = new Unusable('Damaged state', `A resource in it has no valid address. ${PULL}`);
/** The forms of what a `random_` resource generates. If one is a secret, all are. */
const GENERATED = /^(id|result|hex|dec|b64_\w+)$/;
const MOST_PATH_STEPS = 64;

/** What kind of file it is, if it is no state that Kerf can read. */
function refusalOf(json: Json): Unusable | undefined {
  if ('encrypted_data' in json) {
    return new Unusable(
      'Encrypted state',
      'Kerf has no key. Run "tofu show -json > state.json" in the root, and drop that file.',
    );
  }
  if (isJson(json.backend) && !('resources' in json)) {
    return new Unusable(
      'Backend settings, not a state',
      `.terraform/terraform.tfstate only says where the state is. ${PULL}`,
    );
  }
  if (isPlanFile(json) || 'remote_plan_format' in json) return PLAN_FOR_STATE;
  if (typeof json.version === 'number' && json.version < 4 && 'modules' in json) {
    const detail = `It has format ${json.version}, of Terraform 0.11 or older. Kerf reads format 4: apply once with 0.12 or later.`;
    return new Unusable('Older state format', detail);
  }
  if (typeof json.version === 'number' && json.version > 4 && 'lineage' in json) {
    return new Unusable(
      'Newer state format',
      `It has format ${json.version}. Run "terraform show -json > state.json", and drop that file.`,
    );
  }
  const isRaw = json.version === 4 && (Array.isArray(json.resources) || 'lineage' in json);
  const isShown = typeof json.format_version === 'string' && (isJson(json.values) || Object.keys(json).length === 1);
  // A later format may have other keys. The reader of plans names the version.
  if (!isShown && Number.parseInt(textIn(json.format_version), 10) > 1) return PLAN_FOR_STATE;
  return isRaw || isShown
    ? undefined
    : new Unusable('Not a state or a schema', `It is JSON of another kind. ${PULL}`, 'foreign');
}

function recordedPath(steps: unknown): Path {
  return listIn(steps).map((step) => {
    const { value } = objectIn(step);
    const key = isJson(value) ? value.value : value;
    return typeof key === 'number' || typeof key === 'string' ? key : '*';
  });
}

/** `show -json` gives a copy of the object's shape, with `true` at what is sensitive. */
function shownPaths(shape: unknown, path: Path = [], found: Path[] = []): Path[] {
  if (shape === true || path.length > MOST_PATH_STEPS) found.push(path);
  else {
    const parts = Array.isArray(shape) ? shape.entries() : Object.entries(objectIn(shape));
    for (const [key, part] of parts) if (part) shownPaths(part, [...path, key], found);
  }
  return found;
}

const keyOf = (value: unknown): Key | undefined =>
  typeof value === 'string' || typeof value === 'number' ? { kind: 'known', value } : undefined;

/** One instance, as either format gives it. */
interface Entry {
  module: unknown;
  resource: Json;
  key: unknown;
  values: unknown;
  sensitive: Path[];
}

function* rawEntries(json: Json): Generator<Entry> {
  for (const resource of listIn(json.resources).map(objectIn)) {
    for (const instance of listIn(resource.instances).map(objectIn)) {
      if (instance.deposed) continue;
      const sensitive = listIn(instance.sensitive_attributes).map(recordedPath);
      const values = instance.attributes ?? instance.attributes_flat;
      yield { module: resource.module, resource, key: instance.index_key, values, sensitive };
    }
  }
}

export function* shownEntries(json: Json): Generator<Entry> {
  const modules = [objectIn(objectIn(json.values).root_module)];
  for (const module of modules) {
    for (const child of listIn(module.child_modules)) modules.push(objectIn(child));
    for (const resource of listIn(module.resources).map(objectIn)) {
      if (resource.deposed_key) continue;
      const sensitive = shownPaths(resource.sensitive_values);
      yield { module: module.address, resource, key: resource.index, values: resource.values, sensitive };
    }
  }
}

function addressOfEntry({ module, resource, key }: Entry): Address | undefined {
  const within = textIn(module) === '' ? { calls: [] } : parseAddressText(textIn(module), 'known');
  const [type, name] = [textIn(resource.type), textIn(resource.name)];
  if (within instanceof AddressError || !type || !name) return undefined;
  return {
    calls: within.calls,
    resource: { mode: resource.mode === 'data' ? 'data' : 'managed', type, name, key: keyOf(key) },
  };
}

export async function readState(json: Json): Promise<State | Unusable> {
  const refusal = refusalOf(json);
  if (refusal) return refusal;
  const pace = new Pace();
  const objects: StateObject[] = [];
  // One object's secret can reach the id of another, with no mark on the way.
  const known = new KnownSecrets();
  const outputs = Object.values(objectIn(json.outputs ?? objectIn(json.values).outputs)).map(objectIn);
  for (const { value } of outputs.filter(({ sensitive }) => sensitive === true))
    if (typeof value === 'string') known.add(value);
  const generated: string[][] = [];
  let lacksMarks = false;
  const attributeSets = new Map<string, ReadonlySet<string>>();
  for (const entry of json.version === 4 ? rawEntries(json) : shownEntries(json)) {
    if (pace.isDue) await pace.pause();
    const address = addressOfEntry(entry);
    if (!address?.resource) return DAMAGED;
    const { sensitive } = entry;
    const values = objectIn(entry.values);
    const names = Object.keys(values);
    lacksMarks ||= hasBareSecret(values, sensitive);
    const attributes = remembered(attributeSets, names.join(), () => new Set(names));
    const secrets = secretsOf(address.resource.type, values, sensitive);
    for (const secret of secrets) known.add(secret);
    const object = {
      address,
      attributes,
      sensitive,
      ...identifiersOf(address.resource.type, values, sensitive, secrets),
    };
    objects.push(object);
    if (isGenerator(address.resource.type))
      generated.push(textsIn(names.flatMap((name) => (GENERATED.test(name) ? [values[name]] : []))));
  }
  const holdsSecret = (text = ''): boolean => known.in(text).length > 0;
  for (const forms of generated) if (forms.some(holdsSecret)) for (const form of forms) known.add(form);
  for (const object of objects) {
    if (pace.isDue) await pace.pause();
    if (holdsSecret(object.id?.text)) object.id = undefined;
    if (holdsSecret(object.name?.text)) object.name = undefined;
  }
  const [version = '', major, minor] = /^(\d+)\.(\d+)\.\d+/.exec(textIn(json.terraform_version)) ?? [];
  const isRecent = Number(major) > 1 || (Number(major) === 1 && Number(minor) >= 11);
  return { objects, version, hasProviderMarks: isRecent && !lacksMarks };
}
