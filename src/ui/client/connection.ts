import { proxy, type Remote, wrap } from 'comlink';
import type { ApiWorker, Page, ProgressEvent } from '../../worker/protocol/api';

const PING_INTERVAL_MS = 2000;
/** Counted in pings and not by the clock, so that a sleeping laptop is not taken for a dead worker. */
const MOST_SILENT_PINGS = 45;

export class WorkerCrash extends Error {}

/** One worker. A Comlink call would wait for ever if it died, so every call here ends when it does. */
export class Connection {
  readonly #worker = new Worker(new URL('../../worker/api.worker.ts', import.meta.url), { type: 'module' });
  readonly #remote: Remote<ApiWorker> = wrap(this.#worker);
  readonly #waiting = new Set<(reason: Error) => void>();
  readonly #watchdog = setInterval(() => this.#watch(), PING_INTERVAL_MS);
  #silentPings = 0;
  #checker: Worker | undefined;
  /** Why it ended, once it has. */
  ended: Error | undefined;

  constructor(onProgress: (progress: ProgressEvent) => void) {
    this.#worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.end(new WorkerCrash(event.message || 'The worker could not start.'));
    });
    this.#worker.addEventListener('message', () => {
      this.#silentPings = 0;
    });
    const page: Page = {
      showProgress: (progress) => {
        this.#silentPings = 0;
        if (!this.ended) onProgress(progress);
      },
      runChecker: (port) => this.#runChecker(port),
    };
    void this.#remote.meet(proxy(page));
  }

  call(method: keyof ApiWorker, args: unknown[]): Promise<unknown> {
    if (this.ended) return Promise.reject(this.ended);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      (this.#remote[method] as (...args: unknown[]) => Promise<unknown>)(...args)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  end(reason: Error): void {
    this.ended ??= reason;
    this.#worker.terminate();
    this.#checker?.terminate();
    clearInterval(this.#watchdog);
    for (const reject of this.#waiting) reject(reason);
  }

  async #runChecker(port: MessagePort): Promise<void> {
    if (this.ended) return;
    const checker = new Worker(new URL('../../worker/hcl2json.worker.ts', import.meta.url), { type: 'module' });
    this.#checker = checker;
    checker.postMessage(null, [port]);
    await new Promise((resolve) => checker.addEventListener('error', (event) => resolve(event.preventDefault())));
    checker.terminate();
  }

  #watch(): void {
    if (this.#waiting.size === 0) return;
    if (++this.#silentPings > MOST_SILENT_PINGS) this.end(new WorkerCrash('The worker stopped answering.'));
    else void this.#remote.ping();
  }
}
