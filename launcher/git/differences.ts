// Where a work tree differs from a commit, and what the commit has there. What git ignores is no difference.
import fs from 'node:fs';
import path from 'node:path';
import { CONFIGURATION } from '../../src/worker/config/file-names';
import { isSkipped } from '../../src/worker/lib/skipped-paths';
import { toPosix } from '../folder';
import { blobsOf, type Content, checkedOut, idsOnDisk } from './blobs';
import { findCommit } from './repository';
import { git, recordsOf } from './run';

const MODES = { none: '000000', link: '120000', submodule: '160000' } as const;

export interface OlderFile extends Content {
  /** Its content is the link's text. */
  isLink: boolean;
}

/** By absolute path. */
export interface Differences {
  /** Null where the commit has nothing. */
  older: Map<string, OlderFile | null>;
  /** What changed though it is not on disk, as in a sparse checkout or a submodule that is not checked out. */
  unseen: string[];
  /** Submodules that lack their older commit, so that all of their files count as new. */
  shallowSubmodules: string[];
}

interface Candidate {
  file: string;
  mode: string;
  id: string;
  modeNow: string;
  /** Undefined unless the index knows the file as it is on disk. */
  idNow?: string;
}

/** Without a refresh of the index, git also names files that were only touched. */
function candidatesIn(top: string, commit: string, pathspec: string): Candidate[] {
  const flags = ['-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];
  const fields = recordsOf(git(top, ['diff-index', ...flags, commit, '--', pathspec]), '\0');
  const found = new Map<string, Candidate>();
  for (const listed of recordsOf(
    git(top, ['ls-files', '-z', '--others', '--exclude-standard', '--', pathspec]),
    '\0',
  )) {
    const file = listed.replace(/\/$/, '');
    if (!isSkipped(file)) found.set(file, { file, mode: MODES.none, id: '', modeNow: MODES.none });
  }
  for (let at = 0; at < fields.length; at += 2) {
    const [mode = '', modeNow = '', id = '', idNow = ''] = (fields[at] as string).slice(1).split(' ');
    const file = fields[at + 1] as string;
    found.set(file, { file, mode, id, modeNow, idNow: /^0+$/.test(idNow) ? undefined : idNow });
  }
  return [...found.values()];
}

/** Undefined too if a link leads there, since git follows none. */
function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.realpathSync.native(path.dirname(file)) === path.dirname(file) ? fs.lstatSync(file) : undefined;
  } catch {
    return undefined;
  }
}

function addSubmodule(found: Differences, folder: string, commit: string): void {
  if (!fs.existsSync(path.join(folder, '.git'))) found.unseen.push(folder);
  else if (findCommit(folder, commit)) addDifferences(found, folder, commit, folder);
  else {
    found.older.set(folder, null);
    found.shallowSubmodules.push(folder);
  }
}

function addDifferences(found: Differences, top: string, commit: string, within: string): void {
  const pathspec = within === top ? '.' : `:(literal)${toPosix(path.relative(top, within))}`;
  const all = candidatesIn(top, commit, pathspec).map((each) => {
    const absolute = path.join(top, each.file);
    return { ...each, absolute, stats: statsOf(absolute) };
  });
  const compared = all.filter(
    ({ mode, stats, file }) => stats?.isFile() && (mode !== MODES.none || CONFIGURATION.test(file)),
  );
  const asStored = idsOnDisk(
    top,
    compared.filter(({ idNow }) => !idNow).map(({ file }) => file),
  );
  for (const { file, idNow } of compared) if (idNow) asStored.set(file, idNow);
  const doubtful = compared.filter(({ file, id }) => asStored.get(file) !== id).map(({ file }) => file);
  const asBytes = idsOnDisk(top, doubtful, '--no-filters');
  const isConverted = (file: string): boolean => asBytes.has(file) && asBytes.get(file) !== asStored.get(file);
  // A deleted file no longer tells, and its blocks may have moved to one that does.
  const convertsCode = doubtful.some((file) => CONFIGURATION.test(file) && isConverted(file));

  const differing: typeof all = [];
  for (const each of all) {
    const { file, absolute, mode, modeNow, id, stats } = each;
    const keepsMode = modeNow === mode || modeNow === MODES.none;
    if (mode === MODES.submodule) {
      if (stats && !stats.isDirectory()) found.older.set(absolute, null);
      addSubmodule(found, absolute, id);
    } else if (!stats && modeNow !== MODES.none) found.unseen.push(absolute);
    else if (mode === MODES.none) found.older.set(absolute, null);
    else if (!keepsMode || (asStored.get(file) !== id && asBytes.get(file) !== id)) differing.push(each);
  }

  const blobs = blobsOf(top, commit, pathspec, [...new Set(differing.map(({ id }) => id))]);
  for (const { file, absolute, mode, id, stats } of differing) {
    const blob = blobs.get(id) as Content;
    const isLink = mode === MODES.link;
    if (isLink && stats?.isSymbolicLink() && toPosix(fs.readlinkSync(absolute)) === blob.read().toString()) continue;
    const converts = !isLink && (stats ? isConverted(file) : convertsCode && CONFIGURATION.test(file));
    found.older.set(absolute, { ...(converts ? checkedOut(top, id, file) : blob), isLink });
  }
}

/** `within` is the real path of a folder of the work tree. */
export function differencesFrom(top: string, commit: string, within: string): Differences {
  const found: Differences = { older: new Map(), unseen: [], shallowSubmodules: [] };
  addDifferences(found, top, commit, within);
  return found;
}
