// A plan on a root. Nothing here holds a value of the plan: only addresses, actions and attribute paths.
import type { Capped } from './capped';
import type { Diagnostic } from './diagnostic';
import type { DroppedFile } from './facts';
import type { Refused } from './project';

/** An instance may have several: one that is moved or imported can be updated too. `read` is of a data source. */
export type PlanAction = 'replace' | 'delete' | 'create' | 'update' | 'move' | 'import' | 'forget' | 'read';

/** How many instances have each action, the gravest first. */
export type PlanCounts = [PlanAction, number][];

/** A sentence, or with `names` the start of one that lists them. */
export interface Reason {
  text: string;
  names?: Capped<string>;
}

/** `argument` changes and reads `attribute` of the block at `address`, which changes too. Either may be empty. */
export interface Cause {
  address: string;
  argument: string;
  attribute: string;
  /** Otherwise the way there is one that only values could settle, such as a condition. */
  isSure: boolean;
}

/** What the plan does to a resource, data source or output, or to all that is in a module which is not loaded. */
export interface BlockChange {
  address: string;
  /** Empty for one that only changed outside the engine. */
  counts: PlanCounts;
  /** Those that have a key or lie in a module that is not loaded, the gravest first. */
  instances: Capped<{ address: string; action: PlanAction | undefined }>;
  /** Those that lie with the block itself, and what Kerf cannot know. */
  reasons: Reason[];
  causes: Capped<Cause>;
  /** For one with no cause upstream: the other changes that it leads to or may lead to, the nearest first. */
  effects: Capped<string>;
}

export interface PlanReport {
  /** The engine's version, and when it made the plan, as far as the plan says. */
  version: string;
  time: string;
  /** Of resources and data sources. */
  counts: PlanCounts;
  outputs: number;
  warnings: Diagnostic[];
  /** The changes with no cause upstream, those with the most effects first. */
  origins: Capped<BlockChange>;
  /** The others, each after its causes. */
  effects: Capped<BlockChange>;
}

export interface PathChange {
  /** Such as `ingress[1].from_port`. */
  path: string;
  forcesReplacement: boolean;
  isUnknown: boolean;
  isSensitive: boolean;
}

export interface InstanceChange {
  address: string;
  actions: PlanAction[];
  notes: Reason[];
  paths: PathChange[];
}

export interface PlanDetail {
  address: string;
  /** Absent for a module call, whose blocks are `inside`. */
  change?: BlockChange;
  instances: Capped<InstanceChange>;
  /** How many of its instances the plan leaves as they are. */
  unchanged: number;
  /** The changes with no cause upstream that lead to this one. */
  origins: Capped<string>;
  inside: Capped<BlockChange>;
}

/** `plan` is what Kerf keeps of the file, for `RootRequest.plan`. `root` is another root that a refused plan fits. */
export type OpenedPlan =
  { plan: DroppedFile; warnings: Diagnostic[]; failure?: undefined } | (Refused & { root?: string });

export interface PlanApi {
  /** Reads the output of `show -json PLAN`, and keeps nothing. The other calls are about the plan in their request. */
  openPlan(file: DroppedFile): Promise<OpenedPlan>;
  /** Lists only the changes whose address or reasons hold `filter`. */
  planReport(filter: string): Promise<PlanReport | null>;
  /** Null for a node that the plan leaves alone. */
  planDetail(address: string): Promise<PlanDetail | null>;
  planAsMarkdown(): Promise<string>;
}
