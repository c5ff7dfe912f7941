// The one type that several types convert to, chosen as the engine chooses it.
import { spend } from '../budget';
import {
  ANY,
  collectionType,
  isPrimitive,
  type ObjectType,
  objectType,
  partTypes,
  STRING,
  sameType,
  type Type,
  tupleType,
  UNDECIDED,
} from '../values/types';

function objectConverts(from: Type, to: ObjectType): boolean {
  for (const [name, type] of to.attributes) {
    const given = from.kind === 'object' ? from.attributes.get(name) : partTypes(from)[0];
    const mayLack = to.optional?.has(name) === true;
    if (given ? !converts(given, type) && !(mayLack && from.kind === 'map') : !mayLack) return false;
  }
  return true;
}

/** The element type that a tuple or an object has as a collection of `any`. */
export function commonElement(from: Type): Type | undefined {
  const parts = partTypes(from);
  const element = parts.length === 0 ? ANY : unify(parts);
  return element === ANY && from.kind === 'tuple' && parts.some((part) => part !== ANY) ? undefined : element;
}

/** Whether some value of one type converts to the other. */
export function converts(from: Type, to: Type): boolean {
  spend(1);
  if (from === to || from === ANY || to === ANY || from === UNDECIDED || to === UNDECIDED) return true;
  const isKeyed = from.kind === 'object' || from.kind === 'map';
  if (to.kind === 'object') return isKeyed && objectConverts(from, to);
  if (to.kind === 'tuple') {
    if (from.kind !== 'tuple' || from.elements.length !== to.elements.length) return false;
    return to.elements.every((type, at) => converts(from.elements[at] ?? ANY, type));
  }
  if (!('element' in to)) return isPrimitive(from) && (from === STRING || to === STRING);
  if (isPrimitive(from) || isKeyed !== (to.kind === 'map')) return false;
  const element = to.element === ANY && !('element' in from) ? commonElement(from) : to.element;
  return element !== undefined && partTypes(from).every((part) => converts(part, element));
}

const GENERALITY = ['string', 'number', 'bool', 'map', 'object', 'list', 'tuple', 'set', 'any'];

/** Negative when `left` is the better target for both. */
function preference(left: Type, right: Type): number {
  if (left.kind !== right.kind) return GENERALITY.indexOf(left.kind) - GENERALITY.indexOf(right.kind);
  return 'element' in left && 'element' in right ? preference(left.element, right.element) : 0;
}

const ifAllConvert = (types: readonly Type[], to: Type): Type | undefined =>
  types.every((type) => converts(type, to)) ? to : undefined;

function asCollection(kind: 'list' | 'set' | 'map', types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(partTypes));
  return element && ifAllConvert(types, collectionType(kind, element));
}

function unifyTuples(types: readonly Type[]): Type | undefined {
  const rows = types.map(partTypes);
  const first = rows[0] ?? [];
  if (rows.some((row) => row.length !== first.length)) return asCollection('list', types);
  const elements = first.map((_, at) => unify(rows.map((row) => row[at] ?? ANY)));
  if (!elements.every((type) => type !== undefined)) return undefined;
  return ifAllConvert(types, tupleType(elements)) ?? asCollection('list', types);
}

function unifyObjects(types: readonly ObjectType[]): Type | undefined {
  const names = [...(types[0]?.attributes.keys() ?? [])];
  const alike = ({ attributes }: ObjectType): boolean =>
    attributes.size === names.length && names.every((name) => attributes.has(name));
  if (!types.every(alike)) return asCollection('map', types);
  const attributes = new Map<string, Type>();
  for (const name of names) {
    const type = unify(types.map((object) => object.attributes.get(name) ?? ANY));
    if (!type) return undefined;
    attributes.set(name, type);
  }
  return ifAllConvert(types, objectType(attributes)) ?? asCollection('map', types);
}

/** Lists with tuples, or maps with objects. */
function unifyMixed(kind: 'list' | 'map', types: readonly Type[]): Type | undefined {
  const isStructural = (type: Type): boolean => type.kind === 'tuple' || type.kind === 'object';
  const collection = asCollection(kind, types.filter(isStructural));
  const unified = collection && unify([collection, ...types.filter((type) => !isStructural(type))]);
  return unified?.kind === kind ? unified : undefined;
}

function unifyDistinct(types: readonly Type[]): Type | undefined {
  const kinds = new Set(types.map((type) => type.kind));
  const hasAny = kinds.delete('any');
  if (kinds.has('undecided')) return kinds.has('string') ? ifAllConvert(types, STRING) : UNDECIDED;
  const [kind] = kinds;
  if (kinds.size === 1 && kind && !isPrimitive({ kind })) {
    if (hasAny) return ANY;
    if (kind === 'list' || kind === 'set' || kind === 'map') return asCollection(kind, types);
    return kind === 'tuple' ? unifyTuples(types) : unifyObjects(types.filter((type) => type.kind === 'object'));
  }
  if (kinds.has('object') && kinds.has('tuple')) return undefined;
  const isPair = (one: Type['kind'], other: Type['kind']): boolean =>
    kinds.size === 2 && kinds.has(one) && kinds.has(other);
  const mixed = isPair('map', 'object')
    ? unifyMixed('map', types)
    : isPair('list', 'tuple') && unifyMixed('list', types);
  // A map of `any` becomes an object if the object's attributes turn out to have no common type.
  const mayBeObject =
    types.some((type) => type.kind === 'map' && (type.open || type.vague)) &&
    types.some((type) => type.kind === 'object' && type.vague);
  if (mixed) return mayBeObject ? UNDECIDED : mixed;
  const chosen = types.toSorted(preference).find((candidate) => ifAllConvert(types, candidate));
  // Which candidate fits can turn on the parts that are not known.
  return chosen && types.some((type) => type.vague) ? UNDECIDED : chosen;
}

/** Undefined if there is none. Where an undecided type takes part, that part of the result is undecided. */
export function unify(types: readonly Type[]): Type | undefined {
  spend(types.length);
  const [first] = types;
  const others = first ? [...new Set(types)].filter((type) => !sameType(first, type)) : [];
  return first && others.length > 0 ? unifyDistinct([first, ...others]) : first;
}
