// A folder as it was at a commit, with no second checkout.
import path from 'node:path';
import type { Contents } from '../../src/worker/protocol/launcher';
import { type Disk, openDisk } from '../disk';
import { Denied, isInside, toPosix } from '../folder';
import type { Differences } from './differences';
import { olderDisk } from './older-disk';

export interface Revision {
  listing: Contents;
  /** Throws `Denied` for what the launcher would not give out of the folder itself. */
  read(file: string): Uint8Array;
}

function targetOf(disk: Disk, file: string): string | undefined {
  try {
    return disk.resolve(file);
  } catch {
    return undefined;
  }
}

/** `root` is a real path, at or under the folder for which the differences were found. */
export function revisionOf(root: string, commit: string, { older, unseen }: Differences, present: Contents): Revision {
  const system = olderDisk(older);
  const [disk, before] = [openDisk(root), openDisk(root, undefined, system)];
  const relative = (file: string): string[] => (isInside(root, file) ? [toPosix(path.relative(root, file))] : []);
  const has = new Map(present.files.map((file) => [file.path, file]));
  const edited = new Map([...older].flatMap(([file, was]) => relative(file).map((each) => [each, was] as const)));
  // Where plain files were only edited, the folder need not be walked a second time.
  const keepsShape =
    present.files.every(({ isLink }) => !isLink) &&
    [...edited].every(([file, was]) => was?.isLink === false && has.has(file));
  const { files, details } = keepsShape
    ? { ...present, files: present.files.map((file) => ({ ...file, size: edited.get(file.path)?.size ?? file.size })) }
    : before.list();
  const had = new Map(files.map((file) => [file.path, file]));

  function leadsToOther(file: string): boolean {
    const target = targetOf(before, file);
    return target !== targetOf(disk, file) || older.has(target ?? '');
  }

  const changed = new Set([
    ...edited.keys(),
    ...unseen.flatMap(relative),
    ...[...had.keys()].filter((file) => !has.has(file)),
    ...[...has.keys()].filter(
      (file) => !had.has(file) || ((had.get(file)?.isLink || has.get(file)?.isLink) && leadsToOther(file)),
    ),
  ]);
  changed.delete('');
  return {
    listing: {
      files,
      details: { ...details, revision: { name: commit.slice(0, 7), changedPaths: [...changed].sort() } },
    },
    read(file) {
      const real = before.resolve(file);
      if (!system.stat(real).isFile()) throw new Denied('It is not a file.');
      return system.read(real);
    },
  };
}
