// Which elements a set takes for the same, and the order in which the engine visits them.
import { joinText, spend } from '../budget';
import { compare } from '../numbers/float';
import { floatText, unsignedText } from '../numbers/text';
import { withMarks, withoutMarks } from './marks';
import { compareText, sortedEntries } from './order';
import { collectionType, type Type } from './types';
import { NOT_NULL, unknownFrom } from './unknown';
import { isSequence, isWhollyKnown, type NumberValue, sequence, type Value } from './value';

const NEEDS_ESCAPE = /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;

/** As Go quotes strings, because the engine sorts by that text. */
function escapeForSorting(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (character === '"' || character === '\\') return `\\${character}`;
  if (code >= 7 && code <= 13) return `\\${'abtnvfr'[code - 7]}`;
  const [letter, width] = code < 0x80 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).padStart(width, '0')}`;
}

function quoted(text: string): string {
  spend(text.length >> 4);
  return `"${text.replace(NEEDS_ESCAPE, escapeForSorting)}"`;
}

function spell(value: Value, number: (value: NumberValue) => string): string {
  spend(1);
  if (value.kind === 'null' || value.kind === 'unknown') return '~';
  if (value.kind === 'bool') return value.value ? 'T' : 'F';
  if (value.kind === 'number') return number(value);
  if (value.kind === 'string') return quoted(value.value);
  const part = (item: Value): string => `${spell(item, number)};`;
  if (isSequence(value)) {
    const items = joinText(value.items.map(part), '');
    return value.kind === 'tuple' ? `<${items}>` : `[${items}]`;
  }
  const entries = sortedEntries(value);
  if (value.kind === 'object')
    return `<${joinText(
      entries.map(([, item]) => part(item)),
      '',
    )}>`;
  return `{${joinText(
    entries.map(([key, item]) => `${quoted(key)}:${part(item)}`),
    '',
  )}}`;
}

/** Equal for known values of one type exactly when the values are. */
export const identity = (value: Value): string =>
  spell(value, ({ value: float }) => (float.mantissa === 0n ? '0' : floatText(float)));

const sortText = (value: Value): string =>
  spell(value, ({ value: float }) => (float.negative ? '-' : '') + unsignedText(float, 'g', 10));

/** Equal for the elements that a set keeps only one of. Unlike `==`, a set tells 0 from -0. */
export const memberKey = (value: Value, text = sortText(value)): string =>
  value.kind === 'string' ? text : text + identity(value);

function compareElements(left: Value, right: Value, texts: Map<Value, string>): number {
  if (left.kind === 'null' || right.kind === 'null')
    return Number(left.kind === 'null') - Number(right.kind === 'null');
  if (left.kind === 'string' && right.kind === 'string') return compareText(left.value, right.value);
  if (left.kind === 'number' && right.kind === 'number')
    return compare(left.value, right.value) || Number(right.value.negative) - Number(left.value.negative);
  return compareText(texts.get(left) ?? '', texts.get(right) ?? '');
}

/** Marks move from the elements to the set. Unknown elements may coincide, so they make the whole set unknown. */
export function setValue(element: Type, items: readonly Value[]): Value {
  const isSettled = items.length < 2 || items.every(isWhollyKnown);
  if (!isSettled) return unknownFrom(items, collectionType('set', element), NOT_NULL);
  const texts = new Map<Value, string>();
  const seen = new Set<string>();
  let marks = 0;
  for (const item of items) {
    marks |= item.deep;
    const text = sortText(item);
    if (seen.size < seen.add(memberKey(item, text)).size) texts.set(withoutMarks(item), text);
  }
  const ordered = [...texts.keys()].sort((left, right) => compareElements(left, right, texts));
  return withMarks(sequence('set', ordered, element), marks);
}
