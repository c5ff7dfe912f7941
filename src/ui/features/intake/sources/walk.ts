import { isSkipped } from '../../../../worker/lib/skipped-paths';
import { byText } from '../../../../worker/lib/text-order';
import { counted } from '../../../../worker/lib/wording';
import type { ListedFolder, ListingDetails, ProjectFile } from '../../../../worker/protocol/project';
import { useProgress } from '../../../client/client';
import { showToast } from '../../../kit/toast';
import { openFolder, useProject } from '../../../state/project';

/** Browsers have two ways to walk a folder. Both are given this shape. */
export type Entry = FolderTree | { name: string; file(): Promise<File> };

export interface FolderTree {
  name: string;
  details?: ListingDetails;
  list(): Promise<Entry[]>;
}

/** Most of the time of listing a folder is a wait for the browser's process. */
const LISTED_TOGETHER = 32;

/** Lists a folder without reading any file. It ends early if another folder is opened meanwhile. */
async function walk(top: FolderTree): Promise<ListedFolder> {
  const files: ProjectFile[] = [];
  const unreadable: string[] = [];
  const queue: { prefix: string; tree: FolderTree }[] = [];

  async function take(entry: Entry, path: string): Promise<void> {
    if (isSkipped(path)) return;
    if ('list' in entry) queue.push({ prefix: `${path}/`, tree: entry });
    else files.push({ path, content: await entry.file() });
  }

  async function takeAll(tree: FolderTree, prefix: string): Promise<void> {
    const entries = await tree.list();
    await Promise.all(
      entries.map((entry) => take(entry, prefix + entry.name).catch(() => unreadable.push(prefix + entry.name))),
    );
  }

  await takeAll(top, '');
  const { folderCount } = useProject.getState();
  while (queue.length > 0 && useProject.getState().folderCount === folderCount) {
    useProgress.setState({ open: { task: 'open', step: 'Listing files', done: files.length, total: 0 } });
    const next = queue.splice(0, LISTED_TOGETHER);
    await Promise.all(next.map(({ prefix, tree }) => takeAll(tree, prefix).catch(() => unreadable.push(prefix))));
  }
  if (unreadable.length > 0) {
    showToast({
      tone: 'warning',
      text: `The browser could not read ${counted(unreadable.length, 'path')}, such as ${unreadable[0]}.`,
    });
  }
  files.sort((first, second) => byText(first.path, second.path));
  return { name: top.name, files, details: top.details };
}

export const openTree = (tree: FolderTree): Promise<void> => openFolder(walk(tree), { relist: () => walk(tree) });
