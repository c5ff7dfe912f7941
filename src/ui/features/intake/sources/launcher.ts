// The folder that the `kerf` command serves.

import { LAUNCHER_ROUTES } from '../../../../worker/lib/launcher-routes';
import { counted } from '../../../../worker/lib/wording';
import type { Contents, HistoryAnswer, Listing, RevisionAnswer } from '../../../../worker/protocol/launcher';
import type { ListedFolder } from '../../../../worker/protocol/project';
import { showError, showToast } from '../../../kit/toast';
import { openFolder, type Repository, reloadFolder, useProject } from '../../../state/project';

export const launcherToken = new URLSearchParams(location.search).get('token');

/** Opens the served folder, and reads it again whenever it changes. */
export function followLauncher(token: string): void {
  const urlOf = (route: string, query = {}): string =>
    `${location.origin}${route}?${new URLSearchParams({ ...query, token })}`;
  let reported = '';
  let served = { id: '', name: '' };

  function report(unfollowed: Listing['unfollowed']): void {
    const [first] = unfollowed;
    const others = unfollowed.length > 1 ? ` The terminal lists ${counted(unfollowed.length - 1, 'other')}.` : '';
    const text = first ? `${first.path} was not followed. ${first.reason}${others}` : '';
    if (text && text !== reported) showToast({ tone: 'warning', text });
    reported = text;
  }

  async function ask<Answer extends object>(route: string, query = {}): Promise<Exclude<Answer, { failure: string }>> {
    const response = await fetch(urlOf(route, query));
    if (!response.ok) throw new Error(await response.text());
    const answer = await response.json();
    if (answer.failure) throw new Error(answer.failure);
    return answer;
  }

  const folderOf = ({ files, details }: Contents, route: string, query = {}): ListedFolder => ({
    name: served.name,
    details,
    files: files.map(({ path, size, isLink }) => ({
      path,
      isLink,
      content: { url: urlOf(route, { ...query, path }), size },
    })),
  });

  async function list(): Promise<ListedFolder> {
    const listing = await ask<Listing>(LAUNCHER_ROUTES.listing);
    served = listing;
    report(listing.unfollowed);
    return folderOf(listing, LAUNCHER_ROUTES.file);
  }

  const repository: Repository = {
    history: () => ask<HistoryAnswer>(LAUNCHER_ROUTES.history),
    async revision(ref) {
      const { commit, listing } = await ask<RevisionAnswer>(LAUNCHER_ROUTES.revision, { ref });
      return { commit, folder: folderOf(listing, LAUNCHER_ROUTES.revisionFile, { commit }) };
    },
  };

  const isShown = (): boolean => useProject.getState().relist === list;
  let reading = openFolder(list(), { relist: list, repository, location: () => served.id });
  let isQueued = false;
  const changes = new EventSource(urlOf(LAUNCHER_ROUTES.changes));
  changes.addEventListener('message', () => {
    if (isQueued) return;
    isQueued = true;
    reading = reading.then(async () => {
      isQueued = false;
      if (isShown()) await reloadFolder().catch(showError);
    });
  });
  changes.addEventListener('error', () => {
    changes.close();
    if (isShown())
      showToast({
        tone: 'warning',
        text: 'The kerf command has stopped, so files can no longer be read. Your carve is kept.',
      });
  });
}
