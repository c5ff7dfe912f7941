// The built-in functions. Load this module with `await import()`: it brings in YAML, hashes and regular expressions.
import type { FunctionTable } from '../function-table';
import { CONTROL } from './control';

const BY_NAME = new Map(Object.entries({ ...CONTROL }));

export const BUILTINS: FunctionTable = { get: (name) => BY_NAME.get(name.startsWith('core::') ? name.slice(6) : name) };
