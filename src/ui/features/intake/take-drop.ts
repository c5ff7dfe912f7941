import { counted } from '../../../worker/protocol/wording';
import { useProgress } from '../../engine/client';
import { showToast } from '../../kit/toast';
import { offerDrop } from '../../state/drops';
import { openFolder, useEstate } from '../../state/estate';
import { walkDrop } from './walk-drop';

const isConfiguration = ({ name }: File): boolean => /\.(tf|tofu)(\.json)?$/.test(name);

async function addToRoot(files: File[]): Promise<void> {
  for (const file of files) {
    if (await offerDrop(file)) continue;
    showToast({
      tone: 'warning',
      text: `${file.name} is not a Terraform file, a state, a provider schema or a Kerf export.`,
    });
  }
}

async function openEntries(entries: FileSystemEntry[]): Promise<void> {
  const unreadable: string[] = [];
  const opening = useEstate.getState().opening + 1;
  const proceed = (done: number): boolean => {
    useProgress.setState({ open: { task: 'open', step: 'Listing files', done, total: 0 } });
    return useEstate.getState().opening <= opening;
  };
  await openFolder(walkDrop(entries, { proceed, onUnreadable: (path) => unreadable.push(path) }));
  if (unreadable.length === 0) return;
  showToast({
    tone: 'warning',
    text: `The browser could not read ${counted(unreadable.length, 'path')}, such as ${unreadable[0]}.`,
  });
}

/** Call it within the drop event: afterwards the browser empties `transfer`. */
export function takeDrop(transfer: DataTransfer): Promise<void> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const files = [...transfer.files];
  if (entries.some(({ isDirectory }) => isDirectory)) return openEntries(entries);
  if (useEstate.getState().summary && !files.some(isConfiguration)) return addToRoot(files);
  return openFolder({ name: 'dropped files', files: files.map((content) => ({ path: content.name, content })) });
}
