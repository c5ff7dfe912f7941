// The routes that give out the folder's past. They only read, and a revision's files pass the guards of the folder's own.
import fs from 'node:fs';
import type { ServerResponse } from 'node:http';
import { BoundedCache } from '../src/worker/lib/bounded-cache';
import { LAUNCHER_ROUTES } from '../src/worker/lib/launcher-routes';
import type { HistoryAnswer, RevisionAnswer } from '../src/worker/protocol/launcher';
import type { Disk } from './disk';
import { Denied } from './folder';
import { DOWNLOAD_HEADERS, type Route } from './folder-routes';
import { differencesFrom } from './git/differences';
import { historyOf } from './git/history';
import { baseCommit, repositoryAround } from './git/repository';
import { type Revision, revisionOf } from './git/revision';
import { GitFailure } from './git/run';

const KEPT_REVISIONS = 4;

/** That a folder has no repository, or a ref no commit, is an answer like any other. */
function sendAnswer(response: ServerResponse, answer: () => HistoryAnswer | RevisionAnswer): void {
  let body: HistoryAnswer | RevisionAnswer;
  try {
    body = answer();
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    body = { failure: error.message.replace(/^[a-z]/, (first) => first.toUpperCase()) };
  }
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export function revisionRoutes(disk: Disk): Map<string, Route> {
  const root = fs.realpathSync.native(disk.root);
  const revisions = new BoundedCache<Revision>(KEPT_REVISIONS);

  function read(base: string): Revision & { commit: string } {
    const repository = repositoryAround(root);
    const commit = baseCommit(repository, base);
    return { commit, ...revisionOf(root, commit, differencesFrom(repository.top, commit, root), disk.list()) };
  }

  const sendHistory: Route = async (_, response) => sendAnswer(response, () => historyOf(root));

  const sendRevision: Route = async (query, response) =>
    sendAnswer(response, () => {
      const revision = read(query.get('ref') ?? '');
      const { commit, listing } = revision;
      revisions.delete(commit);
      revisions.get(commit, () => revision);
      return { commit, listing };
    });

  const sendFile: Route = async (query, response) => {
    const [commit, path] = [query.get('commit') ?? '', query.get('path') ?? ''];
    if (!/^[\da-f]{40,64}$/.test(commit)) throw new Denied('It is not the id of a commit.');
    const content = revisions.get(commit, () => read(commit)).read(path);
    response.writeHead(200, DOWNLOAD_HEADERS).end(content);
  };

  return new Map([
    [LAUNCHER_ROUTES.history, sendHistory],
    [LAUNCHER_ROUTES.revision, sendRevision],
    [LAUNCHER_ROUTES.revisionFile, sendFile],
  ]);
}
