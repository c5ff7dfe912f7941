import { counted, someOf } from '../../../worker/lib/wording';
import { worker } from '../../client/client';
import { showToast } from '../../kit/toast';
import { setParts } from '../../state/carve';
import { askRoot, selectRoot, useProject, whenOpened } from '../../state/project';

const NAMED = 12;

/** Opens the root that was exported. False if this folder has none at that path. */
async function openExported(root: string): Promise<boolean> {
  const { project, summary } = useProject.getState();
  if (root === summary?.root) return true;
  const found = project === undefined ? undefined : await worker.call('findRoot', project, root);
  if (!found || found.failure || found.root !== root) return false;
  selectRoot(root);
  await whenOpened();
  return true;
}

/** Takes the parts from an exported JSON file. False if the file is something else. */
export async function restoreSplit(file: File): Promise<boolean> {
  const root = await askRoot('exportedRoot', file);
  const isOwnRoot = root === null || (await openExported(root));
  const restored = await askRoot('restoreSplit', file);
  if (!restored) return false;
  if (restored.failure !== undefined) {
    showToast({ tone: 'danger', text: `${file.name}: ${restored.failure}` });
    return true;
  }
  const { parts, blocks, moved, gone } = restored;
  const changes = parts.map(({ name = '', patterns, mode = 'split', folder }) => ({
    name,
    patterns,
    mode,
    folder,
  }));
  if (blocks > 0) setParts(changes);
  const moves = moved.map(({ from, to }) => `${from} is now ${to}`);
  const remarks = [
    !isOwnRoot && `It was exported from the root "${root}", which this folder does not have.`,
    moves.length > 0 && `Moved since: ${someOf(moves.slice(0, NAMED), moves.length)}.`,
    gone.length > 0 && `No longer here: ${someOf(gone.slice(0, NAMED), gone.length)}.`,
  ].filter(Boolean);
  const what = parts.length > 1 ? `${parts.length} parts with` : 'a carve of';
  const outcome = blocks > 0 ? `Restored ${what} ${counted(blocks, 'block')}` : 'Nothing could be restored';
  showToast({
    tone: remarks.length > 0 ? 'warning' : 'good',
    text: [`${outcome} from ${file.name}.`, ...remarks].join(' '),
  });
  return true;
}

/** On the map, an export leads into its root. Any other file needs a root to be open. */
export async function restoreFromMap(file: File): Promise<boolean> {
  const root = await askRoot('exportedRoot', file);
  if (root !== null && (await openExported(root))) return restoreSplit(file);
  showToast({ text: `Go into the root that ${file.name} is meant for, and drop it there.` });
  return true;
}
