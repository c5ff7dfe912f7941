import { expose, wrap } from 'comlink';
import { createApi } from './api/api';
import type { Host } from './api/host';
import { browserSource } from './browser-files';
import { Project } from './config/project';
import type { ApiWorker, ContentsOf, FolderPaths, ProgressEvent } from './protocol/api';
import type { SyntaxChecker, SyntaxResult } from './syntax/checker';
import { warmUp } from './warm-up';

const REPORT_INTERVAL_MS = 80;

/** hcl2json gets a worker of its own, so that it never delays an answer. */
function secondWorker(): SyntaxChecker {
  let running: { remote: SyntaxChecker; failure: Promise<SyntaxResult> } | undefined;

  function start(): NonNullable<typeof running> {
    const worker = new Worker(new URL('./hcl2json.worker.ts', import.meta.url), { type: 'module' });
    const failure = new Promise<SyntaxResult>((resolve) => {
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        worker.terminate();
        running = undefined;
        resolve({ kind: 'unverified', reason: "HashiCorp's parser stopped" });
      });
    });
    return { remote: wrap<SyntaxChecker>(worker), failure };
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
let isIdle = true;

const host: Host<[FolderPaths, ContentsOf]> = {
  projectOf: ([folder, contentsOf]) => new Project(browserSource(folder, contentsOf), folder.name),
  syntaxChecker: secondWorker(),
  report(progress) {
    if (performance.now() - reportedAt < REPORT_INTERVAL_MS) return;
    reportedAt = performance.now();
    listener?.(progress);
  },
};
const api = createApi(host);

const worker: ApiWorker = {
  ...api,
  // Comlink passes a function only as an argument of its own.
  addProject(id, folder, contentsOf) {
    isIdle = false;
    return api.addProject(id, [folder, contentsOf]);
  },
  async listen(next) {
    listener = next;
  },
  async ping() {},
};

expose(worker);
void warmUp(createApi({ ...host, report() {} }), () => isIdle);
