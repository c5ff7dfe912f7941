// Writes the page's state to the URL and to storage, and turns what comes back from them into actions.
import { readStored, writeStored } from '../kit/storage';
import { dismissToast, showToast, type Toast } from '../kit/toast';
import type { FolderPrint } from './page/folder-print';
import { fragmentOf, type PageLink, readFragment } from './page/fragment';
import { isMapShown, type PageState, shownParts, workOf } from './page/model';
import { isMove, ownSide } from './page/reducer';
import { findSaved, isLinkFor, nameIn, readSaved, restoreWork, type SavedFolder, withWork } from './page/saved-work';
import { dispatch, onAction, pageNow } from './store';

const STORAGE_KEY = 'kerf.work.v2';
const FIRST_STORAGE_KEY = 'kerf.work.v1';
/** Answers are saved, and are not in the fragment. */
const MAY_CHANGE_ANSWERS = ['answer', 'forget-answers', 'undo', 'redo', 'start-afresh'];

/** The open folder, once something in it has been shown. A folder that fails to open leaves the link for the next. */
let folder: SavedFolder | undefined;
/**
 * Marks Kerf's own entries in the browser's history. It grows when the work is replaced as a whole, so Back brings
 * the earlier work back only across such a step.
 */
let edition: number = history.state?.edition ?? 0;
let notice: Toast | undefined;

const allSaved = (): SavedFolder[] => readSaved(readStored(STORAGE_KEY), readStored(FIRST_STORAGE_KEY));
export const currentLink = (): PageLink => readFragment(location.hash.slice(1));
const follow = (link: PageLink): void => dispatch({ type: 'follow-link', link });

function store(folders: SavedFolder[]): void {
  if (writeStored(STORAGE_KEY, JSON.stringify(folders))) writeStored(FIRST_STORAGE_KEY, undefined);
}

export const forgetWork = (): void => store([]);

function writeUrl(fragment: string, isStep: boolean): void {
  const url = new URL(`#${fragment}`, location.href).href;
  if (url === location.href && history.state) return;
  try {
    history[isStep ? 'pushState' : 'replaceState']({ edition }, '', url);
  } catch {
    // Browsers limit how long a URL may be and how often it may change. The page goes on without it.
  }
}

function announce(toast: Toast | undefined): void {
  if (notice) dismissToast(notice);
  notice = toast && { ...toast, isPassing: true };
  if (notice) showToast(notice);
}

const offerOf = (link: PageLink): Toast => ({
  text: `The link in the address bar was made for another folder, ${nameIn(link.folder ?? '')}.`,
  action: { label: 'Apply it here', run: () => follow(link) },
});

const RESTORED: Toast = {
  text: 'Kerf restored your last work on this folder.',
  action: { label: 'Start afresh', run: () => dispatch({ type: 'start-afresh' }) },
};

/** Whether anything is carved or hidden that the user may not expect. */
function isRemarkable(state: PageState): boolean {
  const keys = new URLSearchParams(fragmentOf({ ...state, folder: undefined })).keys();
  return !isMapShown(state) && [...keys].some((key) => !['root', 'open', 'group', 'form'].includes(key));
}

/** Opens a folder's own work, and over it a link that is meant for it. Gives the function that starts to keep it. */
export function openWork(name: string, print: FolderPrint): () => void {
  const all = allSaved();
  const fresh = { id: `${name}.${Math.random().toString(36).slice(2, 8)}`, name, fragment: '', roots: [] };
  const opened = { ...(findSaved(all, name, print) ?? fresh), print };
  const saved = restoreWork(opened);
  const link = location.hash.length > 1 ? currentLink() : undefined;
  const isMeant = link !== undefined && isLinkFor(link.folder, opened, all);
  const isFromElsewhere = link !== undefined && !isMeant && !all.some(({ id }) => id === link.folder);
  dispatch({ type: 'open-folder', saved });
  if (isMeant) follow(link);
  return () => {
    const state = pageNow();
    const isRestored = isMeant ? !link.split && shownParts(workOf(state)).length > 0 : isRemarkable(state);
    announce(isFromElsewhere ? offerOf(link) : isRestored && !isMapShown(state) ? RESTORED : undefined);
    folder = opened;
    writeUrl(fragmentOf(state), false);
    store(withWork(allSaved(), opened, saved, state));
  };
}

onAction((shown, shownBefore, action) => {
  if (action.type === 'close-folder') folder = undefined;
  if (shown.root !== shownBefore.root) announce(undefined);
  if (!folder) return;
  const [state, before] = [ownSide(shown), ownSide(shownBefore)];
  const fragment = fragmentOf(state);
  const isChanged = fragment !== fragmentOf(before);
  if (action.type === 'start-afresh') edition++;
  writeUrl(fragment, isChanged && isMove(before, action, state));
  if (isChanged || MAY_CHANGE_ANSWERS.includes(action.type)) store(withWork(allSaved(), folder, before, state));
});

// Back, Forward and an edited URL all end here. Only an edited URL has no state.
addEventListener('popstate', ({ state: entry }) => {
  const link = currentLink();
  const isSameEdition = entry?.edition === edition;
  edition = entry?.edition ?? edition + 1;
  if (!folder) return;
  if (entry) {
    if (link.folder === folder.id) dispatch({ type: isSameEdition ? 'go-back-to' : 'follow-link', link });
  } else if (!isLinkFor(link.folder, folder, allSaved())) announce(offerOf(link));
  else if (link.split || (link.root ?? pageNow().root) !== pageNow().root || isMapShown(pageNow())) follow(link);
  // The user has taken the carve out of the address.
  else follow({ ...link, split: { parts: [], isPreview: false } });
});
