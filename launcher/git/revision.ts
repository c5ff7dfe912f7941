// A folder as it was at a commit, with no second checkout.
import path from 'node:path';
import type { Listing } from '../../src/worker/protocol/launcher';
import { type Disk, openDisk } from '../disk';
import { Denied, isInside, toPosix } from '../folder';
import type { Differences } from './differences';
import { olderDisk } from './older-disk';

export interface Revision {
  listing: Listing;
  /** Throws `Denied` for what the launcher would not give out of the folder itself. */
  read(file: string): Uint8Array;
}

/** What the folder lists now. */
interface Present {
  paths: readonly string[];
  links?: ReadonlySet<string>;
}

function targetOf(disk: Disk, file: string): string | undefined {
  try {
    return disk.resolve(file);
  } catch {
    return undefined;
  }
}

/** `root` is a real path, at or under the folder for which the differences were found. */
export function revisionOf(root: string, commit: string, { older, unseen }: Differences, present: Present): Revision {
  const system = olderDisk(older);
  const [disk, before] = [openDisk(root), openDisk(root, undefined, system)];
  const listing = before.list();
  const had = new Map(listing.files.map((file) => [file.path, file]));
  const has = new Set(present.paths);
  const relative = (file: string): string[] => (isInside(root, file) ? [toPosix(path.relative(root, file))] : []);

  function leadsToOther(file: string): boolean {
    const target = targetOf(before, file);
    return target !== targetOf(disk, file) || older.has(target ?? '');
  }

  const changed = new Set([
    ...[...older.keys(), ...unseen].flatMap(relative),
    ...[...had.keys()].filter((file) => !has.has(file)),
    ...present.paths.filter(
      (file) => !had.has(file) || ((had.get(file)?.isLink || present.links?.has(file)) && leadsToOther(file)),
    ),
  ]);
  changed.delete('');
  return {
    listing: {
      ...listing,
      details: { ...listing.details, revision: { name: commit.slice(0, 7), changedPaths: [...changed].sort() } },
    },
    read(file) {
      const real = before.resolve(file);
      if (!system.stat(real).isFile()) throw new Denied('It is not a file.');
      return system.read(real);
    },
  };
}
