import { spend } from '../../budget';
import { unify } from '../../conversion/unify';
import { Unknowable } from '../../failure';
import type { EagerFunction } from '../../function-table';
import { ownMarks, withMarks } from '../../values/marks';
import { memberKey, setValue } from '../../values/set';
import { ANY, collectionType, partTypes, type Type, tupleType } from '../../values/types';
import { elementType, listValue, tupleValue, typeOf, type Value } from '../../values/value';
import { converted, type Definitions, itemsOf, raw, refuse } from '../define';

const ANY_SET = collectionType('set', ANY);
const SET = raw({ type: ANY_SET });

/** Empty sets of no particular type leave the choice of type to the others. */
function commonType(sets: readonly Value[]): Type {
  const types = sets.filter((set) => itemsOf(set).length > 0 || elementType(set) !== ANY).map(elementType);
  const type = types.length === 0 ? ANY : (unify(types) ?? refuse('The sets must have elements of compatible types.'));
  if (type.open && types.length > 0) throw new Unknowable('sets whose elements have no type');
  return type;
}

function operation(combine: (left: readonly Value[], right: readonly Value[]) => Value[]): EagerFunction['call'] {
  return (sets) => {
    const type = commonType(sets);
    const lists = sets.map((set) => itemsOf(converted(set, collectionType('set', type))));
    if (type.vague && lists.some((items) => items.length > 0))
      throw new Unknowable('the type of a value that is not known');
    return setValue(type, lists.reduce(combine));
  };
}

const keeping = (isShared: boolean): EagerFunction['call'] =>
  operation((left, right) => {
    const others = new Set(right.map((item) => memberKey(item)));
    return left.filter((item) => others.has(memberKey(item)) === isShared);
  });

function factorType(factor: Value): Type {
  if (factor.kind !== 'tuple') return elementType(factor);
  if (factor.items.length === 0) return ANY;
  return unify(partTypes(typeOf(factor))) ?? refuse('The elements of each argument must have the same type.');
}

function setproduct(factors: readonly Value[]): Value {
  const count = factors.reduce((total, factor) => total * itemsOf(factor).length, 1);
  spend(count * factors.length);
  const types = factors.map(factorType);
  if (count > 0 && types.some((type) => type.open)) throw new Unknowable('a product of elements that have no type');
  let rows: Value[][] = count === 0 ? [] : [[]];
  for (const [at, factor] of count === 0 ? [] : factors.entries()) {
    const items = itemsOf(factor).map((item) => converted(item, types[at] ?? ANY));
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  const build = factors.some((factor) => factor.kind === 'set') ? setValue : listValue;
  return withMarks(build(tupleType(types), rows.map(tupleValue)), ownMarks(factors));
}

const FACTOR = raw({ unknowns: 'parts', keepsMarks: true });

export const SETS: Definitions = {
  setintersection: { parameters: [SET], rest: SET, returns: ANY_SET, call: keeping(true) },
  setproduct: { parameters: [FACTOR, FACTOR], rest: FACTOR, call: setproduct },
  setsubtract: { parameters: [SET, SET], returns: ANY_SET, call: keeping(false) },
  setunion: { parameters: [SET], rest: SET, returns: ANY_SET, call: operation((left, right) => left.concat(right)) },
};
