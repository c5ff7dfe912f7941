// Reads roots and units alike. The evaluator and its libraries start only for what needs them.
import { loadRoot } from '../config/load-root';
import type { Root } from '../config/model';
import type { ReadingWatcher } from '../config/module-reader';
import type { Project } from '../config/project';
import { surveyRoots } from '../config/roots';
import { unitFileIn, unitFiles } from '../config/unit-files';
import type { Inputs } from '../protocol/facts';
import type { RootChoice } from '../protocol/project';
import type { Unit } from '../terragrunt/unit';

export const importFacts = (project: Project) => project.prepareAll().then(() => import('../facts/load-facts'));
const importUnits = (project: Project) => project.prepareAll().then(() => import('../terragrunt/units'));

export async function readRoot(
  project: Project,
  folder: string,
  inputs: Inputs,
  /** `unit` is the folder's, if it is evaluated already. */
  { unit, ...watcher }: ReadingWatcher & { unit?: Unit } = {},
): Promise<Root> {
  const file = unitFileIn(project, folder);
  const options: Parameters<typeof loadRoot>[2] = {
    ...watcher,
    evaluateSource: async (scope, source) =>
      (await importFacts(project)).evaluateSource(project, inputs, scope, source),
  };
  if (unit) return (await importUnits(project)).rootOfUnit(project, unit, options);
  return file
    ? (await importUnits(project)).loadUnit(project, file, inputs, options)
    : loadRoot(project, folder, options);
}

export const unitsOf = async (project: Project, inputs?: Inputs): Promise<Unit[]> =>
  unitFiles(project).length > 0 ? (await importUnits(project)).findUnits(project, inputs) : [];

export async function listRoots(project: Project, units?: readonly Unit[]): Promise<RootChoice[]> {
  const folders = (units ?? (await unitsOf(project))).map(({ folder, source }) => ({
    folder,
    sourceFolders:
      source.kind === 'opaque' ? (source.candidates ?? []) : source.kind === 'local' ? [source.folder] : [],
  }));
  return surveyRoots(project, folders);
}
