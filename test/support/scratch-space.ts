import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Vitest ends its workers without warning, so their temporary folders go in one that is removed afterwards. */
export default function setup() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kerf-tests-'));
  process.env.TMPDIR = folder;
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
