import { spend, spendOnEach } from '../budget';

interface Traits {
  /** Some part of it is `UNDECIDED`. */
  readonly vague: boolean;
  /** Some part of it is `ANY`, or an optional attribute: no value has to end up with just this type. */
  readonly open: boolean;
}

interface SimpleType extends Traits {
  readonly kind: 'string' | 'number' | 'bool' | 'any' | 'undecided';
}

export interface CollectionType extends Traits {
  readonly kind: 'list' | 'set' | 'map';
  readonly element: Type;
}

interface TupleType extends Traits {
  readonly kind: 'tuple';
  readonly elements: readonly Type[];
}

export interface ObjectType extends Traits {
  readonly kind: 'object';
  readonly attributes: ReadonlyMap<string, Type>;
  readonly optional: ReadonlySet<string> | undefined;
  /** It stands in the source. The attribute names of any other type come from values, and can be secret. */
  readonly isWritten?: boolean;
}

export type Type = SimpleType | CollectionType | TupleType | ObjectType;

export const STRING: Type = { kind: 'string', vague: false, open: false };
export const NUMBER: Type = { kind: 'number', vague: false, open: false };
export const BOOL: Type = { kind: 'bool', vague: false, open: false };
/** The constraint `any`, and the type of a bare `null`. */
export const ANY: Type = { kind: 'any', vague: false, open: true };
/** A type that the engine will know and Kerf does not, such as that of a resource's attribute. */
export const UNDECIDED: Type = { kind: 'undecided', vague: true, open: false };

export const collectionType = (kind: CollectionType['kind'], element: Type): CollectionType => ({
  kind,
  element,
  vague: element.vague,
  open: element.open,
});

export function tupleType(elements: readonly Type[]): Type {
  return {
    kind: 'tuple',
    elements,
    vague: elements.some((type) => type.vague),
    open: elements.some((type) => type.open),
  };
}

export function objectType(attributes: ReadonlyMap<string, Type>, optional?: ReadonlySet<string>): ObjectType {
  let vague = false;
  let open = optional !== undefined;
  for (const type of attributes.values()) {
    vague ||= type.vague;
    open ||= type.open;
  }
  return { kind: 'object', attributes, optional, vague, open };
}

export const isPrimitive = ({ kind }: { kind: string }): boolean =>
  kind === 'string' || kind === 'number' || kind === 'bool';

export const isSequenceType = ({ kind }: Type): boolean => kind === 'list' || kind === 'set' || kind === 'tuple';

export function mapEntries<From, To>(
  entries: Iterable<[string, From]>,
  change: (value: From, key: string) => To,
): Map<string, To> {
  const changed = new Map<string, To>();
  for (const [key, value] of entries) changed.set(key, change(value, key));
  spend(changed.size);
  return changed;
}

/** The types directly inside a type. */
export function partTypes(type: Type): readonly Type[] {
  if (type.kind === 'object') {
    spendOnEach(type.attributes.size);
    return [...type.attributes.values()];
  }
  if (type.kind === 'tuple') return type.elements;
  return 'element' in type ? [type.element] : [];
}

function closer(any: Type): (type: Type) => Type {
  const closed = new WeakMap<Type, Type>();
  const build = (type: Type): Type => {
    if (type.kind === 'object') return objectType(mapEntries(type.attributes, close));
    if (type.kind === 'tuple') return tupleType(type.elements.map(close));
    return 'element' in type ? collectionType(type.kind, close(type.element)) : any;
  };
  const close = (type: Type): Type => {
    if (!type.open) return type;
    const result = closed.get(type) ?? build(type);
    closed.set(type, result);
    return result;
  };
  return close;
}

export const withoutOptional = closer(ANY);

/** The type of an unknown value that meets a constraint. */
export const undecided = closer(UNDECIDED);

/** Whether two types are written alike. Two vague types can still turn out to differ. */
export function sameType(left: Type, right: Type | undefined): boolean {
  if (left === right) return true;
  if (left.kind !== right?.kind || left.vague !== right.vague || left.open !== right.open) return false;
  spend(1);
  if (left.kind === 'tuple' && right.kind === 'tuple') {
    const others = right.elements;
    if (left.elements.length !== others.length) return false;
    spendOnEach(others.length);
    return left.elements.every((type, at) => sameType(type, others[at]));
  }
  if (left.kind === 'object' && right.kind === 'object') {
    if (left.attributes.size !== right.attributes.size || left.optional !== right.optional) return false;
    spendOnEach(left.attributes.size);
    for (const [name, type] of left.attributes) if (!sameType(type, right.attributes.get(name))) return false;
    return true;
  }
  return 'element' in left && 'element' in right && sameType(left.element, right.element);
}

/** A short name such as "list of string". It names no attribute, because keys can be secret. */
export function typeName(type: Type): string {
  if ('element' in type) {
    return type.element === ANY || type.element === UNDECIDED ? type.kind : `${type.kind} of ${typeName(type.element)}`;
  }
  return type === UNDECIDED ? 'any' : type.kind;
}
