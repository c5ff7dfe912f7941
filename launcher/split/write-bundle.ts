// A bundle on disk: the zip of the page's download, or its files. Only their owner may read them, as in the zip.
import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { SCRIPT_NAME } from '../../src/worker/carve/handover/bundle';
import { UsageError } from '../cli/errors';

export const isZip = (target: string): boolean => /\.zip$/i.test(target);

/** An earlier bundle holds the backups and the progress of its run. */
export function refuseTaken(target: string): void {
  const parent = path.dirname(target);
  if (!fs.existsSync(`${parent}/.`)) throw new UsageError(`the folder ${parent} does not exist.`);
  if (fs.lstatSync(path.resolve(target), { throwIfNoEntry: false })) {
    throw new Error(`${target} exists already, and Kerf overwrites nothing. Choose another place with --out.`);
  }
}

function unpack(zip: Uint8Array, folder: string): void {
  for (const [name, bytes] of Object.entries(unzipSync(zip))) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(file, bytes, { flag: 'wx', mode: name === SCRIPT_NAME ? 0o700 : 0o600 });
  }
}

/** It appears whole or not at all: it is made beside its place, and then renamed. */
export function writeBundle(zip: Uint8Array, target: string): void {
  let work: string | undefined;
  try {
    work = fs.mkdtempSync(path.join(path.dirname(target), '.kerf-'));
    const draft = path.join(work, 'draft');
    if (isZip(target)) fs.writeFileSync(draft, zip, { mode: 0o600 });
    else unpack(zip, draft);
    refuseTaken(target);
    fs.renameSync(draft, target);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new Error(`${target} could not be written (${code}).`) : error;
  } finally {
    if (work) fs.rmSync(work, { recursive: true, force: true });
  }
}
