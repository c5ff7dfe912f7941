// Follows another root's outputs through one expression, from the source alone, so that no branch is missed.
import type { Call, Expression, For, Span, Traversal, TraversalStep } from '../../syntax/ast';
import { forEachChild, forEachKey, literalKey } from '../../syntax/walk';

/** A name; any element; or the key of an instance of the block at this address. */
export type PathElement = string | null | { block: string };

/** Says that a value holds the outputs of a read. */
export interface Trace {
  /** The address of the read. */
  read: string;
  /** The way from the value down to the outputs. Empty if it is the outputs. */
  path: readonly PathElement[];
  /** By the address of a block: the instances that were chosen on the way here. */
  keys: Readonly<Record<string, readonly string[]>>;
  /** The value has other sources too, so a name need not be an output. */
  isMixed?: boolean;
}

/** Code that runs only if `condition` gives `when`. */
export interface Branch {
  condition: Expression;
  when: boolean;
}

export interface FlowContext {
  /** The traces of `local.x`, `var.x`, `module.m` or `data.t.n`. */
  named(address: string): readonly Trace[];
  /** All that a computed key can be. Undefined if that is not known. */
  keysOf(key: Expression): readonly string[] | undefined;
  /** Without a name, any output may be used. */
  use(trace: Trace, name: string | undefined, span: Span, isOptional: boolean, branches: readonly Branch[]): void;
}

export type Bindings = ReadonlyMap<string, readonly Trace[]>;

const LONGEST_PATH = 8;
const SAME_SHAPE = new Set([
  'coalesce',
  'coalescelist',
  'concat',
  'distinct',
  'nonsensitive',
  'sensitive',
  'tolist',
  'tomap',
  'toset',
]);

const mixed = (sources: readonly (readonly Trace[])[]): Trace[] =>
  sources.flat().map((trace) => (sources.length > 1 ? { ...trace, isMixed: true } : trace));

export class OutputFlow {
  /** How many `try` or `can` calls are open. */
  #guards = 0;
  readonly #branches: Branch[] = [];

  constructor(readonly surroundings: FlowContext) {}

  /** For a value that goes where it cannot be followed. */
  consume(traces: readonly Trace[], span: Span): Trace[] {
    for (const trace of traces) this.surroundings.use(trace, undefined, span, true, this.#branches);
    return [];
  }

  /** Takes one step: by one of `names`, or by any. */
  select(traces: readonly Trace[], names: readonly string[] | undefined, span: Span, isOptional = false): Trace[] {
    return traces.flatMap((trace): Trace[] => {
      const [first, ...path] = trace.path;
      if (first === undefined) {
        const mayLack = isOptional || this.#guards > 0 || trace.isMixed === true || names?.length !== 1;
        for (const name of names ?? [undefined]) this.surroundings.use(trace, name, span, mayLack, this.#branches);
        return [];
      }
      if (typeof first === 'string') return !names || names.includes(first) ? [{ ...trace, path }] : [];
      // Other elements may come from elsewhere.
      if (first === null) return [{ ...trace, path, isMixed: trace.isMixed || names !== undefined }];
      return [{ ...trace, path, keys: names ? { ...trace.keys, [first.block]: names } : trace.keys }];
    });
  }

  /** The traces of a container that holds the value. */
  wrap(traces: readonly Trace[], selectors: readonly PathElement[], span: Span): Trace[] {
    return traces.flatMap((trace) =>
      trace.path.length > LONGEST_PATH
        ? this.consume([trace], span)
        : [{ ...trace, path: [...selectors, ...trace.path] }],
    );
  }

  of(expression: Expression, bound: Bindings): readonly Trace[] {
    const of = (inner: Expression): readonly Trace[] => this.of(inner, bound);
    switch (expression.kind) {
      case 'traversal':
        return this.#traversal(expression, bound);
      case 'access':
        forEachKey(expression.steps, of);
        return this.#follow(of(expression.source), expression.steps, expression.start);
      case 'wrap':
      case 'parentheses':
        return of(expression.inner);
      case 'conditional': {
        const { condition, whenTrue, whenFalse } = expression;
        of(condition);
        return mixed([
          this.#within({ condition, when: true }, whenTrue, bound),
          this.#within({ condition, when: false }, whenFalse, bound),
        ]);
      }
      case 'tuple':
        return expression.items.flatMap((item) => this.wrap(of(item), [null], item));
      case 'object':
        return expression.items.flatMap(({ key, value }) => {
          of(key);
          return this.wrap(of(value), [key.kind === 'string' ? key.value : null], value);
        });
      case 'for':
        return this.#loop(expression, bound);
      case 'call':
        return this.#call(expression, bound);
      default:
        // An operator only compares, and a template takes no object.
        forEachChild(expression, of);
        return [];
    }
  }

  #within(branch: Branch, expression: Expression, bound: Bindings): readonly Trace[] {
    this.#branches.push(branch);
    const traces = this.of(expression, bound);
    this.#branches.pop();
    return traces;
  }

  #traversal({ root, steps, start }: Traversal, bound: Bindings): readonly Trace[] {
    const length = bound.has(root) ? 0 : root === 'data' ? 2 : 1;
    const names = steps.slice(0, length).map((step) => (step.kind === 'attribute' ? step.name : literalKey(step.key)));
    return this.#follow(
      bound.get(root) ?? this.surroundings.named([root, ...names].join('.')),
      steps.slice(length),
      start,
    );
  }

  #follow(from: readonly Trace[], steps: readonly TraversalStep[], start: number): readonly Trace[] {
    let traces = from;
    for (const step of steps) {
      if (traces.length === 0) break;
      const span = { start, end: step.end };
      if (step.kind === 'splat') {
        // A splat makes a list of one from an object.
        const isObject = ({ path: [first = ''] }: Trace): boolean => typeof first === 'string';
        const items = traces.flatMap((trace) => (isObject(trace) ? trace : this.select([trace], undefined, span)));
        traces = this.wrap(this.#follow(items, step.steps, start), [null], span);
      } else traces = this.select(traces, step.kind === 'attribute' ? [step.name] : this.#keys(step.key), span);
    }
    return traces;
  }

  #keys(key: Expression): readonly string[] | undefined {
    const literal = literalKey(key);
    return literal === undefined ? this.surroundings.keysOf(key) : [literal];
  }

  #loop({ collection, keyName, valueName, key, value, condition, groups }: For, outer: Bindings): Trace[] {
    const items = this.of(collection, outer);
    const bound = new Map(outer)
      .set(keyName ?? valueName, [])
      .set(valueName, this.select(items, undefined, collection));
    for (const part of [key, condition]) if (part) this.of(part, bound);
    // `{ for name, state in data.x.y : name => state.outputs }` keeps the keys of the instances.
    const [first, ...others] = items.map(({ path }) => path[0]);
    const keepsKeys = key?.kind === 'traversal' && key.root === keyName && key.steps.length === 0;
    const kept = keepsKeys && others.every((other) => other === first) && typeof first === 'object' ? first : null;
    const traces = condition ? this.#within({ condition, when: true }, value, bound) : this.of(value, bound);
    return this.wrap(traces, groups ? [kept, null] : [kept], value);
  }

  #call(call: Call, bound: Bindings): readonly Trace[] {
    const { name, args, expandsLast } = call;
    const guards = name === 'try' || name === 'can' ? 1 : 0;
    this.#guards += guards;
    const given = args.map((argument) => this.of(argument, bound));
    this.#guards -= guards;
    if (expandsLast) given.push(mixed([this.select(given.pop() ?? [], undefined, call), []]));
    const [first = [], , fallback = []] = given;
    if (name === 'merge' || name === 'try') return mixed(given);
    if (SAME_SHAPE.has(name)) return given.flat();
    if (name === 'one' || name === 'element') return this.select(first, undefined, call);
    if (name === 'values') return this.wrap(this.select(first, undefined, call), [null], call);
    if (name === 'lookup' && first.length > 0 && args[1])
      return [...this.select(first, this.#keys(args[1]), call, args.length > 2), ...fallback];
    if (name === 'can') return [];
    const isCounted = name === 'length' || name === 'keys';
    return this.consume(isCounted ? first.filter(({ path }) => path.length === 0) : given.flat(), call);
  }
}
