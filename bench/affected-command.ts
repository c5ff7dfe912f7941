// `kerf affected` against `kerf export` of the map, each as a whole process on the same repository.
import path from 'node:path';
import { PROJECT } from '../scripts/run.mjs';
import { repositoryOf } from '../test/git/revisions';
import { median, timeProcess } from './programs';
import { target, whole } from './report';
import { repository } from './repository';

const ROOTS = 130;
const TURNS = 9;
/** Most roots call this module or read one that does, so every read has to be resolved. */
const CHANGED = 'modules/part_3/ties.tf';

export function measureAffected(): void {
  const files = repository(ROOTS);
  const { folder, commit } = repositoryOf(files);
  commit({ [CHANGED]: `${files[CHANGED]}\nlocals {\n  changed = true\n}\n` });
  const kerf = (...args: string[]): number =>
    timeProcess(folder, process.execPath, [path.join(PROJECT, 'bin/kerf.js'), ...args]);
  const turns = Array.from({ length: TURNS }, () => ({
    affected: kerf('affected', '--base', 'HEAD~1'),
    JSON: kerf('export', '--map'),
    SVG: kerf('export', '--map', '--format', 'svg'),
  }));
  const ours = median(turns.map(({ affected }) => affected));
  for (const format of ['JSON', 'SVG'] as const) {
    const map = median(turns.map((turn) => turn[format]));
    const found = `${(ours / map).toFixed(2)}× (${whole(ours)} ms against ${whole(map)} ms)`;
    target(`\`kerf affected\` on ${ROOTS} roots, against the map as ${format}`, 'at most 1×', found, ours <= map);
  }
}
