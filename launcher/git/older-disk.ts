// The disk with a commit's files in the place of those that differ. All else is read from the disk itself, so line ends,
// encryption, downloaded modules and local var files are the same on both sides of a comparison.
import fs from 'node:fs';
import path from 'node:path';
import { remembered } from '../../src/worker/lib/remembered';
import { DISK, type Entry, type FileSystem } from '../folder';
import type { Differences } from './differences';

const MOST_LINKS = 40;

const toNames = (text: string): string[] => text.replaceAll('/', path.sep).split(path.sep);

export function olderDisk(older: Differences['older']): FileSystem {
  /** By folder, what the commit has there in place of the disk's. */
  const restored = new Map<string, Map<string, Entry>>();
  for (const [file, was] of older) {
    for (let at = file; was && at !== path.dirname(at); at = path.dirname(at)) {
      const name = path.basename(at);
      remembered(restored, path.dirname(at), () => new Map()).set(name, { name, isLink: at === file && was.isLink });
    }
  }

  const isReplaced = (file: string): boolean =>
    older.has(file) || (file !== path.dirname(file) && isReplaced(path.dirname(file)));

  function onDisk(file: string): string {
    if (isReplaced(file)) throw Object.assign(new Error('The revision lacks it.'), { code: 'ENOENT' });
    return file;
  }

  const isLink = (file: string): boolean =>
    older.get(file)?.isLink ?? (!restored.has(file) && fs.lstatSync(onDisk(file)).isSymbolicLink());
  const linkText = (link: string): string => older.get(link)?.read().toString() ?? DISK.linkText(link);

  function realPath(file: string): string {
    let real = path.parse(file).root;
    const pending = file.slice(real.length).split(path.sep);
    for (let links = 0; pending.length > 0; ) {
      const next = path.join(real, pending.shift() as string);
      if (!isLink(next)) real = next;
      else if (++links > MOST_LINKS) throw new Error('Its links form a loop.');
      else {
        const text = linkText(next);
        const { root } = path.parse(text);
        real = root || real;
        pending.unshift(...toNames(text.slice(root.length)));
      }
    }
    return real;
  }

  return {
    entries(folder) {
      const own = restored.get(folder);
      const isGone = own && (isReplaced(folder) || !fs.existsSync(folder));
      const kept = (isGone ? [] : DISK.entries(folder)).filter(
        ({ name }) => !own?.has(name) && !older.has(path.join(folder, name)),
      );
      return [...kept, ...(own?.values() ?? [])];
    },
    stat(real) {
      const file = older.get(real);
      if (!file && !restored.has(real)) return DISK.stat(real);
      return { isFile: () => Boolean(file), isDirectory: () => !file, size: file?.size ?? 0 };
    },
    read: (real) => older.get(real)?.read() ?? DISK.read(real),
    linkText,
    realPath,
  };
}
