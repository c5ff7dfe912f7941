// Everything that the UI can ask of the worker. Arguments and results are plain data.
import type { BundleApi } from './bundle';
import type { CarveApi } from './carve';
import type { Baseline, CompareApi, IgnoreRule } from './compare';
import type { Diagnostic } from './diagnostic';
import type { DroppedFile, FactsApi, FileIdentity, Inputs } from './facts';
import type { InspectApi } from './inspect';
import type { MapApi, MapRequest } from './map';
import type { Picture } from './picture';
import type { PlanApi } from './plan';
import type { ListedFolder, Progress, ProjectFile, ProjectId, Refused, RootChoice, RootResult } from './project';
import type { ViewApi } from './view';

/** Names the root that a call is about. The same request always gets the same answer. */
export interface RootRequest {
  project: ProjectId;
  /** Its folder, as `findRoot` or `listRoots` gives it. */
  root: string;
  inputs: Inputs;
  /** What pictures, exports and the calls of `CompareApi` compare the root with. */
  baseline?: Baseline;
  /** As `openPlan` gave it. It marks pictures, and is in the JSON export. */
  plan?: DroppedFile;
  /** With both a plan and a baseline, pictures have the marks of the comparison. */
  marksBaseline?: boolean;
}

export interface ProjectApi<Folder> {
  /** These two are the only calls that change what the worker answers. */
  addProject(project: ProjectId, folder: Folder): Promise<void>;
  dropProject(project: ProjectId): Promise<void>;
  /** `wanted` if it has configuration, and otherwise the likeliest root. */
  findRoot(project: ProjectId, wanted?: string): Promise<{ root: string; failure?: undefined } | Refused>;
  listRoots(project: ProjectId): Promise<RootChoice[]>;
  /** Reads the root, and reports progress. If it fails, so does every other call about that root. */
  rootSummary(request: RootRequest): Promise<RootResult>;
  /** Starts to read a root that is likely to be asked for, if it is one that needs no inputs to be found. */
  expectRoot(project: ProjectId, root: string): Promise<void>;
  identifyFile(file: DroppedFile): Promise<FileIdentity>;
  /** Why this is no rule, or null if it is one. */
  checkIgnoreRule(rule: IgnoreRule): Promise<string | null>;
}

export interface ProblemsApi {
  /** Has hcl2json read every file of the root. Its findings join the diagnostics. */
  verifySyntax(): Promise<{ files: number; disagreements: number; unconfirmed: number }>;
  /** Those of reading and resolving, which are known at once. Errors come first. */
  earlyDiagnostics(): Promise<Diagnostic[]>;
  /** The same, with those of evaluating and verifying. */
  diagnostics(): Promise<Diagnostic[]>;
  /**
   * All errors, and all else but the second parser's view of files that have no syntax error. That view tells of the
   * parsers and not of the code, and takes longer than all the rest.
   */
  codeDiagnostics(): Promise<Diagnostic[]>;
}

/** The calls about one root, without the request that each takes first. */
export type RootCalls = ProblemsApi & FactsApi & ViewApi & InspectApi & CarveApi & BundleApi & CompareApi & PlanApi;

/** Those that may be about the map instead, with its request in place of a root's. */
export type SharedCalls = Pick<
  RootCalls,
  | 'drawView'
  | 'drawMatrix'
  | 'listRoutes'
  | 'locateInView'
  | 'edgeContents'
  | 'treeChildren'
  | 'treePath'
  | 'exportPicture'
  | 'searchRoot'
  | 'sourceText'
  | 'exportedRoot'
>;

export type RootApi = {
  [Name in keyof RootCalls]: (
    request: Name extends keyof SharedCalls ? RootRequest | MapRequest : RootRequest,
    ...args: Parameters<RootCalls[Name]>
  ) => ReturnType<RootCalls[Name]>;
};

export type Api<Folder = ListedFolder> = ProjectApi<Folder> & MapApi & RootApi;

/** What the worker says unasked. */
export interface ProgressEvent extends Progress {
  task: 'open' | 'verify' | 'map';
}

/** A folder as the worker is given it. It asks for contents as it needs them. */
export interface FolderPaths extends Omit<ListedFolder, 'files'> {
  paths: string[];
  links: string[];
}

export type Content = ProjectFile['content'] | Uint8Array;

/** With `mayRead`, small files come as their bytes. */
export type ContentsOf = (paths: string[], mayRead: boolean) => Promise<(Content | undefined)[]>;

/** The page's side of Comlink. */
export interface Page {
  showProgress(progress: ProgressEvent): void;
  /** Starts hcl2json's worker on the port, and settles if that stops. In Firefox, a worker that starts another can hang. */
  runChecker(port: MessagePort): Promise<void>;
}

/** The worker's side of Comlink. */
export type ApiWorker = Omit<Api, 'addProject'> & {
  addProject(project: ProjectId, folder: FolderPaths, contentsOf: ContentsOf): Promise<void>;
  meet(page: Page): Promise<void>;
  /** A picture for the page to warm up on. Undefined once there is real work. */
  samplePicture(): Promise<Picture | undefined>;
  /** For the watchdog. */
  ping(): Promise<void>;
};
