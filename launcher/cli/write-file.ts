// Files appear whole or not at all: each is made beside its place, and then renamed.
import fs from 'node:fs';
import path from 'node:path';

/** `make` writes a file or a folder at the path that it is given. */
export function writeWhole(target: string, make: (draft: string) => void): void {
  let work: string | undefined;
  try {
    fs.mkdirSync(path.dirname(target), { recursive: true });
    work = fs.mkdtempSync(path.join(path.dirname(target), '.kerf-'));
    make(path.join(work, 'draft'));
    fs.renameSync(path.join(work, 'draft'), target);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new Error(`${target} could not be written (${code}).`) : error;
  } finally {
    if (work) fs.rmSync(work, { recursive: true, force: true });
  }
}
