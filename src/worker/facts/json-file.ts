// Reads the JSON that the engines print. Messages never quote the file, which may hold secrets.
import { JSONParse } from 'json-with-bigint';
import { megabytes } from '../lib/limits';
import { decodeText } from '../lib/text';

export type Json = { readonly [name: string]: unknown };

/** Why a file cannot be used, with the remedy. */
export class Unusable {
  constructor(
    readonly summary: string,
    readonly detail: string,
    /** `plan` is a plan in some form, and `foreign` is nothing that an engine wrote. */
    readonly kind: 'unusable' | 'plan' | 'foreign' = 'unusable',
  ) {}
}

export const isJson = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const objectIn = (value: unknown): Json => (isJson(value) ? value : {});
export const listIn = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);
export const textIn = (value: unknown): string => (typeof value === 'string' ? value : '');
export const ownIn = (object: unknown, name: string): unknown =>
  isJson(object) && Object.hasOwn(object, name) ? object[name] : undefined;

/** A double would round a long id, so such integers are kept as their digits. */
const longIntegerAsText = (_key: string, value: unknown): unknown =>
  typeof value === 'bigint' ? String(value) : value;

/** Keeping the digits makes parsing several times slower, and few files have such a number. */
const MAY_HOLD_LONG_INTEGER = /[:,[]\s*-?\d{16}/;
const LARGEST = 256 * 1024 * 1024;

export const WRITE_PLAN =
  'Run "terraform plan -out=tfplan", then "terraform show -json tfplan > plan.json", and open plan.json.';

export const isPlanFile = (json: Json): boolean => 'planned_values' in json || 'resource_changes' in json;

/** A saved plan is a zip with an entry of this name. */
const SAVED_PLAN = /^PK.*tfplan/s;
const EVENT_STREAM = /"@module": ?"(terraform|tofu)\.ui"/;
const PLAN_AS_TEXT = /will perform the following actions|Changes to Outputs:|No changes\.|\d+ to add, \S*\d+ to change/;

function refuseText(text: string): Unusable {
  if (SAVED_PLAN.test(text)) {
    const detail = 'Only the engine can read it. Run "terraform show -json tfplan > plan.json", and open plan.json.';
    return new Unusable('A binary plan, not its JSON', detail, 'plan');
  }
  if (text.startsWith('PK')) return new Unusable('A zip, not JSON', 'Unpack it, and open the file that it holds.');
  if (text === '') return new Unusable('Empty file', 'The command that wrote it may have failed. Run it again.');
  if (!text.startsWith('{') && PLAN_AS_TEXT.test(text))
    return new Unusable('A plan as text, not JSON', `This is what the engine prints for people. ${WRITE_PLAN}`, 'plan');
  if (!text.startsWith('{') && text.includes('"planned_values":')) {
    const detail =
      'A wrapper around the engine may have printed it. Delete all but the JSON, or run the engine itself.';
    return new Unusable('Other output before the plan', detail, 'plan');
  }
  if (!text.startsWith('{')) {
    const detail = 'It does not begin with "{". The command may have lacked -json, or printed a message first.';
    return new Unusable('Not JSON', detail, 'foreign');
  }
  return new Unusable(
    'Damaged JSON',
    'It is cut short, was edited, or has other output after it. Write the file again.',
  );
}

export function parseJsonFile(text: string): Json | Unusable {
  if (EVENT_STREAM.test(text.slice(0, 1000))) {
    const detail = `"plan -json" prints progress messages, which lack the attributes that change. ${WRITE_PLAN}`;
    return new Unusable('The stream of "plan -json", not a plan', detail, 'plan');
  }
  try {
    const json: unknown = MAY_HOLD_LONG_INTEGER.test(text) ? JSONParse(text, longIntegerAsText) : JSON.parse(text);
    return isJson(json) ? json : refuseText(text);
  } catch {
    return refuseText(text);
  }
}

/** A state, a provider schema or a plan. One past the limit is never read. */
export async function readText(size: number, read: () => Promise<Uint8Array>): Promise<string | Unusable> {
  if (size > LARGEST)
    return new Unusable('File too large', `It has ${megabytes(size)}, and Kerf reads at most ${megabytes(LARGEST)}.`);
  const bytes = await read().catch(() => undefined);
  if (!bytes) return new Unusable('File cannot be read', 'It may have changed since you chose it. Choose it again.');
  return decodeText(bytes).trim();
}
