import type { Expression, For } from '../../syntax/ast';
import { forEachFreeTraversal } from '../../syntax/walk';
import { Failure } from '../failure';
import type { Scope } from '../scope';
import { deepMarks, withMarks } from '../values/marks';
import { sortedEntries } from '../values/order';
import { ANY, BOOL, isPrimitive, mapEntries, STRING, typeName, UNDECIDED } from '../values/types';
import { contentOf, mayHold, NOT_NULL, placeholder, unknownFrom, unknownValue } from '../values/unknown';
import type { Mapping, Sequence, Value } from '../values/value';
import {
  integerValue,
  isMapping,
  isSequence,
  isWhollyKnown,
  objectValue,
  stringValue,
  tupleValue,
  typeOf,
} from '../values/value';
import type { Evaluator } from './evaluator';

const DUPLICATE_KEY = new Failure(
  'Duplicate object key',
  'Two items give the same key. Put "..." after the value to group them.',
);

const NO_ITEM = unknownValue([{ kind: 'inexact', subject: 'an item of a loop' }]);

/** The run of one `for` over a collection whose keys are known. It is the scope of the body. */
class Loop implements Scope {
  #key = (): Value => NO_ITEM;
  #item: Value = NO_ITEM;
  readonly #items: Value[] = [];
  readonly #groups = new Map<string, Value[]>();
  /** The conditions and keys that are not known. */
  readonly #blockers: Value[] = [];
  #isBroken = false;
  #marks = 0;

  constructor(
    readonly evaluator: Evaluator,
    readonly expression: For,
    readonly outer: Scope,
  ) {}

  lookup(name: string): ReturnType<Scope['lookup']> {
    if (name === this.expression.valueName) return this.#item;
    return name === this.expression.keyName ? this.#key() : this.outer.lookup(name);
  }

  /** The engine first tries the condition without an item, so some errors show even if there are no items. */
  probe(condition: Expression, isEmpty: boolean): boolean {
    const { evaluator } = this;
    const trial = evaluator.trial(() =>
      evaluator.require(evaluator.value(condition, this), BOOL, condition, 'condition'),
    );
    if (trial.outcome === 'failed') evaluator.adopt(trial);
    else if (trial.hadDoubts && isEmpty && this.#readsUnknown(condition)) evaluator.doubt();
    return trial.outcome !== 'failed';
  }

  visit(key: () => Value, item: Value): void {
    this.#key = key;
    this.#item = item;
    const { evaluator, expression } = this;
    if (expression.condition) {
      const condition = this.#control(expression.condition, 'condition');
      if (condition.kind !== 'bool' || !condition.value) return;
    }
    if (!expression.key) {
      this.#items.push(evaluator.value(expression.value, this));
      return;
    }
    const name = this.#control(expression.key, 'key');
    if (name.kind !== 'string') return;
    const value = evaluator.value(expression.value, this);
    const group = this.#groups.get(name.value);
    if (!group) this.#groups.set(name.value, [value]);
    else if (expression.groups) group.push(value);
    else evaluator.fail(expression.key, DUPLICATE_KEY);
  }

  result(): Value {
    if (this.#isBroken) return placeholder();
    const { key, groups } = this.expression;
    const grouped = (group: Value[]): Value => (!groups && group[0]) || tupleValue(group);
    const value = withMarks(
      key ? objectValue(mapEntries(this.#groups, grouped)) : tupleValue(this.#items),
      this.#marks,
    );
    if (this.#blockers.length === 0) return value;
    const unknown = this.evaluator.unsure(this.#blockers, UNDECIDED, true);
    return withMarks(
      mayHold(unknown, value.deep | marksInBody(this.evaluator, this.expression, this.outer)),
      this.#marks,
    );
  }

  #readsUnknown(condition: Expression): boolean {
    const { evaluator, expression } = this;
    let found = false;
    forEachFreeTraversal(condition, [expression.valueName, expression.keyName ?? ''], (traversal) => {
      const { value, outcome } = evaluator.trial(() => evaluator.value(traversal, this.outer));
      found ||= outcome !== 'failed' && !isWhollyKnown(value);
    });
    return found;
  }

  #control(expression: Expression, role: 'condition' | 'key'): Value {
    const { evaluator } = this;
    const faults = evaluator.faults.length;
    const value = evaluator.require(
      evaluator.value(expression, this),
      role === 'key' ? STRING : BOOL,
      expression,
      role,
    );
    this.#marks |= value.marks;
    if (value.kind !== 'unknown') return value;
    if (evaluator.faults.length > faults) this.#isBroken = true;
    else this.#blockers.push(value);
    return value;
  }
}

/** The body of a loop over an unknown collection has no value, but it may read secrets. */
function marksInBody(evaluator: Evaluator, expression: For, scope: Scope): number {
  const loop = new Loop(evaluator, expression, scope);
  const parts = [expression.condition, expression.key, expression.value].filter((part) => part !== undefined);
  return deepMarks(parts.map((part) => evaluator.trial(() => evaluator.value(part, loop)).value));
}

function run(loop: Loop, collection: Sequence | Mapping, given: Value): void {
  if (isMapping(collection)) {
    for (const [key, item] of sortedEntries(collection)) loop.visit(() => stringValue(key), item);
    return;
  }
  const mayBeSet = given.kind === 'unknown' && given.hints.mayBeSet;
  for (const [at, item] of collection.items.entries()) {
    loop.visit(
      () =>
        mayBeSet ? unknownFrom([given], UNDECIDED, NOT_NULL) : collection.kind === 'set' ? item : integerValue(at),
      item,
    );
  }
}

export function evaluateFor(evaluator: Evaluator, expression: For, scope: Scope): Value {
  const given = evaluator.value(expression.collection, scope);
  const collection = contentOf(given);
  if (!isSequence(collection) && !isMapping(collection)) {
    const type = typeOf(collection);
    if (collection.kind === 'unknown' && type === ANY) return placeholder();
    if (collection.kind === 'unknown' && !isPrimitive(type)) {
      return mayHold(evaluator.unsure([collection], UNDECIDED, true), marksInBody(evaluator, expression, scope));
    }
    const detail = `A "for" needs a collection, but this is ${collection.kind === 'null' ? 'null' : `a ${typeName(type)}`}.`;
    return evaluator.fail(expression.collection, new Failure('Invalid collection', detail));
  }
  const loop = new Loop(evaluator, expression, scope);
  if (expression.condition && !loop.probe(expression.condition, collection.size === 1)) return placeholder();
  run(loop, collection, given);
  return withMarks(loop.result(), given.marks);
}
