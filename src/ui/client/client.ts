// The page owns the files, so a worker is disposable: a new one is given the same projects again.
import { proxy } from 'comlink';
import { create } from 'zustand';
import { contentsIn } from '../../worker/lib/folder-contents';
import type { Api, ApiWorker, FolderPaths, ProgressEvent, RootCalls } from '../../worker/protocol/api';
import type { ListedFolder, ProjectId } from '../../worker/protocol/project';
import { Connection, WorkerCrash } from './connection';

export type Method = Exclude<keyof Api, 'addProject' | 'dropProject'>;
export type Arguments<Name extends Method> = Parameters<Api[Name]>;
export type Answer<Name extends Method> = Awaited<ReturnType<Api[Name]>>;
/** A method that takes a `RootRequest` first, and its other arguments. */
export type RootMethod = keyof RootCalls;
export type RootArguments<Name extends RootMethod> = Parameters<RootCalls[Name]>;

/** The latest progress of each task. */
export const useProgress = create<Partial<Record<ProgressEvent['task'], ProgressEvent>>>(() => ({}));

let connection: Connection | undefined;
const projects = new Map<ProjectId, ListedFolder>();
let lastId = 0;
let resets = 0;

const cancellation = (): Error => new DOMException('The work was cancelled.', 'AbortError');

/** The worker takes messages in order. If it dies on this one, the calls behind it fail too, and say so. */
function tell(method: 'addProject' | 'dropProject', args: unknown[]): void {
  connection?.call(method, args).catch(() => {});
}

/** Posting every File would take longer than all else, and a root needs few of a repository's files. */
function handOver(id: ProjectId, { files, ...folder }: ListedFolder): void {
  const links = files.filter(({ isLink }) => isLink).map(({ path }) => path);
  const listing: FolderPaths = { ...folder, paths: files.map(({ path }) => path), links };
  tell('addProject', [id, listing, proxy(contentsIn(files))]);
}

function connect(): Connection {
  if (connection && !connection.ended) return connection;
  connection = new Connection((progress) => useProgress.setState({ [progress.task]: progress }));
  for (const project of projects) handOver(...project);
  return connection;
}

async function send(method: Method, args: unknown[]): Promise<unknown> {
  const resetsAtStart = resets;
  for (let isRetry = false; ; isRetry = true) {
    if (resets !== resetsAtStart) throw cancellation();
    try {
      return await connect().call(method, args);
    } catch (error) {
      if (!(error instanceof WorkerCrash)) throw error;
      if (isRetry) throw new Error(`Kerf's worker crashed twice on this request. ${error.message}`);
    }
  }
}

export const worker = {
  /** After a crash the worker is asked once more. */
  call<Name extends Method>(method: Name, ...args: Arguments<Name>): Promise<Answer<Name>> {
    return send(method, args) as Promise<Answer<Name>>;
  },

  /** The id can be used at once. */
  addProject(folder: ListedFolder): ProjectId {
    const id = String(++lastId);
    connect();
    projects.set(id, folder);
    handOver(id, folder);
    return id;
  },

  /** Calls that were made before are still answered. */
  dropProject(id: ProjectId): void {
    if (projects.delete(id)) tell('dropProject', [id]);
  },

  /** Starts the worker ahead of need. */
  warmUp(): void {
    connect();
  },

  samplePicture: (): ReturnType<ApiWorker['samplePicture']> =>
    connect().call('samplePicture', []) as ReturnType<ApiWorker['samplePicture']>,

  /** Ends all work and forgets all projects. Calls in flight fail with an AbortError. */
  reset(): void {
    resets++;
    projects.clear();
    connection?.end(cancellation());
    useProgress.setState({}, true);
  },
};
