// Functions on sequences. Most need only the length to be known, and pass unknown items through.
import { spend, spendOnEach } from '../../budget';
import { loosen } from '../../conversion/loosen';
import { unify } from '../../conversion/unify';
import { Unknowable } from '../../failure';
import type { Caller, EagerFunction } from '../../function-table';
import { ownMarks, withMarks } from '../../values/marks';
import { identity } from '../../values/set';
import { ANY, collectionType, STRING, UNDECIDED } from '../../values/types';
import { contentOf, mayBeSequence, mayHold, NOT_NULL, outlined, unknownAmong, unknownFrom } from '../../values/unknown';
import type { Sequence, Value } from '../../values/value';
import { elementType, isSequence, listValue, nullOf, sequence, tupleValue, typeOf } from '../../values/value';
import { ANYTHING, converted, type Definitions, fixed, INTEGER, itemsOf, raw, refuse, STRINGS } from '../define';

const LIST = collectionType('list', ANY);

/** Applies `work` to a known sequence, or to the content of one whose type is open. */
function onSequence(given: Value, work: (list: Sequence, isExact: boolean) => Value): Value {
  const list = contentOf(given);
  if (list.kind === 'unknown') return unknownFrom([list]);
  if (!isSequence(list)) refuse('The argument must be a list or a tuple.');
  return withMarks(work(list, list === given), list.marks);
}

const orderedItems = (list: Sequence): readonly Value[] =>
  list.kind === 'set' ? refuse('The elements of a set have no index. Convert it with tolist first.') : list.items;

function rearranged(list: Sequence, items: readonly Value[], isExact: boolean): Value {
  if (!isExact) return outlined(tupleValue(items), [list]);
  return sequence(list.kind === 'tuple' ? 'tuple' : 'list', items, elementType(list));
}

const element = (given: Value, index: number): Value =>
  onSequence(given, (list) => orderedItems(list).at(index % list.items.length || 0) ?? refuse('The list is empty.'));

function slice(given: Value, start: number, end: number): Value {
  if (start < 0 || end < start) refuse('The indexes must be in order and not negative.');
  if (contentOf(given).kind === 'unknown') {
    // Whatever the list is, a call that succeeds has this many items.
    spend(end - start);
    const items = Array<Value>(end - start).fill(unknownAmong([given], elementType(given)));
    return withMarks(outlined(tupleValue(items), [given]), given.marks);
  }
  return onSequence(given, (list, isExact) => {
    const items = orderedItems(list);
    return end > items.length
      ? refuse('The end is past that of the list.')
      : rearranged(list, items.slice(start, end), isExact);
  });
}

const one = (given: Value): Value =>
  onSequence(given, (list, isExact) => {
    if (list.items.length > 1) refuse('The collection has more than one element.');
    return list.items[0] ?? nullOf(isExact ? elementType(list) : UNDECIDED);
  });

function concat(args: readonly Value[], caller: Caller): Value {
  const lists = args.map(contentOf);
  if (lists.some((list) => list.kind === 'unknown')) return unknownFrom(args, UNDECIDED, NOT_NULL);
  spendOnEach(lists.reduce((count, list) => count + (isSequence(list) ? list.items.length : 0), 0));
  const itemsIn = (all: readonly Value[]): Value[] =>
    all.flatMap((list) => (isSequence(list) ? orderedItems(list) : refuse('All arguments must be lists or tuples.')));
  const items = itemsIn(lists);
  const marks = ownMarks(lists);
  if (args.some((list) => list.kind === 'tuple')) return withMarks(tupleValue(items), marks);
  const types = args.map(typeOf);
  const type = unify(types);
  if (types.some(({ vague }) => vague)) {
    caller.doubt();
    return withMarks(outlined(tupleValue(items.map(loosen)), args), marks);
  }
  if (!type || !('element' in type)) return withMarks(tupleValue(items), marks);
  const joined = itemsIn(lists.map((list) => converted(list, type)));
  if (type.open && joined.length > 0) return withMarks(converted(tupleValue(joined), type), marks);
  return withMarks(listValue(type.element, joined), marks);
}

function flatten(given: Value): Value {
  const items: Value[] = [];
  const blockers: Value[] = [];
  let marks = 0;
  const collect = (part: Value): void => {
    spend(1);
    const content = contentOf(part);
    if (isSequence(content)) {
      marks |= content.marks;
      content.items.forEach(collect);
    } else if (mayBeSequence(content)) blockers.push(part);
    else items.push(part);
  };
  return onSequence(given, (list) => {
    collect(list);
    return blockers.length > 0
      ? withMarks(mayHold(unknownAmong(blockers, UNDECIDED, NOT_NULL), list.deep), marks)
      : withMarks(tupleValue(items), marks);
  });
}

function chunklist(list: Value, size: number): Value {
  if (size < 0) refuse('The size must not be negative.');
  const items = itemsOf(list);
  const chunks: Value[] = [];
  for (let at = 0; at < items.length; at += size || items.length) {
    chunks.push(listValue(elementType(list), items.slice(at, at + (size || items.length))));
  }
  return withMarks(listValue(typeOf(list), chunks), list.marks);
}

function distinct(list: Value): Value {
  const seen = new Set<string>();
  return listValue(
    elementType(list),
    itemsOf(list).filter((item) => seen.size < seen.add(identity(item)).size),
  );
}

function compact(list: Value): Value {
  const kept = itemsOf(list).filter((item) => item.kind !== 'null' && !(item.kind === 'string' && item.value === ''));
  const mayGo = kept.some((item) => item.kind === 'unknown' && !item.hints.prefix);
  return mayGo ? unknownFrom([list], STRINGS, NOT_NULL) : listValue(STRING, kept);
}

function coalescelist(args: readonly Value[]): Value {
  for (const given of args) {
    const { kind } = given.kind === 'null' ? given.type : given;
    if (kind !== 'list' && kind !== 'tuple' && kind !== 'unknown' && kind !== 'undecided') {
      if (args.some((other) => other.kind === 'unknown')) throw new Unknowable('the type of a value that is not known');
      refuse('All arguments must be lists or tuples.');
    }
  }
  for (const given of args) {
    const list = contentOf(given);
    if (list.kind === 'unknown') return unknownFrom(args, UNDECIDED, NOT_NULL);
    if (isSequence(list) && list.items.length > 0) return given;
  }
  return refuse('All the lists are empty.');
}

function matchkeys(values: Value, keys: Value, wanted: Value): Value {
  const type = unify([typeOf(keys), typeOf(wanted)]) ?? refuse('The keys and the search set must have the same type.');
  if (type.vague || type.open) throw new Unknowable('a search among values without a type');
  const identities = itemsOf(converted(keys, type)).map(identity);
  if (identities.length !== itemsOf(values).length) refuse('There must be as many keys as values.');
  const searched = new Set(itemsOf(converted(wanted, type)).map(identity));
  return listValue(
    elementType(values),
    itemsOf(values).filter((_, at) => searched.has(identities[at] ?? '')),
  );
}

const shallow = (definition: EagerFunction): EagerFunction => ({ ...definition, ignoresParts: true });
const KNOWN_LIST = raw({ type: LIST });

export const LISTS: Definitions = {
  chunklist: fixed(
    [raw({ type: LIST, unknowns: 'parts', keepsMarks: true }), INTEGER],
    collectionType('list', LIST),
    chunklist,
  ),
  coalescelist: shallow({ parameters: [], rest: raw({ nullable: true, unknowns: 'whole' }), call: coalescelist }),
  compact: fixed([raw({ type: STRINGS, unknowns: 'parts' })], STRINGS, compact),
  concat: shallow({ parameters: [ANYTHING], rest: ANYTHING, call: concat }),
  distinct: fixed([KNOWN_LIST], LIST, distinct),
  element: shallow(fixed([ANYTHING, INTEGER], undefined, element)),
  flatten: shallow(fixed([ANYTHING], undefined, flatten)),
  matchkeys: fixed([KNOWN_LIST, KNOWN_LIST, KNOWN_LIST], LIST, matchkeys),
  one: shallow(fixed([raw({ unknowns: 'whole' })], undefined, one)),
  reverse: shallow(
    fixed([ANYTHING], undefined, (given) =>
      onSequence(given, (list, isExact) => rearranged(list, list.items.toReversed(), isExact)),
    ),
  ),
  slice: shallow(fixed([ANYTHING, INTEGER, INTEGER], undefined, slice)),
};
