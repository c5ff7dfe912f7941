// The files of the two folders, side by side. Paths are those of the present revision.

import { dirname, join } from 'pathe';
import { ANYTHING, leavesFolder, relativePath } from '../../config/path-patterns';
import type { Project } from '../../config/project';
import { tidyFolder } from '../../config/sources';
import { LIMITS } from '../../lib/limits';
import { remembered } from '../../lib/remembered';
import type { Change } from '../../protocol/project';
import type { ResolvedRoot } from '../../resolve/resolved-root';
import { rootFolder, type Sides } from '../changes/model';

/** What the engines keep for themselves differs between any two checkouts. */
export const isWorkingData = (path: string): boolean =>
  /(^|\/)(\.terraform\/|\.DS_Store$)|\.tfstate($|\.d\/|(\.\d+)?\.backup$|\.lock\.info$)/.test(path);

export const holds = (folder: string, path: string): boolean => folder === '.' || `${path}/`.startsWith(`${folder}/`);

/** The same place, seen from another folder. */
export const rebased = (path: string, from: string, to: string): string =>
  from === to || path.startsWith(ANYTHING) ? path : tidyFolder(join(to, relativePath(from, path)));

/** The nearest folder at or above a file that holds a module. */
export function moduleAround(project: Project, path: string): string | undefined {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    if (project.hasModule(folder)) return folder;
    if (folder === '.') return undefined;
  }
}

/** Linear in the path, however many gaps the pattern has. */
export function fits(pattern: string, path: string): boolean {
  const [first = '', ...others] = pattern.split(ANYTHING);
  const last = others.pop();
  if (last === undefined) return path === first;
  if (!path.startsWith(first) || !path.endsWith(last)) return false;
  let at = first.length;
  for (const part of others) {
    const found = path.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return at <= path.length - last.length;
}

export class FilePairs {
  /** Files of both folders that are too large or cannot be read. */
  readonly unreadable = new Set<string>();
  readonly #changes = new Map<string, Promise<Change | undefined>>();
  readonly #below = new Map<string, string[]>();
  #paths: string[] | undefined;

  constructor(readonly revisions: Sides<ResolvedRoot>) {}

  inBaseline(path: string): string {
    return rebased(path, rootFolder(this.revisions.after), rootFolder(this.revisions.before));
  }

  inPresent(path: string): string {
    return rebased(path, rootFolder(this.revisions.before), rootFolder(this.revisions.after));
  }

  /** Whether both folders reach as far as this path. */
  covers(path: string): boolean {
    return !leavesFolder(path) && !leavesFolder(this.inBaseline(path));
  }

  /** Every file that either folder has and the other could have. */
  get paths(): readonly string[] {
    const { before, after } = this.revisions;
    this.#paths ??= [
      ...new Set([...before.project.source.paths.map((path) => this.inPresent(path)), ...after.project.source.paths]),
    ]
      .filter((path) => this.covers(path) && !isWorkingData(path))
      .sort();
    return this.#paths;
  }

  /** The file at `path`, or those in the folder there. */
  below(path: string): string[] {
    if (this.revisions.after.project.has(path)) return [path];
    return remembered(this.#below, path, () => this.paths.filter((each) => holds(path, each)));
  }

  changeOf(path: string, older = this.inBaseline(path)): Promise<Change | undefined> {
    return remembered(this.#changes, `${older}\0${path}`, async () => {
      const { before, after } = this.revisions;
      const [had, has] = [before.project.has(older), after.project.has(path)];
      if (!had || !has) return had === has || isWorkingData(path) ? undefined : has ? 'added' : 'removed';
      const size = after.project.source.size(path);
      if (size !== before.project.source.size(older)) return 'changed';
      const reading =
        size > LIMITS.fileBytes ? [] : [before.project.source.read(older), after.project.source.read(path)];
      const [first, second] = await Promise.all(reading).catch(() => []);
      if (first && second) return first.every((byte, at) => byte === second[at]) ? undefined : 'changed';
      this.unreadable.add(path);
      return undefined;
    });
  }
}
