// JSON text to and from values. No number passes through a double.
import { parseTree, visit } from 'jsonc-parser';
import { joinText, spend, spendOnEach } from '../budget';
import { Failure, Unknowable } from '../failure';
import { floatText, parseFloatText } from '../numbers/text';
import { sortedEntries } from './order';
import { sameType } from './types';
import {
  boolValue,
  composed,
  isSequence,
  NULL,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  typeOf,
  type Value,
} from './value';

const LONE_SURROGATE = /\p{Surrogate}/gu;
const wellFormed = (text: string): string => text.replace(LONE_SURROGATE, '\ufffd');

function ifJson(text: string): string | undefined {
  try {
    JSON.parse(text);
    return text;
  } catch {
    return undefined;
  }
}

/** The engine stops reading at a closing bracket that follows the value, such as one brace too many. */
function withoutStrayEnd(text: string): string {
  const value = parseTree(text);
  const end = value ? value.offset + value.length : 0;
  return /^[ \t\r\n]*[\]}]/.test(text.slice(end)) ? text.slice(0, end) : text;
}

function keyOf(written: string): string {
  const key = wellFormed(written);
  if (composed(key) !== key) throw new Unknowable('JSON with a key that is not in composed form');
  return key;
}

function literalValue(literal: unknown, source: string): Value {
  if (typeof literal === 'string') return stringValue(wellFormed(literal));
  if (typeof literal === 'boolean') return boolValue(literal);
  const float = parseFloatText(source);
  return float ? numberValue(float) : NULL;
}

function objectFrom(keys: readonly string[], values: readonly Value[]): Value {
  const entries = new Map<string, Value>();
  for (const [at, value] of values.entries()) {
    const key = keys[at] ?? '';
    const earlier = entries.get(key);
    if (earlier && !sameType(typeOf(earlier), typeOf(value))) throw new Unknowable('JSON that repeats a key');
    entries.set(key, value);
  }
  return objectValue(entries);
}

/** Arrays become tuples. It may throw `Unknowable` or `OverBudget`: outside a function, call it through `guarded`. */
export function valueFromJson(given: string): Value | Failure {
  spendOnEach(given.length);
  const text = ifJson(given) ?? ifJson(withoutStrayEnd(given));
  if (text === undefined) return new Failure('Invalid JSON', 'The text is not valid JSON.');
  let current: { keys: string[]; values: Value[] } = { keys: [], values: [] };
  const outer: (typeof current)[] = [];
  const open = (): void => {
    outer.push(current);
    current = { keys: [], values: [] };
  };
  const close = (value: Value): void => {
    current = outer.pop() ?? current;
    current.values.push(value);
  };
  visit(text, {
    onObjectBegin: open,
    onArrayBegin: open,
    onObjectProperty: (key) => void current.keys.push(keyOf(key)),
    onLiteralValue: (literal, at, length) =>
      void current.values.push(literalValue(literal, text.slice(at, at + length))),
    onObjectEnd: () => close(objectFrom(current.keys, current.values)),
    onArrayEnd: () => close(tupleValue(current.values)),
  });
  return current.values[0] ?? NULL;
}

export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

function jsonString(text: string): string {
  spendOnEach(text.length);
  return JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, unicodeEscape);
}

/** The text that `jsonencode` gives. It masks nothing, and writes an unknown as null: check the value first. */
export function valueToJson(value: Value): string {
  spend(1);
  if (value.kind === 'null' || value.kind === 'unknown') return 'null';
  if (value.kind === 'bool') return String(value.value);
  if (value.kind === 'number') return floatText(value.value);
  if (value.kind === 'string') return jsonString(value.value);
  if (isSequence(value)) return `[${joinText(value.items.map(valueToJson), ',')}]`;
  const members = sortedEntries(value).map(([key, item]) => `${jsonString(key)}:${valueToJson(item)}`);
  return `{${joinText(members, ',')}}`;
}
