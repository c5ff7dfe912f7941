// The files in which two projects differ, and whose they are.
import { basename, dirname } from 'pathe';
import type { Sides } from '../compare/changes/model';
import { isWorkingData } from '../compare/files/file-pairs';
import { isProse } from '../compare/files/passed-files';
import { isConfigurationName } from '../config/file-names';
import { gitRulesOf } from '../config/git-rules';
import type { Project } from '../config/project';
import { unitFileIn } from '../config/unit-files';
import { LIMITS } from '../lib/limits';

/** A changed path as one of the two projects has it. */
export interface ChangedFile {
  path: string;
  folder: string;
  name: string;
  /** "changed", "is new" or "is gone". */
  happened: string;
  /** False if only the other project has it, or if it is no file but a link to a folder or a submodule. */
  isThere: boolean;
  /** The nearest folder at or above it with configuration. */
  owner: string | undefined;
  isCode: boolean;
  isProse: boolean;
}

/** A file that cannot be read counts as changed. */
async function differs({ before, after }: Sides<Project>, path: string): Promise<boolean> {
  if (before.has(path) !== after.has(path)) return !gitRulesOf(after.has(path) ? after : before).isIgnored(path);
  const size = after.source.size(path);
  if (size !== before.source.size(path) || size > LIMITS.fileBytes) return true;
  const [older, newer] = await Promise.all([before, after].map(({ source }) => source.read(path))).catch(() => []);
  return !older || !newer || older.some((byte, at) => byte !== newer[at]);
}

/** Sorted. A git revision knows them. Two folders are compared byte for byte. */
export async function changedPaths(projects: Sides<Project>): Promise<string[]> {
  const { before, after } = projects;
  const known = (before.source.details?.revision ?? after.source.details?.revision)?.changedPaths;
  const paths = (known ?? [...new Set([...before.source.paths, ...after.source.paths])].sort()).filter(
    (path) => !isWorkingData(path),
  );
  if (known) return paths;
  const found = await Promise.all(paths.map((path) => differs(projects, path)));
  return paths.filter((_, at) => found[at]);
}

function ownerOf(project: Project, path: string): string | undefined {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    if (project.hasModule(folder) || unitFileIn(project, folder)) return folder;
    if (folder === '.') return undefined;
  }
}

export function changedFileIn(project: Project, { before, after }: Sides<Project>, path: string): ChangedFile {
  const [had, has] = [before.has(path), after.has(path)];
  return {
    path,
    folder: dirname(path),
    name: basename(path),
    happened: had === has ? 'changed' : has ? 'is new' : 'is gone',
    isThere: project.has(path),
    owner: ownerOf(project, path),
    isCode: isConfigurationName(basename(path)),
    isProse: isProse(path),
  };
}
