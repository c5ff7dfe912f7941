import type { Diagnostic } from './diagnostic';

/** A state or schema file. `id` is new each time a file is chosen, so that the worker reads it once. */
export interface DroppedFile {
  id: string;
  name: string;
  content: Blob;
}

/** What the user adds to the files: var files, typed values, the workspace, and dropped state and schemas. */
export interface Inputs {
  /** Without one, the root has the workspace that is selected in its data folder. */
  workspace?: string;
  /** Relative to the opened folder, in the order they apply. */
  varFiles: string[];
  /** By variable name, as they would follow -var. They may be secrets, so they are never stored. */
  typed?: ReadonlyMap<string, string>;
  state?: DroppedFile;
  /** The state file in the root's folder is left aside. */
  ignoresLocalState?: boolean;
  /** A root variable that nothing sets is unknown, though it has a default. */
  ignoresDefaults?: boolean;
  schema?: DroppedFile;
}

/** What a provider's schema says of an attribute or a nested block. */
export interface FieldInfo {
  /** With `*` for each element of a nested block or collection: `ingress.*.from_port`. */
  path: string;
  type: string;
  /** `computed` is set only by the provider. */
  usage: 'required' | 'optional' | 'computed';
  sensitive: boolean;
  deprecated: boolean;
  description: string;
}

/** Something that an unknown value waits for. */
export interface Wait {
  /** Completes "It waits for …". */
  text: string;
  /** The node that it names. */
  address?: string;
  /** The user can supply it. */
  isInput: boolean;
}

export interface ShownValue {
  /** As HCL, with what is sensitive masked. */
  text: string;
  /** Empty if all of it is known. */
  waitsFor: Wait[];
}

export interface ShownArgument extends ShownValue {
  /** Such as `ingress[1].from_port`. */
  label: string;
  /** Its expression reads another object. */
  isReference: boolean;
  field?: FieldInfo;
}

export interface ListedInstance {
  address: string;
  /** Absent for one that only state has. */
  index?: number;
  id?: string;
  /** How state differs: it lacks the instance, it alone has it, or it has it under another name. */
  drift?: 'missing' | 'extra' | 'renamed';
  nameInState?: string;
}

export interface NodeFacts {
  instances: number | null;
  /** What the configuration gives, whatever state says. */
  configured: number | null;
  /** Absent without a state, and for what no state holds. */
  inState?: number;
  /** It, or a call around it, has count or for_each. */
  isRepeated: boolean;
  /** If the configuration gives none: the block or call whose count is 0. */
  switchedOffBy?: string;
  /** If the configuration's count is not known. */
  waitsFor: Wait[];
  identity: string | null;
  /** The first instances. */
  keys: ListedInstance[];
  /** The rest is of the instance that was asked for. */
  instance?: string;
  value?: ShownValue & { origin?: string };
  arguments: ShownArgument[];
  outputs: ShownArgument[];
  /** It is of a provider's type, which a schema would describe. */
  takesSchema: boolean;
  /** The top-level fields that no argument sets. Absent without a schema of its type. */
  otherFields?: FieldInfo[];
}

export interface ReferenceValue {
  start: number;
  end: number;
  /** One entry with an empty `instance` if all instances agree. None if the block is switched off. */
  values: { instance: string; text: string }[];
  /** There are more instances than these. */
  more: boolean;
  waitsFor: string[];
  field?: FieldInfo;
}

export interface VariableInfo {
  name: string;
  type: string;
  description: string;
  sensitive: boolean;
  /** A typed value is taken as it is, and not as an expression. */
  takesPlainText: boolean;
  /** "typed", "default" or the path of a var file. Absent if it has no value. */
  origin?: string;
  /** Masked. */
  text: string;
  /** `text` is the whole value, as it would be typed. */
  isEditable: boolean;
  /** Why the typed value is not used. */
  problem?: string;
  /** How many unknown counts wait for it. */
  awaitedBy: number;
}

export interface Drift {
  /** Resources that should have instances, and have none in state. */
  notInState: string[];
  /** The addresses of managed objects that no block declares, and no removed block forgets. */
  inNoBlock: string[];
  /** Of the resources that state has: instances that it lacks, that it alone has, and that it names otherwise. */
  missingInstances: string[];
  extraInstances: string[];
  otherNames: string[];
}

export interface InputsInfo {
  /** Of the blocks with count or for_each. */
  counts: { known: number; total: number };
  variables: VariableInfo[];
  /** What a unit asks for with `get_env`. Each is named `env.NAME`, as it is among the typed values. */
  environment: VariableInfo[];
  automaticVarFiles: string[];
  /** The folder's other var files, the nearest first. */
  otherVarFiles: string[];
  /** Those with a local state. */
  workspaces: string[];
  /** The one that is selected in the root's data folder. */
  selectedWorkspace: string;
  /** The workspace's state file in the opened folder. */
  localState?: string;
  state?: Drift & { name: string; version: string; objects: number };
  /** The providers that this root uses, by whether the schema has them. */
  providers: { source: string; hasSchema: boolean }[];
  /** Why a state is not used, or may mislead. */
  problems: Diagnostic[];
}

export type FileIdentity =
  | { kind: 'state' | 'schema' }
  /** A `plan`, in any form, is for `openPlan`. `foreign` is nothing that an engine wrote. */
  | { kind: 'unusable' | 'plan' | 'foreign'; summary: string; detail: string };

export interface FactsApi {
  /** `instance` is an index from `keys`. Null if there is no such node. */
  nodeFacts(address: string, instance: number): Promise<NodeFacts | null>;
  /** The reference at an offset of a file. `module` is the address of the call that leads to it, or empty. */
  referenceValue(module: string, file: string, offset: number): Promise<ReferenceValue | null>;
  describeInputs(): Promise<InputsInfo>;
}
