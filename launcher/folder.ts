// Reads a folder and nothing outside it. `root` is always a real path, with no link in it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { isSkipped } from '../src/worker/lib/skipped-paths';
import { counted } from '../src/worker/lib/wording';
import type { Listing } from '../src/worker/protocol/launcher';

/** Links between folders can multiply a small tree without end. */
const MOST_ENTRIES = 500_000;

/** Says why a path is not read. */
export class Denied extends Error {}

export interface Entry {
  name: string;
  isLink: boolean;
}

/** The disk as it is, or as it was at a revision. Paths are absolute. Each call throws where there is nothing. */
export interface FileSystem {
  entries(folder: string): Entry[];
  stat(real: string): { isFile(): boolean; isDirectory(): boolean; size: number };
  read(real: string): Uint8Array;
  linkText(link: string): string;
  realPath(file: string): string;
}

export const DISK: FileSystem = {
  entries: (folder) =>
    fs.readdirSync(folder, { withFileTypes: true }).map((each) => ({ name: each.name, isLink: each.isSymbolicLink() })),
  stat: (real) => fs.statSync(real),
  read: (real) => fs.readFileSync(real),
  linkText: (link) => fs.readlinkSync(link),
  realPath: (file) => fs.realpathSync(file),
};

export const toPosix = (file: string): string => file.replaceAll(path.sep, '/');

export function isInside(root: string, file: string): boolean {
  const way = path.relative(root, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/** The real path of `relative`, if it lies inside `root`. */
export function resolveInside(root: string, relative: string, system = DISK): string {
  if (relative.split(/[/\\]/).includes('..')) throw new Denied('It is outside the opened folder.');
  let real: string;
  try {
    real = system.realPath(path.join(root, relative));
  } catch {
    throw new Denied('It does not exist, or is a symbolic link to nothing.');
  }
  if (!isInside(root, real)) {
    throw new Denied(
      'It is a symbolic link that leads out of the opened folder. Open a folder that holds its target too.',
    );
  }
  if (isSkipped(toPosix(path.relative(root, real)))) throw new Denied('It lies in a folder that Kerf does not read.');
  return real;
}

interface Folder {
  prefix: string;
  real: string;
  isLink: boolean;
  parent?: Folder;
}

function refuseLoop(real: string, from: Folder): void {
  for (let folder: Folder | undefined = from; folder; folder = folder.parent) {
    if (folder.real === real) throw new Denied('It is a symbolic link to a folder that holds it.');
  }
}

/** The link's own text, if following that name by name stays inside and meets no other link. */
function linkText(root: string, link: string, real: string, system: FileSystem): string {
  const text = path.normalize(system.linkText(link));
  const target = path.relative(root, real);
  const isPlain = !path.isAbsolute(text) && path.join(path.relative(root, path.dirname(link)), text, '.') === target;
  return toPosix(isPlain ? text : `/${target}`);
}

export function listFolder(root: string, system = DISK): Listing {
  const linkedFolders: Record<string, string> = {};
  const listing: Listing = {
    id: createHash('sha256').update(root).digest('hex').slice(0, 16),
    name: path.basename(root),
    files: [],
    details: { linkedFolders },
    unfollowed: [],
  };
  const queue: Folder[] = [{ prefix: '', real: root, isLink: false }];

  function attempt(relative: string, read: () => void): void {
    try {
      read();
    } catch (error) {
      const reason =
        error instanceof Denied ? error.message : `It cannot be read (${(error as NodeJS.ErrnoException).code}).`;
      listing.unfollowed.push({ path: relative, reason });
      // A configuration file that is left out must show as an error of its module.
      if (/\.(tf|tofu|tfvars|json)$/.test(relative)) listing.files.push({ path: relative, size: 0, isLink: true });
    }
  }

  function take(parent: Folder, entry: Entry, relative: string): void {
    const real = entry.isLink ? resolveInside(root, relative, system) : path.join(parent.real, entry.name);
    const isLink = parent.isLink || entry.isLink;
    const stats = system.stat(real);
    if (stats.isFile()) listing.files.push({ path: relative, size: stats.size, isLink });
    else if (stats.isDirectory()) {
      refuseLoop(real, parent);
      if (isLink && !parent.isLink)
        linkedFolders[relative] = linkText(root, path.join(parent.real, entry.name), real, system);
      queue.push({ prefix: `${relative}/`, real, isLink, parent });
    }
  }

  for (const folder of queue) {
    if (queue.length + listing.files.length > MOST_ENTRIES) {
      throw new Denied(`The folder has more than ${counted(MOST_ENTRIES, 'entry', 'entries')}. Open a smaller one.`);
    }
    attempt(folder.prefix, () => {
      for (const entry of system.entries(folder.real)) {
        const relative = folder.prefix + entry.name;
        if (!isSkipped(relative)) attempt(relative, () => take(folder, entry, relative));
      }
    });
  }
  return listing;
}
