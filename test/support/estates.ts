// Estates for tests and the benchmark, from memory or from a folder on disk.
import fs from 'node:fs';
import path from 'node:path';
import { openRoot } from '../../src/worker/api/opened-root';
import { Estate, memorySource } from '../../src/worker/config/estate';

export const FIXTURES = path.resolve(import.meta.dirname, '../fixtures');

/** From `{ path: text or bytes }`. A lone string is main.tf. */
export const estateOf = (files) =>
  new Estate(memorySource(new Map(Object.entries(typeof files === 'string' ? { 'main.tf': files } : files))));

export function estateAt(folder) {
  const paths = fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'));
  const readSync = (file) => fs.readFileSync(path.join(folder, file));
  const size = (file) => fs.statSync(path.join(folder, file)).size;
  return new Estate({ paths, size, readSync, read: async (file) => readSync(file) }, path.basename(folder));
}

/** Opens a root as the worker does. The result has `estate`, `graph` and `facts()`. */
export const open = (files, root = '.') => openRoot(estateOf(files), root);
export const openFolder = (folder, root = '.') => openRoot(estateAt(folder), root);
