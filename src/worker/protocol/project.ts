import type { Diagnostic } from './diagnostic';

/** One file of the opened folder. Its content is read only when the worker needs it. */
export interface ProjectFile {
  /** Relative to the opened folder, with `/`. */
  path: string;
  /** A blob, or a URL of this origin with the file's size. */
  content: Blob | { url: string; size: number };
  /** It is a symbolic link, or lies under one. Only the launcher sees such files. */
  isLink?: boolean;
}

/** What the list of a folder's files does not tell. */
export interface ListingDetails {
  /** By path, the text of each symbolic link to a folder. One that starts with `/` starts from the opened folder. */
  linkedFolders?: Record<string, string>;
  /** TF_DATA_DIR. If it is absolute or leads out of the opened folder, its files are listed under `listedAt`. */
  dataFolder?: { setting: string; listedAt?: string };
  /** It was listed through a directory handle, which leaves some names out without a trace. */
  mayLackNames?: boolean;
  /** Folders that are roots whatever else speaks for a module, as those of a smaller folder inside this one are. */
  knownRoots?: string[];
  /** Only for a git revision of a folder: what to call it, and the paths at which the folder differs now, sorted. */
  revision?: { name: string; changedPaths: string[] };
}

export interface ListedFolder {
  name: string;
  files: ProjectFile[];
  details?: ListingDetails;
}

/** Names one listing of a folder. Whoever adds a project chooses it, and a new listing gets a new one. */
export type ProjectId = string;

export interface Progress {
  step: string;
  done: number;
  total: number;
}

export interface RootChoice {
  /** Relative to the opened folder; `.` is the folder itself. */
  path: string;
  /** A module is called by another folder, or looks made to be. */
  role: 'root' | 'module';
  /** Why it has that role, in a few words. */
  reason: string;
  files: number;
}

export interface RootSummary {
  root: string;
  /** Resources and module calls of the root itself. */
  blocks: number;
  /** Resources at every depth. */
  resources: number;
  opaqueCalls: number;
  /** Only for a Terragrunt unit. Without a folder, its code is its own or opaque. */
  unit?: { sourceFolder: string | undefined };
  /** The configuration files that were read. */
  files: string[];
}

export interface Refused {
  failure: Diagnostic;
}

export type RootResult = { summary: RootSummary; failure?: undefined } | Refused;

export type NodeKind =
  | 'resource'
  | 'module'
  | 'data'
  | 'ephemeral'
  | 'action'
  | 'local'
  | 'variable'
  | 'output'
  | 'provider'
  | 'check'
  /** The second node of a call: its count, for_each and depends_on, which its contents wait for. */
  | 'expansion';

/** How an edge runs: straight, from a root output, through a data source, or through other referrers only. */
export type EdgeKind = 'direct' | 'local' | 'data' | 'output';

export type Change = 'added' | 'removed' | 'changed' | 'moved';
