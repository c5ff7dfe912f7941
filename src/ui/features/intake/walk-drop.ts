import type { EstateFile, OpenedFolder } from '../../../worker/protocol/estate';
import { isSkipped } from '../../../worker/protocol/skipped-paths';

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Entries come in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    for (const entry of batch) children.push(entry);
  }
}

const fileOf = (entry: FileSystemFileEntry): Promise<File> =>
  new Promise((resolve, reject) => entry.file(resolve, reject));

interface Walk {
  /** Told how many files are listed so far. It ends the walk by giving false. */
  proceed(files: number): boolean;
  onUnreadable(path: string): void;
}

/** Lists what was dropped, without reading any file. One folder is opened itself; anything else makes a folder together. */
export async function walkDrop(dropped: FileSystemEntry[], { proceed, onUnreadable }: Walk): Promise<OpenedFolder> {
  const [first] = dropped;
  const only = dropped.length === 1 && first?.isDirectory ? (first as FileSystemDirectoryEntry) : undefined;
  const files: EstateFile[] = [];
  const queue = [{ prefix: '', list: () => (only ? childrenOf(only) : Promise.resolve(dropped)) }];

  async function take(entry: FileSystemEntry, path: string): Promise<void> {
    if (isSkipped(path)) return;
    if (entry.isDirectory)
      queue.push({ prefix: `${path}/`, list: () => childrenOf(entry as FileSystemDirectoryEntry) });
    else files.push({ path, content: await fileOf(entry as FileSystemFileEntry) });
  }

  for (const { prefix, list } of queue) {
    if (!proceed(files.length)) break;
    const entries = (await list().catch(() => onUnreadable(prefix))) ?? [];
    await Promise.all(
      entries.map((entry) => take(entry, prefix + entry.name).catch(() => onUnreadable(prefix + entry.name))),
    );
  }
  return { name: only?.name ?? 'dropped files', files };
}
