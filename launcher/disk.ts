// What the launcher may read: the opened folder, and the downloaded modules and the workspace in TF_DATA_DIR.
import fs from 'node:fs';
import path from 'node:path';
import type { Listing } from '../src/worker/protocol/launcher';
import { Denied, DISK, isInside, listFolder, resolveInside, toPosix } from './folder';

export interface Disk {
  /** The real path of the opened folder. */
  root: string;
  /** Files and folders outside it that are read too. */
  others: string[];
  list(): Listing;
  /** The real path of a listed file. */
  resolve(relative: string): string;
}

/** A data folder outside the opened folder is listed in place of the usual one. */
const OUTSIDE = '.terraform';
const MODULES = 'modules';
/** The rest of a data folder is providers, and the backend's settings with their credentials. */
const WORKSPACE = 'environment';

const realPath = (file: string): string => (fs.existsSync(file) ? fs.realpathSync(file) : file);

function withOutside(disk: Disk, folder: string): Disk {
  const [modules, workspace] = [path.join(folder, MODULES), path.join(folder, WORKSPACE)];
  const [modulesAt, workspaceAt] = [`${OUTSIDE}/${MODULES}/`, `${OUTSIDE}/${WORKSPACE}`];
  const moved = <Entry extends { path: string }>(entries: Entry[] = []): Entry[] =>
    entries.map((entry) => ({ ...entry, path: modulesAt + entry.path }));
  return {
    root: disk.root,
    others: [modules, workspace],
    list() {
      const listing = disk.list();
      const downloaded = fs.existsSync(modules) ? listFolder(realPath(modules)) : undefined;
      const size = fs.statSync(workspace, { throwIfNoEntry: false })?.size;
      const files = [
        ...listing.files.filter((file) => !file.path.startsWith(`${OUTSIDE}/`)),
        ...moved(downloaded?.files),
        ...(size === undefined ? [] : [{ path: workspaceAt, size, isLink: false }]),
      ];
      return { ...listing, files, unfollowed: [...listing.unfollowed, ...moved(downloaded?.unfollowed)] };
    },
    resolve(relative) {
      if (relative === workspaceAt) return resolveInside(realPath(folder), WORKSPACE);
      if (relative.startsWith(modulesAt)) return resolveInside(realPath(modules), relative.slice(modulesAt.length));
      if (relative.startsWith(`${OUTSIDE}/`)) throw new Denied('It lies in a folder that Kerf does not read.');
      return disk.resolve(relative);
    },
  };
}

/** `root` is a real path. A relative `dataFolder` counts from each root module, as it does for the engines. */
export function openDisk(root: string, dataFolder = process.env.TF_DATA_DIR, system = DISK): Disk {
  const disk: Disk = {
    root,
    others: [],
    list: () => listFolder(root, system),
    resolve: (file) => resolveInside(root, file, system),
  };
  if (!dataFolder) return disk;
  const isAbsolute = path.isAbsolute(dataFolder);
  const folder = isAbsolute ? realPath(dataFolder) : path.resolve(root, dataFolder);
  const isOutside = !isInside(root, folder);
  const listedAt = isOutside ? OUTSIDE : isAbsolute ? toPosix(path.relative(root, folder)) || '.' : undefined;
  const base = isOutside ? withOutside(disk, folder) : disk;
  return {
    ...base,
    list() {
      const listing = base.list();
      return { ...listing, details: { ...listing.details, dataFolder: { setting: toPosix(dataFolder), listedAt } } };
    },
  };
}
