import fs from 'node:fs';
import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { LAUNCHER_ROUTES } from '../src/worker/lib/launcher-routes';
import type { Disk } from './disk';
import { Denied } from './folder';
import { watchFolder } from './watch';

export type Route = (query: URLSearchParams, response: ServerResponse) => Promise<void>;

/** As a download, a file cannot run as a page of this origin. */
export const DOWNLOAD_HEADERS = { 'content-type': 'application/octet-stream', 'content-disposition': 'attachment' };

/** The routes that give out the folder. The server has checked the token by then. */
export function folderRoutes(disk: Disk): Map<string, Route> {
  const listeners = new Set<ServerResponse>();
  const reported = new Set<string>();
  const watching = watchFolder(disk, () => {
    for (const listener of listeners) listener.write('data: changed\n\n');
  });

  const sendListing: Route = async (_, response) => {
    await watching;
    const listing = disk.list();
    for (const { path, reason } of listing.unfollowed) {
      if (!reported.has(path)) console.error(`kerf: not following ${JSON.stringify(path)}. ${reason}`);
      reported.add(path);
    }
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(listing));
  };

  const sendFile: Route = async (query, response) => {
    const real = disk.resolve(query.get('path') ?? '');
    if (!fs.statSync(real).isFile()) throw new Denied('It is not a file.');
    const file = await fs.promises.open(real, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW);
    response.writeHead(200, DOWNLOAD_HEADERS);
    await pipeline(file.createReadStream(), response);
  };

  const sendChanges: Route = async (_, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    listeners.add(response);
    response.on('close', () => listeners.delete(response));
  };

  return new Map([
    [LAUNCHER_ROUTES.listing, sendListing],
    [LAUNCHER_ROUTES.file, sendFile],
    [LAUNCHER_ROUTES.changes, sendChanges],
  ]);
}
