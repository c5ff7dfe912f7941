// `true ? 1 : x` is 1 or "1", depending on the type of x. This is what stays known when that type is not.
import { spendOnText } from '../budget';
import { isSmallWhole, LITERAL_PRECISION } from '../numbers/float';
import { withMarks } from '../values/marks';
import { compareText } from '../values/order';
import { isPrimitive, mapEntries, STRING, UNDECIDED } from '../values/types';
import { contentOf, outlined, unknownFrom } from '../values/unknown';
import type { Known, Sequence, Unknown, Value } from '../values/value';
import {
  isMapping,
  isSequence,
  nullOf,
  numberValue,
  objectValue,
  PERHAPS_SENSITIVE,
  tupleValue,
} from '../values/value';

const MAY_CONVERT = /^(?:[-+.\d][-+.\deEpPinfI]*|[iI]nf|true|false)$/;

/** Whether these items keep their order and their text in any set that accepts them. */
const surviveAsSet = (items: readonly Value[]): boolean =>
  items.every((item, at) => {
    const previous = items[at - 1];
    if (item.kind !== 'string') return false;
    spendOnText(item.value.length);
    if (MAY_CONVERT.test(item.value)) return false;
    return previous?.kind !== 'string' || compareText(previous.value, item.value) < 0;
  });

function loosenSequence(value: Sequence): Value {
  const { kind, items } = value;
  if (kind === 'list') return outlined(tupleValue(items.map(loosen)), [value]);
  if (surviveAsSet(items)) return outlined(tupleValue(items), [], true);
  if (items.length > 1) return unknownFrom([value], UNDECIDED, { notNull: true });
  return outlined(tupleValue([unknownFrom(items)]), [value], true);
}

function loosenUnknown(value: Unknown): Value {
  const { outline, attribute, notNull } = value.hints;
  const primitive = value.hints.primitive || isPrimitive(value.type);
  if (value.type === STRING || (outline && isPrimitive(outline))) return value;
  if (outline) return loosen(outline);
  const loosened = (name: string): Value | undefined => {
    const found = attribute?.(name);
    return found && loosen(found);
  };
  return unknownFrom([value], UNDECIDED, attribute ? { notNull, attribute: loosened } : { notNull, primitive });
}

function loosenKnown(value: Known): Value {
  if (value.kind === 'null') return nullOf(UNDECIDED);
  if (isSequence(value)) return loosenSequence(value);
  if (value.kind === 'number' && value.value.precision < LITERAL_PRECISION) {
    // On its way through a string, a number gets the precision of a literal.
    if (!isSmallWhole(value.value)) return unknownFrom([value], UNDECIDED, { notNull: true, primitive: true });
    return outlined(numberValue({ ...value.value, hasOpenPrecision: true }), [value]);
  }
  return outlined(isMapping(value) ? objectValue(mapEntries(value.entries, loosen)) : value, [value]);
}

const loosened = new WeakMap<Value, Value>();

/** The value after unification with a type that is not known. */
export function loosen(value: Value): Value {
  if (value.kind === 'string') return value;
  let result = loosened.get(value);
  if (!result) {
    const loose = value.kind === 'unknown' ? loosenUnknown(value) : loosenKnown(value);
    result = withMarks(loose, value.marks | PERHAPS_SENSITIVE);
    loosened.set(value, result).set(result, result);
  }
  return result;
}

/** What is known of a value that may or may not have been converted. */
export function eitherOf(original: Value, converted: Value | undefined): Value {
  if (original === converted) return original;
  const after = converted && contentOf(converted);
  if (after && isMapping(original) && isMapping(after)) {
    const entries = mapEntries(original.entries, (part, key) => eitherOf(part, after.entries.get(key)));
    return withMarks(outlined(objectValue(entries), [original]), original.marks);
  }
  if (
    converted &&
    isSequence(original) &&
    isSequence(converted) &&
    original.kind !== 'set' &&
    converted.kind !== 'set'
  ) {
    const items = original.items.map((part, at) => eitherOf(part, converted.items[at]));
    return withMarks(outlined(tupleValue(items), [original]), original.marks);
  }
  return loosen(original);
}
