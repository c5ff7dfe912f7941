import type { Call } from '../../syntax/ast';
import { spend, spendOnText } from '../budget';
import { convert } from '../conversion/convert';
import { Failure, Unknowable } from '../failure';
import type { EagerFunction, Parameter } from '../function-table';
import type { Scope } from '../scope';
import { deepMarks, withMarks, withoutMarks } from '../values/marks';
import { ANY, isPrimitive } from '../values/types';
import {
  contentOf,
  mayBeSequence,
  mayHold,
  NOT_NULL,
  placeholder,
  unknownAmong,
  unknownValue,
} from '../values/unknown';
import { isSequence, isWhollyKnown, typeOf, type Value } from '../values/value';
import type { Evaluator } from './evaluator';

const CALL_COST = 4;
const THROW_COST = 20;
const NOT_EXPANDABLE = new Failure(
  'Invalid expanding argument',
  'The value before "..." must be a list, set or tuple.',
);

function countFailure(
  { name }: Call,
  { parameters, optional = 0, rest }: EagerFunction,
  count: number,
): Failure | undefined {
  const fewest = parameters.length - optional;
  if (count >= fewest && (rest || count <= parameters.length)) return undefined;
  const range = rest ? `at least ${fewest}` : optional > 0 ? `${fewest} to ${parameters.length}` : String(fewest);
  return new Failure('Wrong number of arguments', `${name} takes ${range}, but got ${count}.`);
}

const admits = ({ unknowns }: Parameter, value: Value): boolean =>
  unknowns === 'whole' || (unknowns === 'parts' ? value.kind !== 'unknown' : isWhollyKnown(value));

/** Whether the engine's checks of an argument's type and presence are sure to go as ours did. */
function isFirm(callee: EagerFunction, parameter: Parameter, given: Value): boolean {
  if (callee.ignoresParts && parameter.type === ANY) {
    return (
      given.kind !== 'unknown' ||
      (given.hints.outline !== undefined && !given.hints.mayBeSet && !isPrimitive(given.hints.outline))
    );
  }
  return isWhollyKnown(given) && !typeOf(given).vague;
}

function apply(evaluator: Evaluator, call: Call, callee: EagerFunction, given: readonly Value[]): Value {
  const args: Value[] = [];
  let marks = 0;
  let isBlocked = false;
  for (const [at, value] of given.entries()) {
    const parameter = callee.parameters[at] ?? callee.rest ?? { type: ANY };
    const isRefused = value.kind === 'null' && !parameter.nullable;
    const argument = isRefused ? new Failure('', 'It must not be null.') : convert(value, parameter.type);
    if (argument.kind === 'failure') {
      const failure = new Failure(
        'Invalid function argument',
        `Argument ${at + 1} of ${call.name}: ${argument.detail}`,
      );
      return evaluator.fail(call.args[at] ?? call, failure);
    }
    if (!isFirm(callee, parameter, value)) evaluator.doubt();
    if (argument.kind === 'string') spendOnText(argument.value.length);
    isBlocked ||= !admits(parameter, argument);
    if (!parameter.keepsMarks) marks |= argument.deep;
    args.push(parameter.keepsMarks ? argument : withoutMarks(argument));
  }
  if (isBlocked) {
    evaluator.doubt();
    return withMarks(unknownAmong(given, callee.returns, callee.returns && NOT_NULL), marks);
  }
  try {
    return withMarks(callee.call(args, evaluator), marks);
  } catch (thrown) {
    if (!(thrown instanceof Unknowable)) throw thrown;
    evaluator.doubt();
    const unknown = unknownValue([thrown], callee.returns, callee.returns && NOT_NULL);
    return withMarks(mayHold(unknown, deepMarks(given)), marks);
  }
}

function callEagerly(evaluator: Evaluator, call: Call, callee: EagerFunction, scope: Scope): Value {
  const faults = evaluator.faults.length;
  let args = call.args.map((argument) => evaluator.value(argument, scope));
  if (evaluator.faults.length > faults) return placeholder();
  const last = args.at(-1);
  if (call.expandsLast && last) {
    const list = contentOf(last);
    if (mayBeSequence(list)) {
      return evaluator.unsure(args, callee.returns, callee.returns !== undefined);
    }
    if (!isSequence(list)) return evaluator.fail(call.args.at(-1) ?? call, NOT_EXPANDABLE);
    args = args.slice(0, -1).concat(list.items.map((item) => withMarks(item, list.marks)));
  }
  const failure = countFailure(call, callee, args.length);
  return failure ? evaluator.fail(call, failure) : apply(evaluator, call, callee, args);
}

function callUnknown(evaluator: Evaluator, call: Call, scope: Scope): Value {
  evaluator.doubt();
  // Its arguments may be types or other syntax, so their errors are not ours to report.
  const args = call.args.map((argument) => evaluator.trial(() => evaluator.value(argument, scope)).value);
  return mayHold(unknownValue([{ kind: 'function', subject: call.name }]), deepMarks(args));
}

export function evaluateCall(evaluator: Evaluator, call: Call, scope: Scope): Value {
  const callee = evaluator.functions.get(call.name);
  spend(callee?.cost ?? CALL_COST);
  if (!callee || ('callLazily' in callee && call.expandsLast)) return callUnknown(evaluator, call, scope);
  try {
    if ('call' in callee) return callEagerly(evaluator, call, callee, scope);
    return callee.callLazily(
      call.args,
      (argument) => evaluator.trial(() => evaluator.value(argument, scope)),
      evaluator,
    );
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    spend(THROW_COST);
    return evaluator.fail(call, new Failure(`The call to ${call.name} fails`, thrown.detail, thrown.severity));
  }
}
