// The built-in functions. Load this module with `await import()`: it brings in YAML, hashes and regular expressions.
import type { EagerFunction, FunctionTable } from '../function-table';
import { STRING } from '../values/types';
import { NOT_NULL, unknownValue } from '../values/unknown';
import { LISTS } from './collections/lists';
import { MAPS } from './collections/maps';
import { QUERIES } from './collections/queries';
import { SETS } from './collections/sets';
import { CONTROL } from './control';
import { type Definitions, raw, refuse } from './define';
import { CODECS } from './encodings/codecs';
import { HASHES } from './encodings/hashes';
import { FILES } from './files';
import { NETWORK } from './network';
import { NUMERIC } from './numeric';
import { TEMPLATES } from './templates';
import { FORMAT } from './text/format';
import { REGEX } from './text/regex';
import { STRING_FUNCTIONS } from './text/strings';
import { TIME } from './time';

/** A function that gives another string at every run. */
const impure = (name: string): EagerFunction => ({
  parameters: [],
  rest: raw(),
  returns: STRING,
  call: () => unknownValue([{ kind: 'function', subject: name }], STRING, NOT_NULL),
});

/** The engines keep these only to say that they are gone. */
const withdrawn = (instead: string): EagerFunction => ({
  parameters: [],
  rest: raw(),
  call: () => refuse(`This is Terraform 0.11 syntax, which current engines refuse. Write ${instead}.`),
});

const PLAIN: Definitions = {
  list: withdrawn('tolist([…])'),
  map: withdrawn('tomap({…})'),
  ...CONTROL,
  ...NUMERIC,
  ...STRING_FUNCTIONS,
  ...FORMAT,
  ...REGEX,
  ...LISTS,
  ...MAPS,
  ...SETS,
  ...QUERIES,
};
/** These parse or hash, which takes many steps' time even for a short argument. */
const COSTLY = { ...CODECS, ...HASHES, ...TIME, ...NETWORK, ...FILES, ...TEMPLATES };
const COST = 100;

const BY_NAME = new Map(Object.entries(PLAIN));
for (const [name, definition] of Object.entries(COSTLY)) BY_NAME.set(name, { ...definition, cost: COST });
for (const name of ['bcrypt', 'plantimestamp', 'timestamp', 'uuid']) BY_NAME.set(name, impure(name));

/** The `assume` functions come with OpenTofu 1.13. */
const NOT_EVALUATED = [
  'ephemeralasnull',
  'rsadecrypt',
  'assumeequal',
  'assumenotnull',
  'assumestringprefix',
  ...['list', 'map', 'set'].flatMap((kind) => ['', 'min', 'max'].map((bound) => `assume${kind}length${bound}`)),
];

/** The built-in functions of either engine. */
export const FUNCTION_NAMES: ReadonlySet<string> = new Set([...BY_NAME.keys(), ...NOT_EVALUATED]);

export const BUILTINS: FunctionTable = { get: (name) => BY_NAME.get(name) ?? BY_NAME.get(name.replace(/^core::/, '')) };
