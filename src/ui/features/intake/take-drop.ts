import { showToast } from '../../kit/toast';
import { offerDrop } from '../../state/drops';
import { openFolder, useProject } from '../../state/project';
import { droppedEntry, droppedFolder } from './sources/entries';
import { isConfiguration } from './sources/file-names';
import { rememberFolder } from './sources/recent';
import { openTree } from './sources/walk';

const LOOSE_FILES = 'dropped files';

async function addToRoot(files: File[]): Promise<void> {
  if (!useProject.getState().summary) {
    showToast({
      text: 'Open a Terraform folder first. A plan, a state, a provider schema or a Kerf export then goes on top of it.',
    });
    return;
  }
  for (const file of files) {
    if (await offerDrop(file)) continue;
    showToast({
      tone: 'warning',
      text: `${file.name} is not a Terraform file, a plan, a state, a provider schema or a Kerf export.`,
    });
  }
}

function openDropped(transfer: DataTransfer, entries: FileSystemEntry[]): Promise<void> {
  const [first] = entries;
  if (!first || entries.length > 1) return openTree({ name: LOOSE_FILES, list: async () => entries.map(droppedEntry) });
  const [item] = [...transfer.items].filter(({ kind }) => kind === 'file');
  void item?.getAsFileSystemHandle?.().then(rememberFolder, () => {});
  return openTree(droppedFolder(first as FileSystemDirectoryEntry));
}

/** Call it within the drop event: afterwards the browser empties `transfer`. */
export function takeDrop(transfer: DataTransfer): Promise<void> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const files = [...transfer.files];
  if (entries.some(({ isDirectory }) => isDirectory)) return openDropped(transfer, entries);
  const names = files.map(({ name }) => name);
  const mayBeAdded = useProject.getState().summary || names.some((name) => /\.(tfstate|json)$|plan$/.test(name));
  if (mayBeAdded && !names.some(isConfiguration)) return addToRoot(files);
  return openFolder({ name: LOOSE_FILES, files: files.map((content) => ({ path: content.name, content })) });
}
