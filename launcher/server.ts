import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { messageOf } from '../src/worker/lib/wording';
import { openDisk } from './disk';
import { Denied } from './folder';
import { folderRoutes } from './folder-routes';
import { isAnotherUser, isOwnOrigin, isSecret, newSecret } from './guards';
import { revisionRoutes } from './revision-routes';

const LOOPBACK = '127.0.0.1';
const TICKET_LIFE_MS = 60_000;
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

export interface Served {
  url: string;
  /** A URL that leads to `url` once. Other users can see a command line, so the browser is started with this. */
  ticketUrl(): string;
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(reason);
}

/** Serves the built app from `app`, and `folder` to those who have the token. */
export async function serve(app: string, port: number, folder: string | undefined): Promise<Served> {
  const server = http.createServer();
  await once(server.listen(port, LOOPBACK), 'listening');
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const token = newSecret();
  const url = `${origin}/${folder ? `?token=${token}` : ''}`;
  const assets = sirv(app);
  const disk = folder ? openDisk(folder) : undefined;
  const routes = disk && new Map([...folderRoutes(disk), ...revisionRoutes(disk)]);
  let ticket: string | undefined;

  function redeem(request: IncomingMessage, response: ServerResponse, offered: string | null): void {
    if (ticket && isSecret(ticket, offered) && !isAnotherUser(request)) {
      ticket = undefined;
      response.writeHead(302, { location: url }).end();
    } else refuse(response, 403, 'This link works once. Open the URL that kerf printed.');
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (!isOwnOrigin(request)) return refuse(response, 403, 'Only the page that kerf serves may ask it.');
    if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(response, 405, 'kerf only reads.');
    const { pathname, searchParams } = new URL(request.url ?? '/', origin);
    if (pathname === '/open') return redeem(request, response, searchParams.get('ticket'));
    const route = routes?.get(pathname);
    if (!route) return assets(request, response);
    if (isSecret(token, searchParams.get('token'))) return route(searchParams, response);
    refuse(response, 403, 'The token is missing or out of date. Open the URL that kerf printed.');
  }

  server.on('request', (request, response) => {
    answer(request, response).catch((error: unknown) =>
      refuse(response, error instanceof Denied ? 403 : 500, messageOf(error)),
    );
  });

  function ticketUrl(): string {
    ticket = newSecret();
    setTimeout(() => {
      ticket = undefined;
    }, TICKET_LIFE_MS).unref();
    return `${origin}/open?ticket=${ticket}`;
  }

  return { url, ticketUrl: folder ? ticketUrl : () => url };
}
