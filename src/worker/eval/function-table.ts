// What the evaluator knows of functions. The built-in ones are in functions/, which can be loaded later.
import type { Expression } from '../syntax/ast';
import type { Type } from './values/types';
import type { Value } from './values/value';

/** The opened folder. Paths are normalised and relative to the root module, so they may begin with "../". */
export interface Files {
  /** `unknowable`: outside the opened folder, or not read. */
  read(path: string): Uint8Array | 'missing' | 'directory' | 'unknowable';
  /** Whether the path takes a file for a directory, as `main.tf/a` does. */
  leadsThroughFile(path: string): boolean;
  /** All files at any depth below a directory, relative to it. Empty if there is no such directory. */
  list(directory: string): readonly string[] | 'unknowable';
  /** What may lie deep in a directory and not be listed: packages, with files of any kind, or a tool's own files. */
  unlisted?(directory: string): 'packages' | 'tool files' | undefined;
}

export interface Parameter {
  /** The argument is converted to it. */
  readonly type: Type;
  readonly nullable?: boolean;
  /** By default an argument with any unknown part makes the result unknown. `parts` lets in a known container. */
  readonly unknowns?: 'parts' | 'whole';
  /** By default a mark on any part of the argument goes on the whole result. */
  readonly keepsMarks?: boolean;
}

export interface Attempt {
  readonly value: Value;
  /** `doubtful`: it could fail once the unknowns are known. */
  readonly outcome: 'succeeded' | 'failed' | 'doubtful';
}

/** What a function may ask of the evaluator. */
export interface Caller {
  readonly files: Files | undefined;
  /** Evaluates a template that sees only these names, and reports nothing. */
  render(template: Expression, names: ReadonlyMap<string, Value>): Attempt;
  /** Says that the call could fail once the unknowns are known. */
  doubt(): void;
}

interface Costed {
  /** The steps that any call takes, apart from those for the size of its arguments. */
  readonly cost?: number;
}

/** `call` throws a `Failure` or `Unknowable` when it has no result. */
export interface EagerFunction extends Costed {
  readonly parameters: readonly Parameter[];
  /** How many of the last parameters may be left out. */
  readonly optional?: number;
  readonly rest?: Parameter;
  /** The type of an unknown result. A function that states it never gives null. */
  readonly returns?: Type;
  /** Unknown parts of known arguments cannot make it fail. */
  readonly ignoresParts?: boolean;
  call(args: readonly Value[], caller: Caller): Value;
}

/** A function that takes its arguments as expressions, and decides what their errors mean. */
export interface LazyFunction extends Costed {
  callLazily(args: readonly Expression[], attempt: (argument: Expression) => Attempt, caller: Caller): Value;
}

/** A call to a function that the table lacks is unknown. */
export interface FunctionTable {
  get(name: string): EagerFunction | LazyFunction | undefined;
}
