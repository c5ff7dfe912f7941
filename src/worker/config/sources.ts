// Where a module call's source leads.
import { isAbsolute, join, normalize } from 'pathe';
import { hideInText } from '../lib/secret-text';
import type { Severity } from '../protocol/diagnostic';
import type { Project } from './project';

interface Problem {
  severity: Severity;
  summary: string;
  detail: string;
}

export interface ModulePlace {
  /** Relative to the opened folder, with no link in it. */
  folder: string;
  /** Its `path.module`. Undefined where that is an absolute path. */
  pathFromRoot: string | undefined;
}

/** The folder to read, or else why the call is opaque. A problem belongs in the problems list. */
export type Destination = (ModulePlace | { folder?: undefined; why: string }) & { problem?: Problem };

/** For what is missing, and may only be hidden. */
export const LINK_HINT =
  ' If it is behind a symbolic link, the browser hides it: open the folder with the kerf command.';

export const MODULE_NOT_FOUND = 'Module not found';

export const isLocalSource = (source: string): boolean => /^\.\.?[/\\]/.test(source);

export const tidyFolder = (path: string): string => normalize(path).replace(/\/$/, '') || '.';

export const opaqueBecause = (severity: Severity, summary: string, detail: string): Destination => ({
  // It may quote a source, and pictures show it.
  why: hideInText(detail),
  problem: { severity, summary, detail: hideInText(detail) },
});

/**
 * The engines join a source to the caller's path as it is written, and then put each link's text in the link's place.
 * So the result is not always the shortest path, and the module's own sources start from where the link leads.
 */
function follow({ source }: Project, from: ModulePlace, path: string): ModulePlace {
  const links = source.details?.linkedFolders ?? {};
  // Name by name is slow, and only a link calls for it.
  const pending = Object.keys(links).length > 0 ? tidyFolder(path).split('/') : [tidyFolder(path)];
  let { folder, pathFromRoot } = from;
  for (let name = pending.shift(); name !== undefined; name = pending.shift()) {
    const next = tidyFolder(join(folder, name));
    const target = Object.hasOwn(links, next) ? links[next] : undefined;
    if (target === undefined) [folder, pathFromRoot] = [next, pathFromRoot && tidyFolder(join(pathFromRoot, name))];
    else if (isAbsolute(target)) [folder, pathFromRoot] = [tidyFolder(`.${target}`), undefined];
    else pending.unshift(...target.split('/'));
  }
  return { folder, pathFromRoot };
}

/** Where a folder really is, if a link leads to it. */
export const realFolder = (project: Project, path: string): string =>
  follow(project, { folder: '.', pathFromRoot: '.' }, path).folder;

/** Messages do not quote a source that `isComputed`, since a secret may have gone into it. */
export function locateLocal(project: Project, from: ModulePlace, source: string, isComputed = false): Destination {
  const place = follow(project, from, source);
  const { folder } = place;
  const levels = folder.split('/').filter((part) => part === '..').length;
  if (levels > 0) {
    const opened = project.name ? `"${project.name}"` : 'the opened folder';
    const parent = levels === 1 ? `the parent folder of ${opened}` : `the folder ${levels} levels above ${opened}`;
    const detail = `${isComputed ? 'Its source' : source} lies outside the opened folder. To see inside it, open ${parent} (${'../'.repeat(levels)}).`;
    return opaqueBecause('warning', 'Module outside the opened folder', detail);
  }
  if (project.hasModule(folder)) return place;
  const detail = `${isComputed ? 'The folder that its source names' : folder} has no Terraform files.${LINK_HINT}`;
  return opaqueBecause('warning', MODULE_NOT_FOUND, detail);
}
