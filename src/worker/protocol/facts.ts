/** What the user adds to the files: var files, typed values, the workspace, and dropped state and schemas. */
export interface Inputs {
  workspace: string;
  /** Relative to the opened folder, in the order they apply. */
  varFiles: string[];
}

export const NO_INPUTS: Inputs = { workspace: 'default', varFiles: [] };

export type FactsApi = object;
