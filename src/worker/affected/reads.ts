// Who reads whom, or may. The older project is surveyed only if a read may have led elsewhere in it.
import type { Project } from '../config/project';
import { keyOf } from '../lib/key-of';
import { environmentsByFolder } from '../map/environments';
import { mayHaveOutput } from '../map/links';
import { mapOf } from '../map/map';
import type { RootFolder } from '../map/map-roots';
import { possibleLinks } from '../map/readers';
import { statesOfRoot } from '../map/states/root-states';
import { declaredWorkspaces, selectingTags } from '../map/states/workspaces';
import type { SurveyOptions } from '../map/survey';
import { surveyRoot } from '../map/surveyed-root';
import type { MapRoot, ProjectMap } from '../protocol/map';
import { SourceFile } from '../syntax/source-file';
import { type ChangedRoots, rootUnlessRefused } from './changed-roots';

export interface PossibleRead {
  from: string;
  to: string;
  certain: boolean;
  doubt?: string;
  /** Only the older project has it. */
  isPast?: boolean;
}

const readsOn = (map: ProjectMap): PossibleRead[] => [
  ...possibleLinks(map),
  ...map.links.flatMap(({ from, kind, rivals, doubt }) =>
    kind === 'by-name' ? [] : rivals.map((to) => ({ from, to, certain: false, doubt })),
  ),
];

/** The reads of which not even a candidate is known. They lead to each of `targets` that could be meant. */
async function blindReads(project: Project, map: ProjectMap, targets: readonly MapRoot[]): Promise<PossibleRead[]> {
  const unknown = map.unresolved
    .filter(({ mayMeanAny }) => mayMeanAny)
    .flatMap(({ from, outputs, reason }) =>
      targets
        .filter((root) => outputs.every(({ name }) => mayHaveOutput(root, name)))
        .map(({ folder }) => ({ from, to: folder, certain: false, doubt: reason })),
    );
  const hidden = map.roots.map(async ({ folder: from, problem }) => {
    const file = problem?.place && (await project.readText(problem.place.file));
    if (!problem || (file instanceof SourceFile && !/remote_state|tfe_outputs|dependenc|include/.test(file.text)))
      return [];
    const doubt = `Kerf cannot read all of it: ${problem.summary}.`;
    return targets.map(({ folder }) => ({ from, to: folder, certain: false, doubt }));
  });
  return [...unknown, ...(await Promise.all(hidden)).flat()];
}

/** Gives, for a root, all that decides which reads lead to it or to the workspaces that it declares. */
function statesFinder(project: Project, roots: readonly RootFolder[]): (folder: string) => Promise<string> {
  const environments = environmentsByFolder(roots.map(({ folder }) => folder));
  return async (folder) => {
    const found = roots.find((each) => each.folder === folder);
    const root = found && (await rootUnlessRefused(found));
    if (!root) return '';
    const surveyed = await surveyRoot(project, root, found.unit, environments.get(folder));
    const outputs = [...root.scope.module.declarations.keys()].filter((address) => address.startsWith('output.'));
    return keyOf([statesOfRoot(surveyed), declaredWorkspaces(surveyed), selectingTags(surveyed), outputs]);
  };
}

async function mayHaveLostReads({ projects, roots, reasons }: ChangedRoots, map: ProjectMap): Promise<boolean> {
  const present = new Set(map.roots.map(({ folder }) => folder));
  if (roots.before.some(({ folder }) => !present.has(folder))) return true;
  // A read that is certain now leads where it did, or to a root that changed.
  const unsure = [...map.unresolved, ...map.links.filter(({ certain, kind }) => !certain && kind !== 'by-name')];
  if (unsure.every(({ from }) => reasons.has(from))) return false;
  const [before, after] = [statesFinder(projects.before, roots.before), statesFinder(projects.after, roots.after)];
  for (const { folder } of roots.before)
    if (reasons.has(folder) && (await before(folder)) !== (await after(folder))) return true;
  return false;
}

/** The present map, and every read that leads to a root of either project or may do so. */
export async function findReads(
  changed: ChangedRoots,
  options: SurveyOptions,
): Promise<{ map: ProjectMap; reads: PossibleRead[] }> {
  const { before, after } = changed.projects;
  const map = await mapOf(after, undefined, options);
  const older = (await mayHaveLostReads(changed, map)) ? await mapOf(before, undefined, options) : undefined;
  const past = (older ? readsOn(older) : []).map((read) => ({ ...read, isPast: true }));
  const targets = [...map.roots, ...(older?.roots ?? [])];
  return { map, reads: [...readsOn(map), ...past, ...(await blindReads(after, map, targets))] };
}
