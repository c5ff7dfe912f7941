// Who may ask the launcher for files.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import fs from 'node:fs';
import type { IncomingMessage } from 'node:http';

export const newSecret = (): string => randomBytes(24).toString('base64url');

export function isSecret(secret: string, offered: string | null): boolean {
  const [wanted, given] = [Buffer.from(secret), Buffer.from(offered ?? '')];
  return wanted.length === given.length && timingSafeEqual(wanted, given);
}

/** Another Host means DNS rebinding, and another Origin means another page. */
export function isOwnOrigin({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const port = socket.localPort === 80 ? '' : `:${socket.localPort}`;
  const isOwnHost = host === `127.0.0.1${port}` || host === `localhost${port}`;
  return isOwnHost && (origin === undefined || origin === `http://${host}`);
}

/** Linux tells who owns the other end of a loopback connection. Elsewhere this is false. */
export function isAnotherUser({ socket }: IncomingMessage): boolean {
  if (process.platform !== 'linux' || !fs.existsSync('/proc/net/tcp')) return false;
  const [theirs, ours] = [socket.remotePort, socket.localPort].map((port = 0) =>
    port.toString(16).toUpperCase().padStart(4, '0'),
  );
  return ['/proc/net/tcp', '/proc/net/tcp6']
    .flatMap((table) => (fs.existsSync(table) ? fs.readFileSync(table, 'utf8').split('\n') : []))
    .map((line) => line.trim().split(/\s+/))
    .some(
      ([, local, remote, , , , , user]) =>
        local?.endsWith(`:${theirs}`) && remote?.endsWith(`:${ours}`) && Number(user) !== process.getuid?.(),
    );
}
