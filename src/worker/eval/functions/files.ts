// Paths and files, as on Linux and macOS. What lies outside the opened folder is unknown.
import { normalize } from 'pathe';
import { spend, spendOnEach } from '../budget';
import { Failure, Unknowable } from '../failure';
import type { Caller, EagerFunction } from '../function-table';
import { setValue } from '../values/set';
import { BOOL, collectionType, STRING } from '../values/types';
import { boolValue, stringValue, type Value } from '../values/value';
import { type Definitions, fixed, refuse, TEXT, textFunction } from './define';
import { toBase64, utf8Text } from './encodings/bytes';
import { DIGESTS } from './encodings/hashes';
import { globExpression, hasWildcard } from './glob';
import { compile } from './text/regex';

const NO_FILE = new Failure(
  '',
  'The opened folder has no file at this path. It must be built or fetched before a plan.',
  'warning',
);

function outside(): never {
  throw new Unknowable('a file that is not in the opened folder', 'file');
}

function portable(path: string): string {
  if (/\\|^[a-z]:/i.test(path)) throw new Unknowable('a path whose meaning depends on the operating system', 'file');
  return path;
}

function clean(path: string): string {
  spendOnEach(path.length);
  const normal = normalize(portable(path).replace(/\/+/g, '/'));
  return normal === '/' ? normal : normal.replace(/\/$/, '');
}

const local = (path: string): string => (/^[/~]/.test(path) ? outside() : clean(path));

function lookUp(path: string, { files }: Caller): Uint8Array | 'missing' {
  const found = files?.read(local(path)) ?? 'unknowable';
  if (found === 'directory') refuse('The path names a directory, not a file.');
  return found === 'unknowable' ? outside() : found;
}

function readBytes(path: string, caller: Caller): Uint8Array {
  const bytes = lookUp(path, caller);
  if (bytes === 'missing') throw NO_FILE;
  return bytes;
}

const textOfFile = (bytes: Uint8Array): string =>
  utf8Text(bytes) ?? refuse('The file is not UTF-8 text. Use filebase64 for other files.');

export const readText = (path: string, caller: Caller): string => textOfFile(readBytes(path, caller));

function fileFunction(derive: (bytes: Uint8Array) => string): EagerFunction {
  const results = new WeakMap<Uint8Array, Value>();
  return fixed([TEXT], STRING, (path, caller) => {
    const bytes = readBytes(path, caller);
    const result = results.get(bytes) ?? stringValue(derive(bytes));
    results.set(bytes, result);
    return result;
  });
}

const segments = (path: string): string[] => (path === '.' ? [] : path.split('/'));

/** By the text of both paths alone. */
function relativeTo(base: string, path: string): string {
  const [from, to] = [segments(base), segments(path)];
  const differs = from.findIndex((segment, at) => segment !== to[at]);
  const shared = differs < 0 ? from.length : differs;
  return [...from.slice(shared).map(() => '..'), ...to.slice(shared)].join('/');
}

function fileset(directory: string, pattern: string, { files }: Caller): Value {
  const base = local(directory);
  if (hasWildcard(base)) throw new Unknowable('a directory whose name looks like a pattern', 'file');
  const parts = segments(clean(`${base}/${pattern}`));
  const firstWild = parts.findIndex(hasWildcard);
  const fixedCount = firstWild < 0 ? parts.length - 1 : firstWild;
  const start = parts.slice(0, fixedCount).join('/') || '.';
  const regex = compile(globExpression(parts.slice(fixedCount).join('/')));
  const names = files?.list(start) ?? 'unknowable';
  if (names === 'unknowable') outside();
  spend(names.length);
  const unlisted = pattern.includes('**') ? files?.unlisted?.(start) : undefined;
  if (unlisted === 'packages' || (unlisted && /(^|\/)\*+$/.test(pattern))) {
    throw new Unknowable('folders that Kerf does not read, such as node_modules and .git', 'file');
  }
  const matching = names.filter((name) => regex.matches(name));
  return setValue(
    STRING,
    matching.map((name) => stringValue(relativeTo(base, start === '.' ? name : `${start}/${name}`))),
  );
}

function fileexists(path: string, caller: Caller): Value {
  if (lookUp(path, caller) !== 'missing') return boolValue(true);
  if (caller.files?.leadsThroughFile(local(path))) refuse('A part of the path is a file, not a directory.');
  return boolValue(false);
}

function basename(path: string): string {
  if (path === '') return '.';
  return portable(path).split('/').findLast(Boolean) ?? '/';
}

function elsewhere(subject: string): never {
  throw new Unknowable(subject, 'file');
}

export const FILES: Definitions = {
  abspath: textFunction((path) => (path.startsWith('/') ? clean(path) : elsewhere('the place of the folder on disk'))),
  basename: textFunction(basename),
  dirname: textFunction((path) => clean(portable(path).slice(0, path.lastIndexOf('/') + 1))),
  file: fileFunction(textOfFile),
  filebase64: fileFunction(toBase64),
  fileexists: fixed([TEXT], BOOL, fileexists),
  fileset: fixed([TEXT, TEXT], collectionType('set', STRING), fileset),
  pathexpand: textFunction((path) => (path.startsWith('~') ? elsewhere('the home directory') : path)),
  ...Object.fromEntries(DIGESTS.map(([name, digest]) => [`file${name}`, fileFunction(digest)])),
};
