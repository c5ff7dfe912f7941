// One split, worked out once: what goes where, what crosses, and which files that changes. The verdict judges it and
// the generator prints it. Each piece is made when it is first asked for, and no text before it is printed.
import type { Module } from '../../config/model';
import type { Project } from '../../config/project';
import type { Facts } from '../../facts/facts';
import type { Graph, GraphNode } from '../../graph/model';
import { keyOf } from '../../lib/key-of';
import { lastAnswer } from '../../lib/last-answer';
import { remembered } from '../../lib/remembered';
import type { SplitRequest } from '../../protocol/parts';
import type { Question } from '../../protocol/split';
import type { ResolvedRoot } from '../../resolve/resolved-root';
import type { Backend } from '../split/backend/backend';
import { chooseBackends } from '../split/backend/choose';
import { type Lookups, lookupsOf } from '../split/bridge/data-sources';
import { earlierOutputs } from '../split/bridge/earlier-outputs';
import { type Drafts, draftRoots } from '../split/drafts';
import { Boundary } from './boundary';
import type { RootEnvironments } from './environments';
import { chooseHomes, type Home } from './folders';
import { Form } from './form';
import type { Objects } from './objects';
import type { OtherRoots, OutsideUse } from './other-roots';
import { type Part, type Partition, partitionOf } from './partition';
import { type Read, readsAlong } from './reads';
import { type CrossingMarks, marksOf } from './sensitivity';

export class SplitModel {
  readonly project: Project;
  readonly graph: Graph;
  readonly module: Module;
  readonly boundary: Boundary;
  readonly #forms = new Map<Part, Form>();
  #homes: Map<Part, Home> | undefined;
  #reads: Read[] | undefined;

  constructor(
    readonly root: ResolvedRoot,
    readonly partition: Partition,
    following?: Objects,
  ) {
    this.project = root.project;
    this.graph = root.graph;
    this.module = root.graph.root.scope.module;
    this.boundary = new Boundary(partition, following);
  }

  formOf(part: Part): Form {
    return remembered(this.#forms, part, () => new Form(part));
  }

  homeOf(part: Part): Home {
    this.#homes ??= chooseHomes(this);
    return this.#homes.get(part) as Home;
  }

  /** For messages. */
  describe(part: Part): string {
    if (part === this.partition.rest) return 'the rest';
    return this.partition.parts.length === 1 && !part.request.name ? 'the carve' : this.homeOf(part).title;
  }

  /** All that any root reads of the blocks of the released parts, or of the others. */
  readsOf(which: 'released' | 'bridged'): Read[] {
    const { boundary, partition } = this;
    this.#reads ??= readsAlong(boundary.roots.flatMap((side) => boundary.readsOf(side)));
    return this.#reads.filter(({ block }) => partition.partOf(block).isReleased === (which === 'released'));
  }
}

/** What takes a while to find out: which files are read, what is sensitive, and what other roots read. */
export interface Knowledge {
  facts: Facts;
  others: OtherRoots;
  environments: RootEnvironments;
}

/** An earlier split's output goes with its block if its readers can follow, or they would read through a third root. */
function followingOutputs({ graph, leaving }: Partition, others: OtherRoots): Objects {
  const earlier = leaving.flatMap(({ members }) =>
    [...members].flatMap((block) => earlierOutputs(graph).get(block) ?? []),
  );
  const canFollow = (uses: OutsideUse[]): boolean =>
    uses.length > 0 && uses.every(({ obstacle }) => obstacle === undefined);
  return new Set(earlier.map(({ output }) => output).filter((output) => canFollow(others.usesOf(output))));
}

export class EvaluatedModel extends SplitModel implements Knowledge {
  readonly facts: Facts;
  readonly others: OtherRoots;
  readonly environments: RootEnvironments;
  #backends: Map<Part, Backend> | undefined;
  #marks: Map<GraphNode, CrossingMarks> | undefined;
  #lookups: Lookups | undefined;
  #drafts: Drafts | undefined;

  constructor(root: ResolvedRoot, partition: Partition, { facts, others, environments }: Knowledge) {
    super(root, partition, followingOutputs(partition, others));
    this.facts = facts;
    this.others = others;
    this.environments = environments;
  }

  /** The root outputs that leave the old root, each with its new part. */
  get movedOutputs(): { output: GraphNode; home: Part }[] {
    return this.boundary.moving.flatMap(({ part: home, sinks }) =>
      sinks.filter(({ kind }) => kind === 'output').map((output) => ({ output, home })),
    );
  }

  get backends(): ReadonlyMap<Part, Backend> {
    this.#backends ??= chooseBackends(this);
    return this.#backends;
  }

  /** For each block that a bridge carries. */
  get marks(): ReadonlyMap<GraphNode, CrossingMarks> {
    const form = this.formOf(this.partition.rest);
    this.#marks ??= new Map(this.readsOf('bridged').map((read) => [read.block, marksOf(this.facts, form, read)]));
    return this.#marks;
  }

  get lookups(): Lookups {
    this.#lookups ??= lookupsOf(this);
    return this.#lookups;
  }

  /** The files of every resulting root. */
  get drafts(): Drafts {
    this.#drafts ??= draftRoots(this);
    return this.#drafts;
  }

  /** Each part's, and then those about the old root. */
  get questions(): Question[] {
    // These ask them.
    void [this.backends, this.lookups, this.marks];
    return this.boundary.sides.flatMap(({ part }) => this.formOf(part).questions);
  }
}

export const modelOf = (root: ResolvedRoot, partition: Partition, knowledge: Knowledge | undefined): SplitModel =>
  knowledge ? new EvaluatedModel(root, partition, knowledge) : new SplitModel(root, partition);

const NO_SURROUNDINGS: Omit<Knowledge, 'facts'> = {
  others: { states: [], readers: [], usesOf: () => [] },
  environments: { settingsFiles: [], faults: [], setups: [], byVariables: [], isTofu: false },
};

export async function knowledgeOf(root: ResolvedRoot): Promise<Knowledge> {
  // A unit's carve is never carried out.
  if (root.graph.root.scope.module.unit) return { facts: await root.facts(), ...NO_SURROUNDINGS };
  const [facts, { otherRootsOf, environmentsOf }] = await Promise.all([root.facts(), import('./other-roots')]);
  return { facts, others: await otherRootsOf(root), environments: await environmentsOf(root) };
}

const lastModel = lastAnswer<ResolvedRoot, EvaluatedModel>();

/** The preview, the repairs, the export and the download of one request share one model. */
export async function evaluatedModel(root: ResolvedRoot, request: SplitRequest): Promise<EvaluatedModel> {
  const knowledge =
    request.parts.length > 0 ? await knowledgeOf(root) : { facts: await root.facts(), ...NO_SURROUNDINGS };
  const make = (): EvaluatedModel =>
    new EvaluatedModel(root, partitionOf(root.graph, request.parts, request.answers), knowledge);
  return lastModel(root, keyOf(request), make);
}
