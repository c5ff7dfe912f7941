/** A state or schema file. `id` is new each time a file is chosen, so that the worker reads it once. */
export interface DroppedFile {
  id: string;
  name: string;
  content: Blob;
}

/** What the user adds to the files: var files, typed values, the workspace, and dropped state and schemas. */
export interface Inputs {
  workspace: string;
  /** Relative to the opened folder, in the order they apply. */
  varFiles: string[];
  /** By variable name, as they would follow -var. They may be secrets, so they are never stored. */
  typed?: ReadonlyMap<string, string>;
  state?: DroppedFile;
  /** The state file in the root's folder is left aside. */
  ignoresLocalState?: boolean;
  schema?: DroppedFile;
}

export const NO_INPUTS: Inputs = { workspace: 'default', varFiles: [] };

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

export type FactsApi = object;
