// The way in: a project's map, for all environments or for one.
import type { Project } from '../config/project';
import { BoundedCache } from '../lib/bounded-cache';
import { groupBy } from '../lib/group-by';
import { keyOf } from '../lib/key-of';
import { remembered } from '../lib/remembered';
import { byText } from '../lib/text-order';
import type { MapLink, MapRoot, ProjectMap, SharedModule } from '../protocol/map';
import { isPartOf } from './environments';
import { linksOf, unresolvedOf } from './links';
import { orderOf } from './order';
import { possibleLinks } from './readers';
import { type Outcome, preferring } from './reads/resolve';
import type { RootState } from './states/root-states';
import { type Survey, type SurveyOptions, surveyProject } from './survey';

/** With the typed values of the moment, and without any. */
const KEPT_SURVEYS = 2;

const surveys = new WeakMap<Project, BoundedCache<Promise<Survey>>>();
const maps = new WeakMap<Survey, Map<string | undefined, ProjectMap>>();

function surveyOf(project: Project, options: SurveyOptions = {}): Promise<Survey> {
  const kept = remembered(surveys, project, () => new BoundedCache(KEPT_SURVEYS));
  const typed = new Map([...(options.typed ?? [])].filter(([name]) => name.startsWith('env.')));
  return kept.get(keyOf([typed, options.linksOnly === true]), () => surveyProject(project, { ...options, typed }));
}

function modulesOf(roots: readonly MapRoot[]): SharedModule[] {
  const uses = roots.flatMap(({ folder, modules }) => modules.map((module) => ({ module, folder })));
  return [...groupBy(uses, ({ module }) => module)]
    .map(([folder, each]) => ({ folder, users: each.map((use) => use.folder) }))
    .sort((first, second) => byText(first.folder, second.folder));
}

function assemble(roots: MapRoot[], outcomes: readonly Outcome[], environments: string[]): ProjectMap {
  const links = linksOf(outcomes, roots);
  const order = orderOf(
    roots.map(({ folder }) => folder),
    links,
  );
  return { roots, links, unresolved: unresolvedOf(outcomes), ...order, modules: modulesOf(roots), environments };
}

function withReaders(root: MapRoot, links: readonly MapLink[] = []): MapRoot {
  const outputs = root.outputs.map((output) => {
    const reading = links.filter(
      (link) => link.wholeUses.length > 0 || link.outputs.some(({ name }) => name === output.name),
    );
    return { ...output, readers: [...new Set(reading.map(({ from }) => from))].sort() };
  });
  return { ...root, outputs };
}

function wholeMap({ roots, outcomes }: Survey): ProjectMap {
  const names = [...new Set(roots.flatMap(({ environments }) => environments))].sort();
  const map = assemble(roots, outcomes, names.length > 1 ? names : []);
  const readers = groupBy(possibleLinks(map), ({ to }) => to);
  return { ...map, roots: roots.map((root) => withReaders(root, readers.get(root.folder))) };
}

/** The roots of an environment, those that serve all, and whatever they read even so. */
function environmentMap({ outcomes }: Survey, whole: ProjectMap, environment: string): ProjectMap {
  const belongs = ({ environments }: MapRoot): boolean =>
    environments.length === 0 || environments.some((name) => isPartOf(name, environment));
  const own = new Set(whole.roots.filter(belongs).map(({ folder }) => folder));
  const shown = new Set(own);
  const byReader = groupBy(outcomes, ({ read }) => read.from);
  const kept: Outcome[] = [];
  for (const folder of shown) {
    for (const outcome of byReader.get(folder) ?? []) {
      if (own.has(folder) && !isPartOf(outcome.environment ?? environment, environment)) continue;
      const targets = preferring(outcome.targets, (target) => own.has(target));
      if (outcome.read.kind === 'by-name' && !targets.every((target) => own.has(target))) continue;
      kept.push({ ...outcome, targets });
      for (const target of targets) shown.add(target);
    }
  }
  return assemble(
    whole.roots.filter(({ folder }) => shown.has(folder)),
    kept,
    whole.environments,
  );
}

/** An environment that the project lacks gives the whole map. */
export async function mapOf(project: Project, environment?: string, options?: SurveyOptions): Promise<ProjectMap> {
  const survey = await surveyOf(project, options);
  const made = remembered(maps, survey, () => new Map());
  const whole = remembered(made, undefined, () => wholeMap(survey));
  if (environment === undefined || !whole.environments.includes(environment)) return whole;
  return remembered(made, environment, () => environmentMap(survey, whole, environment));
}

/** Where every root keeps its states. */
export const statesOf = async (project: Project): Promise<RootState[]> => (await surveyOf(project)).states;
