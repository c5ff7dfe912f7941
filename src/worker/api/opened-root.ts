import type { Estate } from '../config/estate';
import { loadRoot } from '../config/load-root';
import type { Facts } from '../facts/facts';
import { buildGraph } from '../graph/build';
import type { Graph } from '../graph/model';
import type { Progress } from '../protocol/estate';
import { type Inputs, NO_INPUTS } from '../protocol/facts';

// The evaluator and its libraries start only when they are needed, after the first picture.
const importFacts = () => import('../facts/load-facts');

/** A root with its graph, under one set of inputs. It never changes, so it can key a cache. */
export class OpenedRoot {
  #facts: Promise<Facts> | undefined;

  constructor(
    readonly estate: Estate,
    readonly graph: Graph,
    readonly inputs: Inputs,
  ) {}

  get folder(): string {
    return this.graph.root.scope.module.folder;
  }

  facts(): Promise<Facts> {
    this.#facts ??= importFacts().then(({ loadFacts }) => loadFacts(this.estate, this.graph.root, this.inputs));
    return this.#facts;
  }

  /** The same root under other inputs. The graph is kept unless they can change the tree of calls. */
  async withInputs(inputs: Inputs): Promise<OpenedRoot> {
    if (this.graph.root.hasComputedSources) return openRoot(this.estate, this.folder, inputs);
    return new OpenedRoot(this.estate, this.graph, inputs);
  }
}

export async function openRoot(
  estate: Estate,
  folder: string,
  inputs: Inputs = NO_INPUTS,
  onProgress?: (progress: Progress) => void,
): Promise<OpenedRoot> {
  const root = await loadRoot(estate, folder, {
    onProgress,
    evaluateSource: async (scope, source) => (await importFacts()).evaluateSource(estate, inputs, scope, source),
  });
  return new OpenedRoot(estate, buildGraph(root), inputs);
}
