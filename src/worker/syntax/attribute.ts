// Keeping every expression tree costs more in garbage collection than parsing does, and the graph needs only
// the references. So an argument with a composite value keeps those, and parses its value again on first use.
import { type Attribute, type Expression, isLiteral, type Step, type Traversal } from './ast';
import { parseExpression } from './expression';
import { Scanner, tight } from './scanner';
import type { SourceFile } from './source-file';
import { forEachFreeTraversal, NO_STEPS, type TraversalVisitor } from './walk';

type Free = Traversal | { kind: 'followed'; traversal: Traversal; following: readonly Step[] };

class DeferredAttribute implements Attribute {
  /** An own property, so that a copy made by spreading has it too. */
  static readonly #VALUE: PropertyDescriptor = {
    enumerable: true,
    get(this: DeferredAttribute): Expression {
      this.#value ??= parseExpression(new Scanner(this.file.text, this.#valueStart));
      return this.#value;
    },
  };

  declare readonly value: Expression;
  readonly end: number;
  readonly #valueStart: number;
  readonly #free: Free[];
  #value: Expression | undefined;

  constructor(
    readonly file: SourceFile,
    readonly name: string,
    readonly start: number,
    value: Expression,
  ) {
    const free: Free[] = [];
    forEachFreeTraversal(value, [], (traversal, following) => {
      free.push(following.length > 0 ? { kind: 'followed', traversal, following } : traversal);
    });
    this.end = value.end;
    this.#valueStart = value.start;
    this.#free = tight(free);
    Object.defineProperty(this, 'value', DeferredAttribute.#VALUE);
  }

  forEachFree(bound: readonly string[], visit: TraversalVisitor): void {
    for (const free of this.#free) {
      const traversal = free.kind === 'traversal' ? free : free.traversal;
      if (!bound.includes(traversal.root)) visit(traversal, free.kind === 'traversal' ? NO_STEPS : free.following);
    }
  }
}

/** An argument in native syntax. */
export function makeAttribute(file: SourceFile, name: string, start: number, value: Expression): Attribute {
  if (isLiteral(value) || value.kind === 'traversal') return { file, name, start, end: value.end, value };
  return new DeferredAttribute(file, name, start, value);
}

/** As `forEachFreeTraversal` on the argument's value, without parsing it again. */
export function forEachTraversalIn(attribute: Attribute, bound: readonly string[], visit: TraversalVisitor): void {
  if (attribute instanceof DeferredAttribute) attribute.forEachFree(bound, visit);
  else forEachFreeTraversal(attribute.value, bound, visit);
}
