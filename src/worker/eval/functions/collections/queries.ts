// Functions that ask something of a collection. They answer despite unknowns when those cannot change the answer.
import { convert } from '../../conversion/convert';
import { unify } from '../../conversion/unify';
import { Unknowable } from '../../failure';
import type { EagerFunction } from '../../function-table';
import { equals } from '../../values/equality';
import { withMarks } from '../../values/marks';
import { BOOL, collectionType, NUMBER, partTypes } from '../../values/types';
import { contentOf, isNeverNull, NOT_NULL, unknownFrom } from '../../values/unknown';
import { boolValue, hasParts, integerValue, isMapping, isSequence, typeOf, type Value } from '../../values/value';
import { ANYTHING, type Definitions, fixed, itemsOf, raw, refuse } from '../define';
import { graphemes } from '../text/unicode';

function length(given: Value): Value {
  const value = contentOf(given);
  if (isSequence(value)) return withMarks(integerValue(value.items.length), value.marks);
  if (isMapping(value)) return withMarks(integerValue(value.entries.size), value.marks);
  if (given.kind === 'unknown') return unknownFrom([given], NUMBER, NOT_NULL);
  if (value.kind !== 'string') refuse('The argument must be a string or a collection.');
  return withMarks(integerValue(graphemes(value.value).length), value.marks);
}

/** `alltrue` is settled by an element that is not true, and `anytrue` by one that is. */
const quantifier = (settling: boolean): EagerFunction =>
  fixed([raw({ type: collectionType('list', BOOL), unknowns: 'parts' })], BOOL, (list) => {
    const known = itemsOf(list).filter((item) => item.kind !== 'unknown');
    if (known.some((item) => (item.kind === 'bool' && item.value) === settling)) return boolValue(settling);
    return known.length < itemsOf(list).length ? unknownFrom([list], BOOL, NOT_NULL) : boolValue(!settling);
  });

function contains(given: Value, wanted: Value): Value {
  const list = contentOf(given);
  if (list.kind === 'unknown') return unknownFrom([list, wanted], BOOL, NOT_NULL);
  if (wanted.kind === 'null') throw new Unknowable('a search for null, which only newer engines allow');
  const verdicts = itemsOf(list).map((item) => equals(item, wanted));
  if (verdicts.includes(true)) return boolValue(true);
  return verdicts.includes(undefined) ? unknownFrom([list, wanted], BOOL, NOT_NULL) : boolValue(false);
}

function index(list: Value, wanted: Value): Value {
  if (list.kind === 'set') refuse('The first argument must be a list or a tuple.');
  for (const [at, item] of itemsOf(list).entries()) {
    const verdict = equals(item, wanted);
    if (verdict !== false) return verdict ? integerValue(at) : unknownFrom([list, wanted], NUMBER, NOT_NULL);
  }
  return refuse('The item is not in the list.');
}

function coalesce(args: readonly Value[]): Value {
  const type = unify(args.map(typeOf)) ?? refuse('All arguments must have a common type.');
  for (const given of args) {
    // The engine passes over an argument that fails to convert, which the type of another one can bring about.
    const isRival = (other: Value): boolean =>
      other !== given && partTypes(typeOf(other)).length + Number(other.kind === 'unknown') > 0;
    if (type.vague && hasParts(contentOf(given)) && args.some(isRival)) return unknownFrom(args, type, NOT_NULL);
    const value = convert(given, type);
    if (value.kind === 'failure') throw new Unknowable('a conversion whose failure the engine ignores');
    if (value.kind === 'null' || (value.kind === 'string' && value.value === '')) continue;
    if (value.kind !== 'unknown' || (isNeverNull(value) && (value.hints.prefix || value.hints.outline))) return value;
    return unknownFrom(args, type, NOT_NULL);
  }
  return refuse('All arguments are null or empty strings.');
}

const MAYBE_UNKNOWN = raw({ nullable: true, unknowns: 'whole' });

export const QUERIES: Definitions = {
  alltrue: quantifier(false),
  anytrue: quantifier(true),
  coalesce: { parameters: [MAYBE_UNKNOWN], rest: MAYBE_UNKNOWN, call: coalesce },
  contains: { ...fixed([raw({ unknowns: 'whole' }), MAYBE_UNKNOWN], BOOL, contains), ignoresParts: true },
  index: fixed([raw({ unknowns: 'parts' }), raw()], NUMBER, index),
  length: { ...fixed([ANYTHING], NUMBER, length), ignoresParts: true },
};
