// State files (format 4) and `show -json` output. Only addresses, ids, names and marks are kept: no other value.
import type { Address, Key } from '../../address/address';
import { parseAddressText } from '../../address/parse';
import { AddressError } from '../../address/scan';
import { isJson, type Json, listIn, objectIn, textIn, Unusable } from '../json-file';
import { remembered } from '../scope/memo';
import { type Identifiers, identifiersOf, SecretFinder, secretsOf } from './identifiers';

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
const DAMAGED = new Unusable('Damaged state', `A resource in it has no valid address. ${PULL}`);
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
  if ('planned_values' in json || 'resource_changes' in json) {
    return new Unusable('A plan, not a state', `This is the JSON of a plan. ${PULL}`);
  }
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
  return isRaw || isShown
    ? undefined
    : new Unusable('Not a state or a schema', `It is JSON of another kind. ${PULL}`, true);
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

class ObjectList {
  readonly objects: StateObject[] = [];
  readonly finder = new SecretFinder();
  isDamaged = false;
  readonly #attributeSets = new Map<string, ReadonlySet<string>>();

  add(module: unknown, resource: Json, key: unknown, values: unknown, sensitive: Path[]): void {
    const within = textIn(module) === '' ? { calls: [] } : parseAddressText(textIn(module), 'known');
    const [type, name] = [textIn(resource.type), textIn(resource.name)];
    if (within instanceof AddressError || !type || !name) {
      this.isDamaged = true;
      return;
    }
    const mode = resource.mode === 'data' ? 'data' : 'managed';
    const names = Object.keys(objectIn(values));
    const attributes = remembered(this.#attributeSets, names.join(), () => new Set(names));
    const address: Address = { calls: within.calls, resource: { mode, type, name, key: keyOf(key) } };
    const secrets = secretsOf(objectIn(values), sensitive);
    for (const secret of secrets) this.finder.add(secret);
    this.objects.push({ address, attributes, sensitive, ...identifiersOf(type, objectIn(values), sensitive, secrets) });
  }
}

function readRaw(json: Json, list: ObjectList): void {
  for (const resource of listIn(json.resources).map(objectIn)) {
    for (const instance of listIn(resource.instances).map(objectIn)) {
      if (instance.deposed) continue;
      const sensitive = listIn(instance.sensitive_attributes).map(recordedPath);
      list.add(
        resource.module,
        resource,
        instance.index_key,
        instance.attributes ?? instance.attributes_flat,
        sensitive,
      );
    }
  }
}

function readShown(json: Json, list: ObjectList): void {
  const modules = [objectIn(objectIn(json.values).root_module)];
  for (const module of modules) {
    for (const child of listIn(module.child_modules)) modules.push(objectIn(child));
    for (const resource of listIn(module.resources).map(objectIn)) {
      if (resource.deposed_key) continue;
      list.add(module.address, resource, resource.index, resource.values, shownPaths(resource.sensitive_values));
    }
  }
}

export function readState(json: Json): State | Unusable {
  const refusal = refusalOf(json);
  if (refusal) return refusal;
  const list = new ObjectList();
  (json.version === 4 ? readRaw : readShown)(json, list);
  for (const object of list.objects) {
    object.id = list.finder.cleared(object.id);
    object.name = list.finder.cleared(object.name);
  }
  const [version = '', major, minor] = /^(\d+)\.(\d+)\.\d+/.exec(textIn(json.terraform_version)) ?? [];
  const hasProviderMarks = Number(major) > 1 || (Number(major) === 1 && Number(minor) >= 11);
  return list.isDamaged ? DAMAGED : { objects: list.objects, version, hasProviderMarks };
}
