// Handles of recent folders. A handle is a pointer: it holds no content, and reading needs the user's leave again.
import { createStore, del, get, set } from 'idb-keyval';

const KEY = 'recent-folders.v1';
const MOST_RECENT = 5;
const store = createStore('kerf', 'kept');

export async function recentFolders(): Promise<FileSystemDirectoryHandle[]> {
  try {
    return (await get<FileSystemDirectoryHandle[]>(KEY, store)) ?? [];
  } catch {
    return [];
  }
}

export async function rememberFolder(folder: FileSystemHandle | null): Promise<void> {
  if (folder?.kind !== 'directory') return;
  try {
    const known = await recentFolders();
    const isSame = await Promise.all(known.map((each) => each.isSameEntry(folder)));
    await set(KEY, [folder, ...known.filter((_, index) => !isSame[index])].slice(0, MOST_RECENT), store);
  } catch {
    // Without storage there is no list of recent folders, and nothing else is lost.
  }
}

export const forgetFolders = (): Promise<void> => del(KEY, store);
