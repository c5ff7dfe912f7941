// The roots that have a changed file among their inputs, and those that came or went.
import type { Sides } from '../compare/changes/model';
import { configurationFiles, inFolder } from '../config/file-names';
import type { Root } from '../config/model';
import { leavesFolder } from '../config/path-patterns';
import { Project, Refusal } from '../config/project';
import { Pace } from '../facts/pace';
import { environmentsByFolder } from '../map/environments';
import { type RootFolder, rootFolders } from '../map/map-roots';
import type { Reason } from '../protocol/affected';
import type { MapRequest } from '../protocol/map';
import { type ChangedFile, changedFileIn } from './changed-files';
import { codeReasons, folderReasons, programReasons } from './code-reasons';
import { fileReasons, usesOfRoot } from './file-reasons';
import { mentionReasons } from './mention-reasons';
import { passedReasons } from './passed-reasons';
import { inDoubt, RootInputs, type Side } from './root-inputs';

export interface ChangedRoots {
  /** The older project shares its unchanged modules with the newer. */
  projects: Sides<Project>;
  roots: Sides<RootFolder[]>;
  /** By root, of either project. */
  reasons: Map<string, Reason[]>;
  reachOutside: string[];
}

/**
 * The older project, with each module that is the same in the newer already parsed. It is a copy, since a comparison
 * of two roots tells their modules apart by identity.
 */
function sharingModules({ before, after }: Sides<Project>, paths: readonly string[]): Project {
  const changed = new Set(paths);
  const copy = new Project(before.source, before.name);
  for (const [folder, names] of before.folders) {
    const own = configurationFiles(names);
    const isSame =
      own.join('/') === configurationFiles(after.folders.get(folder)).join('/') &&
      !own.some((name) => changed.has(inFolder(folder, name)));
    const module = isSame && after.modules.peek(folder);
    if (module) copy.modules.get(folder, () => module);
  }
  return copy;
}

/** Undefined for a root that Kerf refuses to read, as one that is too large. */
export const rootUnlessRefused = ({ read }: RootFolder): Promise<Root | undefined> =>
  read().catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });

function reachesOutside({ folders, unit, root, side }: RootInputs, paths: readonly string[]): boolean {
  const isUnreadLink = (path: string): boolean => side.project.source.size(path) === 0;
  return (
    [...folders, ...paths].some(leavesFolder) ||
    (unit !== undefined &&
      (!unit.working.unit.isWhole || (unit.source.kind === 'opaque' && unit.source.isOutside === true))) ||
    root.modules.some(
      ({ folder, lacksFiles }) =>
        lacksFiles && side.project.folders.get(folder)?.some((name) => isUnreadLink(inFolder(folder, name))),
    )
  );
}

export async function rootsOfBoth(
  given: Sides<Project>,
  paths: readonly string[],
  typed: MapRequest['typed'],
): Promise<Pick<ChangedRoots, 'projects' | 'roots'>> {
  const present = await rootFolders(given.after, typed);
  const projects = { before: sharingModules(given, paths), after: given.after };
  const roots = { before: await rootFolders(projects.before, typed), after: present };
  return { projects, roots };
}

export async function findChangedRoots(
  given: Sides<Project>,
  paths: readonly string[],
  typed: MapRequest['typed'],
): Promise<ChangedRoots> {
  const { projects, roots } = await rootsOfBoth(given, paths, typed);
  const reasons = new Map<string, Reason[]>();
  const reachOutside = new Set<string>();
  const pace = new Pace();

  async function reasonsOf(side: Side, each: RootFolder): Promise<Reason[]> {
    const root = await rootUnlessRefused(each);
    if (!root) {
      const mayCount = ({ isProse, owner = '' }: ChangedFile): boolean =>
        !isProse && (owner === each.folder || !side.roots.has(owner));
      return side.changed.filter(mayCount).map((file) => inDoubt('file', file, 'Kerf cannot read it, and it may use'));
    }
    const inputs = new RootInputs(side, root, each.unit);
    const uses = usesOfRoot(inputs);
    if (
      reachesOutside(
        inputs,
        uses.map(({ path }) => path),
      )
    )
      reachOutside.add(each.folder);
    return [
      ...codeReasons(inputs),
      ...fileReasons(inputs, uses),
      ...(await passedReasons(inputs)),
      ...mentionReasons(inputs),
      ...programReasons(inputs),
      ...folderReasons(inputs),
    ];
  }

  async function addReasons(name: keyof Sides<Project>, changed: readonly string[]): Promise<void> {
    const folders = roots[name].map(({ folder }) => folder);
    const side: Side = {
      project: projects[name],
      changed: changed.map((path) => changedFileIn(projects[name], projects, path)),
      roots: new Set(folders),
      environments: environmentsByFolder(folders),
      readByUnits: new Set(roots[name].flatMap(({ unit }) => unit?.files ?? [])),
    };
    for (const each of roots[name]) {
      const found = await reasonsOf(side, each);
      if (found.length > 0) reasons.set(each.folder, [...(reasons.get(each.folder) ?? []), ...found]);
      if (pace.isDue) await pace.pause();
    }
  }

  await addReasons('after', paths);
  // What a root used only before, it left by a change that is seen above. But a file that is gone, or one that is
  // known by the variables that it sets, may be tied to a root only in its older form.
  const older = paths.filter(
    (path) => projects.before.has(path) && (!projects.after.has(path) || /vars|\.json$/.test(path)),
  );
  if (older.length > 0) await addReasons('before', older);
  return { projects, roots, reasons, reachOutside: [...reachOutside].sort() };
}
