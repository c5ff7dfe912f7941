// Type constraints as they are written, with the defaults of their optional attributes.
import type { Call, Expression } from '../../syntax/ast';
import { type Context, evaluate, guarded } from '../evaluate';
import type { Failure } from '../failure';
import { scopeOf } from '../scope';
import { withMarks } from '../values/marks';
import {
  ANY,
  BOOL,
  collectionType,
  mapEntries,
  NUMBER,
  objectType,
  STRING,
  type Type,
  tupleType,
  UNDECIDED,
} from '../values/types';
import { FAILED, outlined, unknownFrom } from '../values/unknown';
import { isMapping, isSequence, objectValue, tupleValue, type Value } from '../values/value';
import { convert } from './convert';

export interface Constraint {
  readonly type: Type;
  /** Gives a value the defaults. Absent if there are none. */
  readonly fill?: (value: Value) => Value;
}

const KEYWORDS = new Map<string, Type>([
  ['string', STRING],
  ['number', NUMBER],
  ['bool', BOOL],
  ['any', ANY],
  ['list', collectionType('list', ANY)],
  ['map', collectionType('map', ANY)],
]);
const QUOTED = new Map<string, Type>([
  ['string', STRING],
  ['list', collectionType('list', STRING)],
  ['map', collectionType('map', STRING)],
]);

type PartAt = (key: string | number) => Constraint | undefined;

function filler(partAt: PartAt, defaults: ReadonlyMap<string, Value> = new Map()): (value: Value) => Value {
  const fillPart = (part: Value, key: string | number): Value => partAt(key)?.fill?.(part) ?? part;
  const withDefault = (part: Value | undefined, key: string): Value | undefined => {
    const fallback = defaults.get(key);
    if (!fallback) return part && fillPart(part, key);
    if (part?.kind !== 'unknown' || part.hints.notNull)
      return fillPart(!part || part.kind === 'null' ? fallback : part, key);
    return unknownFrom([part], UNDECIDED, { notNull: fallback.kind !== 'null' });
  };
  const fillUnmarked = (value: Value): Value => {
    if (value.kind === 'map' && value.entries.size === 0 && defaults.size === 0) return value;
    if (isSequence(value)) return value.items.length === 0 ? value : tupleValue(value.items.map(fillPart));
    if (isMapping(value)) {
      const entries = mapEntries(value.entries, (part, key) => withDefault(part, key) ?? part);
      for (const [key, fallback] of defaults) if (!entries.has(key)) entries.set(key, fillPart(fallback, key));
      return objectValue(entries);
    }
    if (value.kind !== 'unknown') return value;
    const { outline, mayBeSet, attribute, notNull } = value.hints;
    const filled = outline && fillUnmarked(outline);
    if (filled && filled.kind !== 'unknown') return outlined(filled, [value], mayBeSet);
    const filledAttribute = (name: string): Value | undefined =>
      withDefault(attribute?.(name) ?? unknownFrom([value]), name);
    return unknownFrom([value], UNDECIDED, attribute ? { notNull, attribute: filledAttribute } : { notNull });
  };
  return (value) => withMarks(fillUnmarked(value), value.marks);
}

function invalid(expression: Expression, context: Context, detail: string): Constraint {
  if (expression.kind !== 'invalid') context.report(context.file.diagnose(expression, 'error', 'Invalid type', detail));
  return { type: ANY, fill: () => FAILED };
}

function readDefault(expression: Expression, { type }: Constraint, context: Context): Value {
  const given = evaluate(expression, scopeOf(new Map()), context);
  // The engine converts a default before it fills in the defaults nested in it.
  const value = conform(given, { type });
  if (value.kind !== 'failure') return value;
  context.report(context.file.diagnose(expression, 'error', 'Invalid default for an optional attribute', value.detail));
  return FAILED;
}

function readObject(argument: Expression, context: Context): Constraint {
  if (argument.kind !== 'object') return invalid(argument, context, 'Write object({ name = type, … }).');
  const parts = new Map<string, Constraint>();
  const optional = new Set<string>();
  const defaults = new Map<string, Value>();
  for (const { key, value } of argument.items) {
    if (key.kind !== 'string') return invalid(key, context, 'The name of an attribute must be a plain name.');
    const isOptional = value.kind === 'call' && value.name === 'optional';
    const [written, fallback, extra] = isOptional ? value.args : [value];
    if (!written || extra) return invalid(value, context, 'Write optional(type) or optional(type, default).');
    const part = readType(written, context);
    parts.set(key.value, part);
    if (isOptional) optional.add(key.value);
    if (fallback) defaults.set(key.value, readDefault(fallback, part, context));
  }
  const attributes = mapEntries(parts, (part) => part.type);
  const type = { ...objectType(attributes, optional.size > 0 ? optional : undefined), isWritten: true };
  const fills = defaults.size > 0 || [...parts.values()].some((part) => part.fill);
  return fills ? { type, fill: filler((key) => parts.get(String(key)), defaults) } : { type };
}

function readConstructor(call: Call, context: Context): Constraint {
  const { name, args } = call;
  const [argument] = args;
  if (!argument || args.length > 1) return invalid(call, context, `${name}(…) takes one argument.`);
  if (name === 'object') return readObject(argument, context);
  if (name === 'list' || name === 'set' || name === 'map') {
    const element = readType(argument, context);
    return { type: collectionType(name, element.type), fill: element.fill && filler(() => element) };
  }
  if (name !== 'tuple') return invalid(call, context, 'A type is built with list, set, map, tuple or object.');
  if (argument.kind !== 'tuple') return invalid(argument, context, 'Write tuple([type, …]).');
  const parts = argument.items.map((item) => readType(item, context));
  const type = tupleType(parts.map((part) => part.type));
  return parts.some((part) => part.fill) ? { type, fill: filler((at) => parts[Number(at)]) } : { type };
}

function readType(expression: Expression, context: Context): Constraint {
  if (expression.kind === 'parentheses' || expression.kind === 'wrap') return readType(expression.inner, context);
  if (expression.kind === 'call') return readConstructor(expression, context);
  const type = expression.kind === 'traversal' && expression.steps.length === 0 && KEYWORDS.get(expression.root);
  return type ? { type } : invalid(expression, context, 'Expected a type, such as string, number or list(string).');
}

/** Reads a `type` argument. A faulty part is reported, and values for that part are failed. */
export function readConstraint(expression: Expression, context: Context): Constraint {
  const quoted = expression.kind === 'string' && QUOTED.get(expression.value);
  return quoted ? { type: quoted } : readType(expression, context);
}

/** Applies a constraint's defaults and converts to its type. It never throws. */
export function conform(value: Value, { type, fill }: Constraint): Value | Failure {
  return guarded([value], () => convert(fill ? fill(value) : value, type));
}
