// The core in Node: the same calls as the page makes, with no worker between.
import { readWasmFile } from '#wasm-file';
import { createApi } from '../src/worker/api/api';
import { type Project, Refusal } from '../src/worker/config/project';
import { NO_INPUTS } from '../src/worker/lib/no-inputs';
import type { Api, ProgressEvent, RootRequest } from '../src/worker/protocol/api';
import type { Inputs } from '../src/worker/protocol/facts';
import type { ProjectId, Refused } from '../src/worker/protocol/project';
import { hcl2json } from '../src/worker/syntax/hcl2json';

export const syntaxChecker = hcl2json(readWasmFile);

function refuse({ failure }: Refused): never {
  throw new Refusal(failure.summary, failure.detail);
}

export class NodeHost {
  readonly api: Api<Project>;
  #projects = 0;

  constructor(report: (progress: ProgressEvent) => void = () => {}) {
    this.api = createApi({ projectOf: (project: Project) => project, syntaxChecker, report });
  }

  async add(project: Project): Promise<ProjectId> {
    const id = String(++this.#projects);
    await this.api.addProject(id, project);
    return id;
  }

  /** The request for `root`, or for the likeliest one. It throws a `Refusal` where the page would show a failure. */
  async requestFor(project: ProjectId, root?: string, inputs: Inputs = NO_INPUTS): Promise<RootRequest> {
    const found = await this.api.findRoot(project, root);
    if (found.failure) refuse(found);
    const request = { project, root: found.root, inputs };
    const result = await this.api.rootSummary(request);
    return result.failure ? refuse(result) : request;
  }
}
