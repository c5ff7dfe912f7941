// JSON text to and from values. No number passes through a double.
import { visit } from 'jsonc-parser';
import { spend, spendOnText } from '../budget';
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

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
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
export function valueFromJson(text: string): Value | Failure {
  spendOnText(text.length);
  if (!isJson(text)) return new Failure('Invalid JSON', 'The text is not valid JSON.');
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
    onObjectProperty: (key) => void current.keys.push(composed(wellFormed(key))),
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
  spendOnText(text.length);
  return JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, unicodeEscape);
}

/** The text that `jsonencode` gives. It masks nothing, and writes an unknown as null: check the value first. */
export function valueToJson(value: Value): string {
  spend(1);
  if (value.kind === 'null' || value.kind === 'unknown') return 'null';
  if (value.kind === 'bool') return String(value.value);
  if (value.kind === 'number') return floatText(value.value);
  if (value.kind === 'string') return jsonString(value.value);
  if (isSequence(value)) return `[${value.items.map(valueToJson).join(',')}]`;
  const members = sortedEntries(value).map(([key, item]) => `${jsonString(key)}:${valueToJson(item)}`);
  return `{${members.join(',')}}`;
}
