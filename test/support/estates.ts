// Estates for tests and the benchmark, from memory or from a folder on disk.
import fs from 'node:fs';
import path from 'node:path';
import { listFolder } from '../../launcher/folder';
import { openRoot } from '../../src/worker/api/opened-root';
import { Estate, memorySource } from '../../src/worker/config/estate';

export const FIXTURES = path.resolve(import.meta.dirname, '../fixtures');

/** From `{ path: text or bytes }`. A lone string is main.tf. */
export const estateOf = (files) =>
  new Estate(memorySource(new Map(Object.entries(typeof files === 'string' ? { 'main.tf': files } : files))));

/** As a browser sees a folder, or with `followLinks` as the launcher does. */
export function estateAt(folder, { followLinks = false } = {}) {
  const files = listFolder(fs.realpathSync(folder)).files.filter(({ isLink }) => followLinks || !isLink);
  const paths = files.map((file) => file.path);
  const links = new Set(files.filter(({ isLink }) => isLink).map((file) => file.path));
  const readSync = (file) => fs.readFileSync(path.join(folder, file));
  const size = (file) => fs.statSync(path.join(folder, file)).size;
  return new Estate({ paths, links, size, readSync, read: async (file) => readSync(file) }, path.basename(folder));
}

/** Opens a root as the worker does. The result has `estate`, `graph` and `facts()`. */
export const open = (files, root = '.') => openRoot(estateOf(files), root);
export const openFolder = (folder, root = '.') => openRoot(estateAt(folder), root);
