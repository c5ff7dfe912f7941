// Functions on maps and objects. Most need only the keys to be known, and pass unknown values through.
import { spendOnEach } from '../../budget';
import { loosen } from '../../conversion/loosen';
import { Unknowable } from '../../failure';
import type { Caller } from '../../function-table';
import { deepMarks, ownMarks, withMarks } from '../../values/marks';
import { sortedEntries } from '../../values/order';
import { ANY, collectionType, mapEntries, STRING, sameType, UNDECIDED } from '../../values/types';
import { contentOf, isNeverNull, mayHold, NOT_NULL, outlined, unknownAmong, unknownFrom } from '../../values/unknown';
import {
  elementType,
  isMapping,
  isSequence,
  listValue,
  mapValue,
  NULL,
  objectValue,
  stringValue,
  tupleValue,
  typeOf,
  type Value,
} from '../../values/value';
import {
  ANY_VALUE,
  ANYTHING,
  converted,
  type Definitions,
  fixed,
  itemsOf,
  raw,
  refuse,
  STRINGS,
  TEXT,
  TEXTS,
  textList,
  textOf,
} from '../define';

const NOT_A_MAP = 'The argument must be a map or an object.';
const LISTS_BY_KEY = collectionType('map', STRINGS);

function listOf(given: Value, side: 'keys' | 'values'): Value {
  const map = contentOf(given);
  if (map.kind === 'unknown') return unknownFrom([map], UNDECIDED, NOT_NULL);
  if (!isMapping(map)) refuse(NOT_A_MAP);
  const items = sortedEntries(map).map(([key, value]) => (side === 'keys' ? stringValue(key) : value));
  if (map !== given) return withMarks(outlined(tupleValue(items), [given]), map.marks);
  const list = map.kind === 'map' ? listValue(side === 'keys' ? STRING : elementType(map), items) : tupleValue(items);
  return withMarks(list, map.marks);
}

function lookup([given = NULL, key = NULL, fallback]: readonly Value[], caller: Caller): Value {
  const map = contentOf(given);
  if (map.kind === 'unknown') {
    return withMarks(map.hints.attribute?.(textOf(key)) ?? unknownAmong([map, fallback ?? NULL]), map.marks);
  }
  if (!isMapping(map)) refuse(NOT_A_MAP);
  const isVague = map !== given || (map.kind === 'map' && (typeOf(map).vague || typeOf(fallback ?? NULL).vague));
  if (isVague || (map.kind === 'map' && fallback?.kind === 'unknown')) caller.doubt();
  // The default of a map must suit its elements even when the key is there.
  const suited = fallback && map.kind === 'map' ? converted(fallback, elementType(map)) : fallback;
  const found = map.entries.get(textOf(key)) ?? (suited && map !== given ? loosen(suited) : suited);
  return withMarks(found ?? refuse('The key is not there, and there is no default.'), map.marks);
}

/** Of a merge with unknown maps, only the keys set after the last of them are known. */
function mergeUnknown(maps: readonly Value[]): Value {
  const attribute = (name: string): Value | undefined => {
    spendOnEach(maps.length);
    const last = maps.findLast((map) => map.kind === 'unknown' || (isMapping(map) && map.entries.has(name)));
    if (last?.kind === 'unknown') return last.hints.attribute?.(name);
    return last && isMapping(last) ? last.entries.get(name) : undefined;
  };
  const unknown = unknownAmong(
    maps.filter((map) => map.kind === 'unknown'),
    UNDECIDED,
    { notNull: true, attribute },
  );
  return withMarks(mayHold(unknown, deepMarks(maps)), ownMarks(maps.filter(isNeverNull)));
}

function checkMergeable(maps: readonly Value[]): void {
  const fits = (map: Value): boolean =>
    ['map', 'object', 'any', 'undecided'].includes((map.kind === 'null' ? map.type : map).kind) ||
    map.kind === 'unknown';
  const misfit = maps.findIndex((map) => !fits(map));
  if (misfit < 0) return;
  // The engine stops checking types at the first bare null.
  const isUnchecked = maps.slice(0, misfit).some((map) => !isMapping(map) && [ANY, UNDECIDED].includes(typeOf(map)));
  if (isUnchecked) throw new Unknowable('a merge of values that are not maps');
  refuse('All arguments must be maps or objects.');
}

function merge(args: readonly Value[]): Value {
  const maps = args.map(contentOf);
  checkMergeable(maps);
  if (maps.some((map) => map.kind === 'unknown')) return mergeUnknown(maps);
  const entries = new Map<string, Value>();
  let marks = 0;
  for (const map of maps.filter(isMapping)) {
    marks |= map.marks;
    spendOnEach(map.entries.size);
    for (const [key, value] of map.entries) entries.set(key, value);
  }
  if (args.some((map) => map.kind === 'object')) return withMarks(objectValue(entries), marks);
  const types = args.map(typeOf);
  const [first = ANY] = types;
  if (types.some(({ vague }) => vague)) return withMarks(outlined(objectValue(entries), args), marks);
  const isUniform = types.every((type) => sameType(first, type));
  if (isUniform && first.kind === 'object') throw new Unknowable('a merge of null objects, on which engines differ');
  return withMarks(isUniform && first.kind === 'map' ? mapValue(first.element, entries) : objectValue(entries), marks);
}

function zipmap(keys: string[], given: Value): Value {
  const list = contentOf(given);
  if (list.kind === 'unknown') {
    // Whatever the values are, a call that succeeds has these keys.
    return outlined(objectValue(new Map(keys.map((key) => [key, unknownFrom([list])]))), [list]);
  }
  if (!isSequence(list) || list.kind === 'set') refuse('The values must be a list or a tuple.');
  if (keys.length !== list.items.length) refuse('There must be as many keys as values.');
  const entries = new Map(list.items.map((item, at) => [keys[at] ?? '', item]));
  if (list !== given) return withMarks(outlined(objectValue(entries), [given]), list.marks);
  return withMarks(list.kind === 'list' ? mapValue(elementType(list), entries) : objectValue(entries), list.marks);
}

function transpose(map: Value): Value {
  const keysByItem = new Map<string, string[]>();
  for (const [key, list] of isMapping(map) ? sortedEntries(map) : []) {
    for (const item of itemsOf(list).map(textOf)) {
      const keys = keysByItem.get(item) ?? [];
      keys.push(key);
      keysByItem.set(item, keys);
    }
  }
  return mapValue(STRINGS, mapEntries(keysByItem, textList));
}

export const MAPS: Definitions = {
  keys: { ...fixed([ANYTHING], undefined, (map) => listOf(map, 'keys')), ignoresParts: true },
  lookup: { parameters: [ANYTHING, TEXT, ANY_VALUE], optional: 1, ignoresParts: true, call: lookup },
  merge: { parameters: [], rest: ANY_VALUE, ignoresParts: true, call: merge },
  transpose: fixed([raw({ type: LISTS_BY_KEY })], LISTS_BY_KEY, transpose),
  values: { ...fixed([ANYTHING], undefined, (map) => listOf(map, 'values')), ignoresParts: true },
  zipmap: { ...fixed([TEXTS, ANYTHING], undefined, zipmap), ignoresParts: true },
};
