// The value of an input variable: where it comes from, its type, and its default.
import { flagOf } from '../../config/flags';
import type { Declaration } from '../../config/model';
import { type Constraint, conform, readConstraint } from '../../eval/conversion/constraint';
import { evaluate, guarded } from '../../eval/evaluate';
import { Failure } from '../../eval/failure';
import { scopeOf } from '../../eval/scope';
import { valueToJson } from '../../eval/values/json';
import { markSensitive, withMarks } from '../../eval/values/marks';
import { ANY, isPrimitive, STRING } from '../../eval/values/types';
import { FAILED, isNeverNull, unknownFrom, waitingFor } from '../../eval/values/unknown';
import { isWhollyKnown, stringValue, type Value } from '../../eval/values/value';
import type { Diagnostic } from '../../protocol/diagnostic';
import { type Attribute, findAttribute, findBlocks, type Span } from '../../syntax/ast';
import { parseExpressionText } from '../../syntax/parse';
import { SyntaxFault } from '../../syntax/scanner';
import { SourceFile } from '../../syntax/source-file';
import { GAP_NAMESPACE } from '../../terragrunt/generated-text';
import { isStandIn } from '../../terragrunt/unit-of';
import type { UnitValue } from '../../terragrunt/variable-sources';
import type { Evaluation } from './evaluation';
import type { ModuleInstance } from './module-instance';

const NO_NAMES = scopeOf(new Map());
const NO_FUNCTIONS = new Map();
const UNTYPED: Constraint = { type: ANY };
const NOT_CONSTANT = 'It must be a constant, with no names or functions in it. Text needs quotes.';
const PARSED_INPUT = new Failure(
  'Invalid value',
  'It is a string, which Terragrunt passes without quotes, and for this type the engine reads it as an expression.',
);
const constraints = new WeakMap<Attribute, { constraint: Constraint; problems: Diagnostic[] }>();

/** The `type` of a variable or an output. */
export function constraintOf(evaluation: Evaluation, { body }: Declaration): Constraint {
  const type = findAttribute(body, 'type');
  if (!type) return UNTYPED;
  let read = constraints.get(type);
  if (!read) {
    const problems: Diagnostic[] = [];
    const context = { file: type.file, functions: NO_FUNCTIONS, report: (each: Diagnostic) => problems.push(each) };
    read = { constraint: readConstraint(type.value, context), problems };
    constraints.set(type, read);
  }
  for (const problem of read.problems) evaluation.report(problem);
  return read.constraint;
}

/** The evaluator's own messages are left out, because they can quote a secret that lacks its quotes. */
function constant({ file, value }: Pick<Attribute, 'file' | 'value'>): Value | Failure {
  let hasFailed = false;
  const note = ({ severity }: Diagnostic): void => {
    hasFailed ||= severity === 'error';
  };
  const functions = {
    get(name: string): undefined {
      hasFailed ||= !name.startsWith(GAP_NAMESPACE);
    },
  };
  const result = evaluate(value, NO_NAMES, { file, functions, report: note });
  return hasFailed ? new Failure('Invalid value', NOT_CONSTANT) : result;
}

/**
 * As with -var: plain text for a primitive type, and otherwise an expression. Without a type it goes by the value
 * that it would replace, so that a list which is edited stays a list.
 */
export function takesPlainText(evaluation: Evaluation, variable: Declaration): boolean {
  if (findAttribute(variable.body, 'type')) return isPrimitive(constraintOf(evaluation, variable).type);
  const replaced = evaluation.assignments.get(variable.name)?.attribute ?? findAttribute(variable.body, 'default');
  return !replaced || ['string', 'null', 'failure'].includes(constant(replaced).kind);
}

/** What the user typed for a root variable, converted to its type. */
export function typedValue(evaluation: Evaluation, variable: Declaration): Value | Failure | undefined {
  const text = evaluation.inputs.typed?.get(variable.name);
  if (text === undefined) return undefined;
  if (takesPlainText(evaluation, variable)) return conform(stringValue(text), constraintOf(evaluation, variable));
  return fit(evaluation, variable, expressionValue(text));
}

function expressionValue(text: string): Value | Failure {
  const value = parseExpressionText(text);
  if (value instanceof SyntaxFault) return new Failure('', 'Write it as in a var file, such as ["a"] or { a = 1 }.');
  return constant({ file: new SourceFile('', text), value });
}

/**
 * Terragrunt passes a string as it is, and anything else as JSON. The engine keeps that text for a variable with a
 * primitive type or none, and parses it for any other.
 */
function receivedFromUnit(
  evaluation: Evaluation,
  variable: Declaration,
  { value, isText }: UnitValue,
): Value | Failure {
  if (!isText || value.kind === 'null' || isStandIn(variable.definition.file)) return value;
  const isTyped = findAttribute(variable.body, 'type') !== undefined;
  if (isTyped && !isPrimitive(constraintOf(evaluation, variable).type)) {
    if (value.kind === 'unknown' && value.type === STRING) return unknownFrom([value]);
    if (value.kind !== 'string') return value;
    const parsed = expressionValue(value.value);
    return parsed.kind === 'failure' ? PARSED_INPUT : withMarks(parsed, value.marks);
  }
  if (!isWhollyKnown(value))
    return value.kind === 'unknown' ? value : withMarks(unknownFrom([value], STRING), value.deep);
  return value.kind === 'string'
    ? value
    : guarded([value], () => withMarks(stringValue(valueToJson(value).replace(/(?<!\$)\$\{/g, '$$$${')), value.deep));
}

const fit = (evaluation: Evaluation, variable: Declaration, given: Value | Failure): Value | Failure =>
  given.kind === 'failure' ? given : conform(given, constraintOf(evaluation, variable));

export const argumentFor = ({ body }: Declaration, name: string): Attribute | undefined =>
  [...findBlocks(body, '_'), body].map((each) => findAttribute(each, name)).find(Boolean);

interface Given {
  value: Value | Failure;
  at?: Span & { file: SourceFile };
}

function givenToRoot(evaluation: Evaluation, variable: Declaration): Given | undefined {
  const typed = typedValue(evaluation, variable);
  if (typed) return { value: typed };
  const assigned = evaluation.assignments.get(variable.name);
  const { fromUnit } = assigned ?? {};
  if (fromUnit)
    return { value: fit(evaluation, variable, receivedFromUnit(evaluation, variable, fromUnit)), at: fromUnit.at };
  if (!assigned?.attribute) return assigned && { value: FAILED };
  return { value: fit(evaluation, variable, constant(assigned.attribute)), at: assigned.attribute };
}

function givenByCall({ evaluation, call }: ModuleInstance, variable: Declaration): Given | undefined {
  const at = call && argumentFor(call.declaration, variable.name);
  if (at) return { value: fit(evaluation, variable, evaluation.value(at, call.names, call.isCertain)), at };
  return call && 'broken' in call.declaration.definition ? { value: FAILED } : undefined;
}

function unmarkedValue(module: ModuleInstance, variable: Declaration): Value {
  const { evaluation } = module;
  const { body, definition, address } = variable;

  function accept({ value, at }: Given): Value {
    if (value.kind !== 'failure') return value;
    const where = at ?? definition;
    const detail = `${at ? 'This value' : 'The value that you typed'} does not suit ${address}. ${value.detail}`;
    if (module.isCertain) evaluation.report(where.file.diagnose(where, 'error', 'Invalid value for variable', detail));
    return FAILED;
  }

  function fallback(): Value | undefined {
    const at = findAttribute(body, 'default');
    return at && accept({ value: fit(evaluation, variable, constant(at)), at });
  }

  if ('broken' in definition) return markSensitive(FAILED);
  const missing = (): Value => waitingFor(address, constraintOf(evaluation, variable).type);
  // The engine asks for an ephemeral value anew at every run.
  if (!module.call && flagOf(body, 'ephemeral')) return missing();
  const given = module.call ? givenByCall(module, variable) : givenToRoot(evaluation, variable);
  if (!given) {
    const usual = fallback();
    return module.call ? (usual ?? FAILED) : usual && !evaluation.inputs.ignoresDefaults ? usual : missing();
  }
  const value = accept(given);
  if (isNeverNull(value) || flagOf(body, 'nullable') !== false) return value;
  if (value.kind === 'unknown') return unknownFrom([value], value.type, { notNull: true });
  const refusal = new Failure('', 'It is null, and the variable is not nullable.');
  return withMarks(fallback() ?? accept({ ...given, value: refusal }), value.marks);
}

export function variableValue(module: ModuleInstance, variable: Declaration): Value {
  const value = unmarkedValue(module, variable);
  return flagOf(variable.body, 'sensitive') ? markSensitive(value) : value;
}

/** Where a variable's value comes from: "typed", "default", a var file's path or the call. Undefined if it has none. */
export function originOf({ evaluation, call }: ModuleInstance, { name, body }: Declaration): string | undefined {
  const fallback = findAttribute(body, 'default') && 'default';
  if (call) return argumentFor(call.declaration, name) ? call.address : fallback;
  return evaluation.inputs.typed?.has(name) ? 'typed' : (evaluation.assignments.get(name)?.file ?? fallback);
}
