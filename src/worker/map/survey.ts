// Reads every root of a project once, in all its environments. A map is a selection from this.
import { unreadableSettingsOf } from '../backend/settings-files';
import type { Module, Root } from '../config/model';
import { type Project, Refusal } from '../config/project';
import { Pace } from '../facts/pace';
import { automaticVarFiles } from '../facts/scope/var-files';
import { groupBy } from '../lib/group-by';
import { remembered } from '../lib/remembered';
import { byText } from '../lib/text-order';
import { ANY_TEXT, ANY_WORKSPACE } from '../lib/wildcards';
import { messageOf } from '../lib/wording';
import type { MapRequest, MapRoot } from '../protocol/map';
import type { Progress } from '../protocol/project';
import { environmentsByFolder } from './environments';
import { mayHaveOutput } from './links';
import { rootFolders } from './map-roots';
import { dependencyOutcome } from './reads/dependencies';
import { NameHints } from './reads/name-hints';
import { type Outcome, resolveRead } from './reads/resolve';
import { type StateRead, stateReadsOf } from './reads/state-reads';
import { type RootState, statesOfRoot } from './states/root-states';
import { LocationIndex } from './states/state-index';
import {
  type DeclaredWorkspace,
  declaredWorkspaces,
  type StateOwner,
  selectingTags,
  withWorkspaces,
} from './states/workspaces';
import { blocksByType, type SurveyedRoot, surveyRoot } from './surveyed-root';

export interface Survey {
  /** Sorted. Their outputs have no readers yet. */
  roots: MapRoot[];
  states: RootState[];
  outcomes: Outcome[];
}

export interface SurveyOptions extends Pick<MapRequest, 'typed'> {
  onProgress?: (progress: Progress) => void;
  /** Only who reads whom is wanted: there are no hints, and a certain link names no outputs. */
  linksOnly?: boolean;
}

const resourceCounts = new WeakMap<Module, number>();

const resourcesIn = (module: Module): number =>
  remembered(
    resourceCounts,
    module,
    () => [...module.declarations.values()].filter(({ kind }) => kind === 'resource').length,
  );

function problemOf({ diagnostics }: Root): MapRoot['problem'] {
  const found = diagnostics.find(({ hidesReferences, severity }) => hidesReferences && severity === 'error');
  return found && { summary: found.summary, place: found.place };
}

function describeRoot({ folder, root, varFiles }: SurveyedRoot): Omit<MapRoot, 'folder' | 'kind' | 'states'> {
  const outputs = blocksByType(root.scope.module).get('output.') ?? [];
  return {
    resources: root.scopes.reduce((sum, { module }) => sum + resourcesIn(module), 0),
    modules: [
      ...new Set([root.scope.module.unit?.sourceFolder ?? folder, ...root.modules.map((module) => module.folder)]),
    ]
      .filter((each) => each !== folder)
      .sort(),
    isOpaque: root.scope.module.lacksFiles,
    environments: [...varFiles.byEnvironment.keys()].sort(),
    outputs: outputs
      .map(({ name, definition }) => ({ name, place: definition.file.place(definition), readers: [] }))
      .sort((first, second) => byText(first.name, second.name)),
    problem: problemOf(root),
  };
}

/** Those of other workspaces, and guesses, are left out where there is a plainer one. */
function describeStates(states: readonly RootState[] = []): string[] {
  const vagueness = ({ location: { name } }: RootState): number =>
    Number(name.includes(ANY_WORKSPACE)) + 2 * Number(name.includes(ANY_TEXT));
  const least = Math.min(...states.map(vagueness));
  return [
    ...new Set(states.filter((state) => vagueness(state) === least).map(({ description }) => description)),
  ].sort();
}

export async function surveyProject(
  project: Project,
  { typed, onProgress, linksOnly }: SurveyOptions,
): Promise<Survey> {
  const folders = await rootFolders(project, typed);
  // Evaluation would wait for each var file in turn. Those that are asked for before all others come with their bytes.
  const varFiles = folders.flatMap(({ folder }) => automaticVarFiles(project, folder));
  await Promise.all([project.source.prepare?.(varFiles), project.prepareAll()]);
  const environments = environmentsByFolder(folders.map(({ folder }) => folder));
  const roots = new Map<string, MapRoot>(
    folders.map(({ folder, unit }) => [
      folder,
      {
        folder,
        kind: unit ? 'terragrunt' : 'terraform',
        isOpaque: false,
        resources: 0,
        modules: [],
        states: [],
        environments: [],
        outputs: [],
      },
    ]),
  );
  const pace = new Pace();
  let done = 0;

  /** One broken root never blanks the map. */
  async function attempt(folder: string, work: (root: MapRoot) => Promise<void> | void): Promise<void> {
    const root = roots.get(folder) as MapRoot;
    try {
      await work(root);
    } catch (error) {
      root.problem = {
        summary: error instanceof Refusal ? error.diagnostic.summary : `Kerf failed on it: ${messageOf(error)}`,
      };
    }
    onProgress?.({ step: 'Reading roots', done: Math.ceil(++done / 2), total: folders.length });
    if (pace.isDue) await pace.pause();
  }

  const surveyed: SurveyedRoot[] = [];
  for (const { folder, unit, read } of folders) {
    await attempt(folder, async (root) => {
      const each = await surveyRoot(project, await read(), unit, environments.get(folder));
      Object.assign(root, describeRoot(each));
      const [fault] = unit ? [] : await unreadableSettingsOf(project, each.root.scope.module);
      root.problem ??= fault && { summary: fault.summary, place: fault.place };
      surveyed.push(each);
    });
  }

  const hints = linksOnly ? undefined : new NameHints(surveyed);
  const owners: StateOwner[] = [];
  const declared: DeclaredWorkspace[][] = [];
  const reads: [SurveyedRoot, StateRead[]][] = [];
  for (const each of surveyed) {
    await attempt(each.folder, () => {
      owners.push({ folder: each.folder, states: statesOfRoot(each), tags: selectingTags(each) });
      declared.push(declaredWorkspaces(each));
      reads.push([each, stateReadsOf(each, !linksOnly)]);
      hints?.add(each);
    });
    each.forgetValues();
  }

  const states = withWorkspaces(owners, declared.flat(), project.name);
  const byRoot = groupBy(states, ({ root }) => root);
  for (const root of roots.values()) root.states = describeStates(byRoot.get(root.folder));
  const index = new LocationIndex(states);
  const hasOutput = (folder: string, name: string): boolean => {
    const root = roots.get(folder);
    return root !== undefined && mayHaveOutput(root, name);
  };
  const resolve = (reader: SurveyedRoot, own: StateRead[]): Outcome[] =>
    own.map((read) => resolveRead(read, { index, hasOutput, hide: (text) => reader.hide(text, read.environment) }));
  const outcomes = reads.flatMap(([reader, own]) => {
    const found = resolve(reader, own);
    // Where several roots fit, the outputs that are used decide.
    return linksOnly && found.some(({ doubt }) => doubt) ? resolve(reader, stateReadsOf(reader)) : found;
  });
  const dependencies = folders.flatMap(
    ({ folder, unit }) =>
      unit?.dependencies.map((each) => dependencyOutcome(folder, each, (other) => roots.has(other))) ?? [],
  );
  return { roots: [...roots.values()], states, outcomes: [...outcomes, ...dependencies, ...(hints?.outcomes() ?? [])] };
}
