// Addresses of modules and resources. This folder knows no syntax tree: callers hand it tokens or text.

import { IDENTIFIER } from '../lib/identifier';

export type Key =
  | { kind: 'known'; value: string | number }
  | { kind: 'wildcard' }
  /** To be evaluated later. `expression` is whatever the caller put in the token. */
  | { kind: 'expression'; expression: unknown };

export type Mode = 'managed' | 'data' | 'ephemeral' | 'list' | 'action';

export interface CallStep {
  name: string;
  key?: Key;
}

export interface ResourceStep extends CallStep {
  mode: Mode;
  type: string;
}

/** A module path, and perhaps a resource at its end. */
export interface Address {
  calls: CallStep[];
  resource?: ResourceStep;
}

/** First words that have a meaning of their own. A resource of such a type is written `resource.TYPE.NAME`. */
export const RESERVED_WORDS: ReadonlySet<string> = new Set([
  ...['module', 'resource', 'data', 'ephemeral', 'list', 'action'],
  ...['var', 'local', 'output', 'provider', 'check'],
  ...['count', 'each', 'self', 'path', 'terraform', 'tofu', 'caller'],
  ...['template', 'lazy', 'arg'],
]);

const WHOLE_IDENTIFIER = new RegExp(`^${IDENTIFIER.source}$`, 'u');

export const isIdentifier = (text: string): boolean => WHOLE_IDENTIFIER.test(text);

export function formatResource(mode: Mode, type: string, name: string): string {
  if (mode !== 'managed') return `${mode}.${type}.${name}`;
  return RESERVED_WORDS.has(type) ? `resource.${type}.${name}` : `${type}.${name}`;
}

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\' };

/** `text` as an HCL string that holds no template. */
export function quote(text: string): string {
  const escaped = text.replace(
    /["\\\p{Cc}]/gu,
    (character) => ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `"${escaped.replace(/([$%])\{/g, '$1$1{')}"`;
}

export function formatKey(key: Key | undefined): string {
  if (!key) return '';
  if (key.kind !== 'known') return '[*]';
  return `[${typeof key.value === 'string' ? quote(key.value) : key.value}]`;
}

export function formatAddress({ calls, resource }: Address): string {
  const parts = calls.map(({ name, key }) => `module.${name}${formatKey(key)}`);
  if (resource) parts.push(formatResource(resource.mode, resource.type, resource.name) + formatKey(resource.key));
  return parts.join('.');
}

/** The address of the block that declares an instance. */
export function withoutKeys({ calls, resource }: Address): Address {
  const path = calls.map(({ name }) => ({ name }));
  if (!resource) return { calls: path };
  return { calls: path, resource: { mode: resource.mode, type: resource.type, name: resource.name } };
}

/** The calls and then the resource, as one list. */
export const stepsOf = ({ calls, resource }: Address): (CallStep | ResourceStep)[] =>
  resource ? [...calls, resource] : calls;

export const isResourceStep = (step: CallStep): step is ResourceStep => 'mode' in step;

export const hasKey = (address: Address): boolean => stepsOf(address).some(({ key }) => key);
