// The map: a project's roots, and how they read each other.
import type { Affected } from './affected';
import type { Baseline } from './compare';
import type { Place } from './diagnostic';
import type { ProjectId } from './project';

export interface MapRequest {
  project: ProjectId;
  /** One of the map's `environments`. Without it, the map shows all of them at once. */
  environment?: string;
  /** What Terragrunt's `get_env` gives, by `env.NAME`. */
  typed?: ReadonlyMap<string, string>;
  /** Pictures of the map mark the roots that differ from it, and those that they affect. */
  baseline?: Omit<Baseline, 'root'>;
}

/** `by-name` is a hint: a data source looks up a name that another root gives. It never counts in the waves. */
export type ReadKind = 'remote-state' | 'tfe-outputs' | 'terragrunt' | 'by-name';

export interface MapOutput {
  name: string;
  place: Place;
  /** The roots that read it or may do so, sorted. Empty if nobody in the project does. */
  readers: string[];
}

export interface MapRoot {
  folder: string;
  kind: 'terraform' | 'terragrunt';
  /** Resource blocks at every depth. */
  resources: number;
  /** The folders of the modules that it calls at any depth, and of a unit's source. Sorted. */
  modules: string[];
  /** Where its state is, in words, once for each place. */
  states: string[];
  /** Those that it belongs to. Empty if it serves all. */
  environments: string[];
  outputs: MapOutput[];
  /** Some of its own code is not at hand, as with a unit's remote source. It may have more resources and outputs. */
  isOpaque: boolean;
  /** Why its reads or outputs may be incomplete, such as a syntax error. */
  problem?: { summary: string; place?: Place };
}

/** One output that a read uses. */
export interface OutputUse {
  name: string;
  /** Each reference in the reader, up to the output's name. */
  places: Place[];
  /** The `output` block in the other root. */
  declared?: Place;
  /** The other root surely lacks it, and the reader has no fallback. */
  isMissing: boolean;
}

/** A data source or a Terragrunt `dependency` in the root `from`. */
export interface MapRead {
  from: string;
  kind: ReadKind;
  /** Its node in that root's graph, such as `module.dns.data.terraform_remote_state.zone`, or `dependency.vpc`. */
  address: string;
  place: Place;
  /** Where the outputs are used as a whole or by a name that is not known, so that any of them may be read. */
  wholeUses: Place[];
}

/** `from` reads `to`. Two roots have one link for each block that ties them. */
export interface MapLink extends MapRead {
  to: string;
  /** Nothing unknown took part, and no other root fits. */
  certain: boolean;
  /** Why it is not certain, as a sentence. */
  doubt?: string;
  /** Other roots that the read may mean, though they are less likely and get no link. */
  rivals: string[];
  /** Sorted by name. */
  outputs: OutputUse[];
  /** For a hint by name: the resource in `to`. */
  target?: { address: string; place: Place };
}

export interface UnresolvedRead extends MapRead {
  /** A sentence or two. */
  reason: string;
  outputs: Pick<OutputUse, 'name' | 'places'>[];
  /** Roots that cannot be ruled out, though too little is known to draw a link. */
  candidates: string[];
  /** Nothing at all is known of where it leads. */
  mayMeanAny: boolean;
  /** It names a unit of this project that is not there, so it cannot be planned. */
  isBroken: boolean;
}

export interface SharedModule {
  folder: string;
  /** The roots that call it at any depth, sorted. */
  users: string[];
}

/** Every list is sorted by folder. */
export interface ProjectMap {
  roots: MapRoot[];
  links: MapLink[];
  unresolved: UnresolvedRead[];
  /** The roots of a wave read only those of earlier waves. Those of a ring share one. */
  waves: string[][];
  /** Sets of roots that read each other. */
  rings: string[][];
  modules: SharedModule[];
  /** What can be chosen. Empty unless there are at least two. */
  environments: string[];
}

/** What a change to a module can reach. */
export interface ModuleReach {
  users: string[];
  /** The other roots that read a user, directly or through others. */
  downstream: string[];
}

export interface MapApi {
  /** The project has several roots. */
  hasMap(project: ProjectId): Promise<boolean>;
  /** The project has several roots, and none at its top. */
  opensOnMap(project: ProjectId): Promise<boolean>;
  /** It reports progress as the task `map`. */
  projectMap(request: MapRequest): Promise<ProjectMap>;
  moduleReach(request: MapRequest, module: string): Promise<ModuleReach>;
  /** In all environments. Null without a baseline. */
  affectedRoots(request: MapRequest): Promise<Affected | null>;
  /** The comparisons of all roots that changed, for a pull request. */
  mapChangesAsMarkdown(request: MapRequest): Promise<string>;
  /** The JSON export. */
  exportMap(request: MapRequest): Promise<Blob>;
}
