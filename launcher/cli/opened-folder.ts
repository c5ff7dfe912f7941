// The folder that a command is about, and the way between its paths and those of the command line.
import fs from 'node:fs';
import path from 'node:path';
import { didYouMean } from '../../src/worker/config/did-you-mean';
import type { Project } from '../../src/worker/config/project';
import { realFolder as realFolderIn } from '../../src/worker/config/sources';
import { unitFileIn } from '../../src/worker/config/unit-files';
import { someOf } from '../../src/worker/lib/wording';
import type { Api } from '../../src/worker/protocol/api';
import type { Place } from '../../src/worker/protocol/diagnostic';
import type { Listing } from '../../src/worker/protocol/launcher';
import type { ProjectId } from '../../src/worker/protocol/project';
import { openDisk } from '../disk';
import { listedProject } from '../disk-project';
import { isInside, toPosix } from '../folder';
import { NodeHost } from '../node-host';
import { UsageError } from './errors';
import { realFolder } from './real-folder';
import { printProblem, sentencesOf, showProgress } from './terminal';

const NAMED_ROOTS = 8;

export interface OpenedFolder {
  /** As it was typed. */
  folder: string;
  real: string;
  project: Project;
  /** The symbolic links that were left out, and what could not be read. */
  unfollowed: Listing['unfollowed'];
  id: ProjectId;
  host: NodeHost;
  api: Api<Project>;
}

export async function openFolder(folder: string): Promise<OpenedFolder> {
  const real = realFolder(folder);
  const [disk, host] = [openDisk(real), new NodeHost(showProgress)];
  const { unfollowed, ...listing } = disk.list();
  const project = listedProject(listing, (file) => fs.readFileSync(disk.resolve(file)));
  for (const each of unfollowed) printProblem(`not following ${path.join(folder, each.path)}. ${each.reason}`);
  return { folder, real, project, unfollowed, id: await host.add(project), host, api: host.api };
}

/** The project's name for a path that counts from the current folder. Undefined if it lies outside. */
export function pathInProject({ folder, real }: OpenedFolder, typed: string): string | undefined {
  const absolute = path.resolve(typed);
  const ways: [string, string][] = [
    [path.resolve(folder), absolute],
    [real, fs.existsSync(absolute) ? fs.realpathSync(absolute) : absolute],
  ];
  const way = ways.find(([top, file]) => isInside(top, file));
  return way && (toPosix(path.relative(...way)) || '.');
}

/** A path of the project as the user's shell, editor or CI would follow it. */
export const shownPath = ({ folder }: OpenedFolder, file: string): string => toPosix(path.join(folder, file));

export const shownPlace = (opened: OpenedFolder, { file, line, column }: Omit<Place, 'start' | 'end'>): string =>
  `${shownPath(opened, file)}:${line}:${column}`;

export const rootsOf = async ({ api, id }: OpenedFolder): Promise<string[]> =>
  (await api.listRoots(id)).filter(({ role }) => role === 'root').map((root) => root.path);

export const someRoots = (roots: readonly string[]): string => someOf(roots.slice(0, NAMED_ROOTS), roots.length);

/** The folders that a typed path may mean: from the opened folder, or else from the current one. */
export const pathsMeant = (opened: OpenedFolder, typed: string): string[] =>
  [path.isAbsolute(typed) ? undefined : toPosix(typed), pathInProject(opened, typed)].flatMap((each) =>
    each ? realFolderIn(opened.project, each) : [],
  );

/** What `--root` names. Undefined if that has no code. */
export const findRoot = (opened: OpenedFolder, typed: string): string | undefined =>
  pathsMeant(opened, typed).find((each) => opened.project.hasModule(each) || unitFileIn(opened.project, each));

/** The page shows another root in place of a missing one. In a pipeline nobody would notice that. */
export async function namedRoot(opened: OpenedFolder, typed: string): Promise<string> {
  const root = findRoot(opened, typed);
  if (root) return root;
  const roots = await rootsOf(opened);
  const offer = didYouMean(typed, roots) || (roots.length > 0 ? ` Its roots are ${someRoots(roots)}.` : '');
  throw new UsageError(`the folder ${opened.folder} has no root at ${typed}.${offer}`);
}

/** The one that the page opens. It throws where the folder has no Terraform. */
export async function likeliestRoot({ api, id }: OpenedFolder): Promise<string> {
  const found = await api.findRoot(id);
  if (found.failure) throw new Error(sentencesOf(found.failure));
  return found.root;
}
