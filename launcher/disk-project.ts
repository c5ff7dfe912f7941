import fs from 'node:fs';
import path from 'node:path';
import { Project } from '../src/worker/config/project';
import type { Listing } from '../src/worker/protocol/launcher';
import { openDisk } from './disk';

export interface DiskOptions {
  /** False leaves out symbolic links and what the launcher knows of them, as a browser does. */
  followLinks?: boolean;
  /** In place of TF_DATA_DIR. */
  dataFolder?: string;
}

export function listedProject(
  { name, files, details }: Pick<Listing, 'name' | 'files'> & Partial<Pick<Listing, 'details'>>,
  readSync: (file: string) => Uint8Array,
): Project {
  const sizes = new Map(files.map((file) => [file.path, file.size]));
  return new Project(
    {
      paths: [...sizes.keys()],
      links: new Set(files.filter(({ isLink }) => isLink).map((file) => file.path)),
      details,
      size: (file) => sizes.get(file) ?? 0,
      read: async (file) => readSync(file),
      readSync,
    },
    name,
  );
}

/** A folder as the launcher serves it. */
export function projectOnDisk(folder: string, { followLinks = true, dataFolder }: DiskOptions = {}): Project {
  const disk = openDisk(fs.realpathSync(folder), dataFolder);
  const { files, details } = disk.list();
  const listed = followLinks ? { files, details } : { files: files.filter(({ isLink }) => !isLink) };
  return listedProject({ name: path.basename(path.resolve(folder)), ...listed }, (file) =>
    fs.readFileSync(disk.resolve(file)),
  );
}
