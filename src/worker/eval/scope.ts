import type { Failure } from './failure';
import type { Value } from './values/value';

/** What a name stands for. A `Failure` is reported at the reference; give `FAILED` to stay quiet. */
export type Resolved = Value | SymbolTable | Failure;

/** The names that an expression can start a reference with. */
export interface Scope {
  lookup(name: string): Resolved | undefined;
}

/** A part of a reference that needs no value yet, such as `local` or `module.network`. */
export interface SymbolTable {
  readonly kind: 'table';
  /** One step: an attribute's name or a known key, as text. Undefined takes the step on `whole()` instead. */
  lookup(name: string): Resolved | undefined;
  /** The value when the reference ends here, or goes on with a splat or an unknown key. */
  whole(): Value | Failure;
}

export function scopeOf(names: ReadonlyMap<string, Resolved>, outer?: Scope): Scope {
  return { lookup: (name) => names.get(name) ?? outer?.lookup(name) };
}
