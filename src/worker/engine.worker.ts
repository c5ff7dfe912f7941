import { expose, wrap } from 'comlink';
import { createEngine } from './api/engine';
import { browserSource } from './browser-files';
import { Estate } from './config/estate';
import type { EngineWorker, ProgressEvent } from './protocol/engine';
import type { Authority, Verdict } from './syntax/authority';

const REPORT_INTERVAL_MS = 80;

/** hcl2json gets a worker of its own, so that it never delays an answer. */
function secondWorker(): Authority {
  let running: { remote: Authority; failure: Promise<Verdict> } | undefined;

  function start(): NonNullable<typeof running> {
    const worker = new Worker(new URL('./hcl2json.worker.ts', import.meta.url), { type: 'module' });
    const failure = new Promise<Verdict>((resolve) => {
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        worker.terminate();
        running = undefined;
        resolve({ kind: 'unverified', reason: 'the worker that runs hcl2json stopped' });
      });
    });
    return { remote: wrap<Authority>(worker), failure };
  }

  // Started before any dynamic import: in Firefox, a worker that is made during one can hang its parent.
  running = start();
  return {
    parse(path, text) {
      running ??= start();
      return Promise.race([running.remote.parse(path, text), running.failure]);
    },
  };
}

let listener: ((progress: ProgressEvent) => void) | undefined;
let reportedAt = 0;

const worker: EngineWorker = {
  ...createEngine({
    estateOf: ({ files, name }) => new Estate(browserSource(files), name),
    authority: secondWorker(),
    report(progress) {
      if (performance.now() - reportedAt < REPORT_INTERVAL_MS) return;
      reportedAt = performance.now();
      listener?.(progress);
    },
  }),
  async listen(next) {
    listener = next;
  },
  async ping() {},
};

expose(worker);
