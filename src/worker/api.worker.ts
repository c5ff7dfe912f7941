import { expose, transfer, wrap } from 'comlink';
import { createApi } from './api/api';
import type { Host } from './api/host';
import { browserSource } from './browser-files';
import { Project } from './config/project';
import type { ApiWorker, ContentsOf, FolderPaths, Page } from './protocol/api';
import type { SyntaxChecker, SyntaxResult } from './syntax/checker';
import { warmUp } from './warm-up/warm-up';

const REPORT_INTERVAL_MS = 200;

let page: Page | undefined;
let reportedAt = 0;
let isIdle = true;

/** hcl2json gets a worker of its own, so that it never delays an answer. */
function secondWorker(): SyntaxChecker {
  let running: { remote: SyntaxChecker; failure: Promise<SyntaxResult> } | undefined;

  function start(): NonNullable<typeof running> {
    const { port1, port2 } = new MessageChannel();
    const failure = Promise.resolve(page?.runChecker(transfer(port2, [port2]))).then((): SyntaxResult => {
      running = undefined;
      return { kind: 'unverified', reason: "HashiCorp's parser stopped" };
    });
    return { remote: wrap<SyntaxChecker>(port1), failure };
  }

  return {
    parse(path, text) {
      running ??= start();
      return Promise.race([running.remote.parse(path, text), running.failure]);
    },
  };
}

const host: Host<[FolderPaths, ContentsOf]> = {
  projectOf: ([folder, contentsOf]) => new Project(browserSource(folder, contentsOf), folder.name),
  syntaxChecker: secondWorker(),
  report(progress) {
    if (performance.now() - reportedAt < REPORT_INTERVAL_MS) return;
    reportedAt = performance.now();
    page?.showProgress(progress);
  },
};
const api = createApi(host);
const sample = warmUp(createApi({ ...host, projectOf: (project: Project) => project, report() {} }), () => isIdle);

const worker: ApiWorker = {
  ...api,
  // Comlink passes a function only as an argument of its own.
  addProject(id, folder, contentsOf) {
    isIdle = false;
    return api.addProject(id, [folder, contentsOf]);
  },
  async meet(given) {
    page = given;
  },
  samplePicture: async () => (isIdle ? sample : undefined),
  async ping() {},
};

expose(worker);
