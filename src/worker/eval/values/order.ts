// The order in which the engine sorts strings and visits keys.
import { spend } from '../budget';
import type { Mapping, Value } from './value';

/** Moves surrogates above the rest, so that UTF-16 units sort as UTF-8 bytes do. */
const rank = (unit: number): number => (unit >= 0xd800 && unit < 0xe000 ? unit + 0x10000 : unit);

export function compareText(left: string, right: string): number {
  const length = Math.min(left.length, right.length);
  let at = 0;
  while (at < length && left.charCodeAt(at) === right.charCodeAt(at)) at++;
  spend(at >> 5);
  return at < length ? rank(left.charCodeAt(at)) - rank(right.charCodeAt(at)) : left.length - right.length;
}

const sorted = new WeakMap<Mapping['entries'], readonly [string, Value][]>();

export function sortedEntries({ entries }: Mapping): readonly [string, Value][] {
  spend(entries.size);
  const result = sorted.get(entries) ?? [...entries].sort(([left], [right]) => compareText(left, right));
  sorted.set(entries, result);
  return result;
}
