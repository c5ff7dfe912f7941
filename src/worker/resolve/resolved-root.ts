import { selectedWorkspace } from '../config/data-folder';
import type { Project } from '../config/project';
import type { Facts } from '../facts/facts';
import { buildGraph, findingOnce } from '../graph/build';
import type { Graph } from '../graph/model';
import { NO_INPUTS } from '../lib/no-inputs';
import type { Inputs } from '../protocol/facts';
import type { Progress } from '../protocol/project';
import { importFacts, readRoot } from './read-root';

/** Settled here, so that a baseline and a generated root, which have no data folder, get the same workspace. */
async function withWorkspace(project: Project, folder: string, inputs: Inputs): Promise<Inputs> {
  return inputs.workspace ? inputs : { ...inputs, workspace: await selectedWorkspace(project, folder) };
}

/** A root with its graph, under one set of inputs. It never changes, so it can key a cache. */
export class ResolvedRoot {
  #facts: Promise<Facts> | undefined;

  constructor(
    readonly project: Project,
    readonly graph: Graph,
    readonly inputs: Inputs,
  ) {}

  get folder(): string {
    return this.graph.root.scope.module.folder;
  }

  facts(): Promise<Facts> {
    this.#facts ??= importFacts(this.project).then(({ loadFacts }) =>
      loadFacts(this.project, this.graph.root, this.inputs),
    );
    return this.#facts;
  }

  /** The same root under other inputs. The graph is kept unless they can change the tree of calls. */
  async withInputs(inputs: Inputs): Promise<ResolvedRoot> {
    const { hasComputedSources, scope } = this.graph.root;
    if (hasComputedSources || scope.module.unit) return resolveRoot(this.project, this.folder, inputs);
    return new ResolvedRoot(this.project, this.graph, await withWorkspace(this.project, this.folder, inputs));
  }
}

export async function resolveRoot(
  project: Project,
  folder: string,
  given: Inputs = NO_INPUTS,
  onProgress?: (progress: Progress) => void,
): Promise<ResolvedRoot> {
  const inputs = await withWorkspace(project, folder, given);
  // A module's references are found while the files of others are still on their way.
  const foundIn = findingOnce();
  const root = await readRoot(project, folder, inputs, { onProgress, onModule: foundIn });
  return new ResolvedRoot(project, buildGraph(root, foundIn), inputs);
}
