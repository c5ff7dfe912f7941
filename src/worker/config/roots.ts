// Tells roots from shared modules. The first choice goes by names alone, so that nothing else has to be read.

import { dirname } from 'pathe';
import { counted } from '../lib/wording';
import type { RootChoice } from '../protocol/project';
import { stringArgument } from '../syntax/ast';
import { configurationFiles } from './file-names';
import { callsOf } from './load-root';
import type { Module } from './model';
import { ModuleReader } from './module-reader';
import { type Project, Refusal } from './project';
import { isLocalSource, locateLocal, realFolder } from './sources';
import { isInStack, STACKS_NOT_READ } from './stacks';
import { isCopy, STACK_FILE, unitFileIn, unitFiles } from './unit-files';

const MODULE_FOLDER = /(^|\/)[\w-]*modules?(\/|$)/i;
const SIDE_FOLDER = /(^|\/)(examples?|tests?|fixtures?|testdata|templates?|docs?|\.[^/]+)(\/|$)/i;
const ROOT_FILE = /\.tfvars(\.json)?$|\.tfstate$|^\.terraform\.lock\.hcl$|^_?backend\.(tf|tofu|hcl)$/;

const candidates = (project: Project): string[] =>
  [...project.folders.keys()].filter((folder) => project.hasModule(folder) && !isCopy(project, folder));

/** One with others below it may be a parent that is only included. */
function evidentUnits(project: Project): string[] {
  const folders = unitFiles(project).map((file) => dirname(file));
  const parents = new Set(folders.flatMap((folder) => (folder === '.' ? [] : dirname(folder))));
  for (const parent of parents) parents.add(dirname(parent));
  return folders.filter((folder) => !parents.has(folder));
}

const hasRootFiles = (project: Project, folder: string): boolean =>
  project.folders.get(folder)?.some((name) => ROOT_FILE.test(name)) ?? false;

const isComponent = (project: Project, folder: string): boolean =>
  folder !== '.' && isInStack(project, folder) && !hasRootFiles(project, folder);

function likelihood(project: Project, folder: string): number {
  if (folder === '.') return Number.MAX_SAFE_INTEGER;
  const names = project.folders.get(folder) ?? [];
  return (
    (MODULE_FOLDER.test(folder) ? -200 : 0) +
    (SIDE_FOLDER.test(folder) ? -100 : 0) +
    (hasRootFiles(project, folder) ? 20 : 0) +
    (unitFileIn(project, folder) ? 30 : 0) +
    (/(^|[/_-])prod(uction)?($|[/_-])/i.test(folder) ? 5 : 0) +
    Math.min(configurationFiles(names).length, 50) / 2 -
    folder.split('/').length * 2
  );
}

function refuseEmpty(project: Project): Refusal {
  if ([...project.folders.keys()].some((folder) => isInStack(project, folder))) {
    const remedy = "To see one component's module by itself, choose its folder as the root.";
    return new Refusal(STACKS_NOT_READ.summary, `${STACKS_NOT_READ.detail} ${remedy}`);
  }
  const names = [...project.folders.values()].flat();
  if (names.includes(STACK_FILE)) {
    const detail = `Kerf does not read ${STACK_FILE}. Run "terragrunt stack generate", and it opens the units that this writes.`;
    return new Refusal('Terragrunt stacks are not read', detail);
  }
  const detail = `Kerf looked at ${counted(names.length, 'file')}, and found no .tf, .tf.json or .tofu file.`;
  return new Refusal('No Terraform in this folder', detail);
}

/** `wanted` if that folder has configuration, and otherwise the likeliest root. */
export function chooseRoot(project: Project, wanted?: string): string {
  const tidy = wanted === undefined ? undefined : realFolder(project, wanted);
  if (tidy && (project.hasModule(tidy) || unitFileIn(project, tidy))) return tidy;
  const ranked = [...candidates(project).filter((folder) => !unitFileIn(project, folder)), ...evidentUnits(project)]
    .filter((folder) => !isComponent(project, folder))
    .map((folder) => ({ folder, rank: likelihood(project, folder) }));
  const best = ranked.sort((first, second) => second.rank - first.rank)[0];
  if (!best) throw refuseEmpty(project);
  return best.folder;
}

/** What a folder says of itself. `certain` holds even if another folder calls it. */
type FolderRole = Pick<RootChoice, 'role' | 'reason'> & { certain?: boolean };

function judge(project: Project, module: Module): FolderRole {
  const { backend, folder } = module;
  if (backend) return { role: 'root', reason: `${backend.labels[0] ?? 'cloud'} backend`, certain: true };
  if (isComponent(project, folder)) return { role: 'module', reason: 'in a Terraform Stack' };
  if (MODULE_FOLDER.test(folder) && !SIDE_FOLDER.test(folder)) return { role: 'module', reason: 'in a modules folder' };
  if (hasRootFiles(project, folder)) return { role: 'root', reason: 'has var, state or lock files' };
  const kinds = new Set([...module.declarations.values()].map(({ kind }) => kind));
  const hasProvider = kinds.has('provider');
  // Roots link to such files, or copy them.
  if (kinds.has('variable') && kinds.size === 1 && folder !== '.' && module.diagnostics.length === 0)
    return { role: 'module', reason: 'only declares variables' };
  return { role: 'root', reason: hasProvider ? 'configures a provider' : 'not called by any folder' };
}

/** A Terragrunt unit, with the folders that its source names or may name. */
export interface UnitFolders {
  folder: string;
  sourceFolders: string[];
}

/** In a browser, waiting for one folder's files takes longer than parsing them. */
const READ_TOGETHER = 64;

/** A folder that is too large to read has no module. */
async function* modulesIn(project: Project, folders: string[]): AsyncGenerator<[string, Module | undefined]> {
  async function read(folder: string): Promise<[string, Module | undefined]> {
    const reader = new ModuleReader(project);
    await reader.read([folder]).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
    return [folder, reader.modules.get(folder)];
  }
  // No folder's files wait until those before them are parsed. A failure is said when they are read.
  project.source.prepare?.(folders.flatMap((folder) => project.codeIn(folder))).catch(() => {});
  for (let at = 0; at < folders.length; at += READ_TOGETHER)
    yield* await Promise.all(folders.slice(at, at + READ_TOGETHER).map(read));
}

/** Reads every folder, to say which are roots. Roots come first. */
export async function surveyRoots(project: Project, units: readonly UnitFolders[] = []): Promise<RootChoice[]> {
  const callers = new Map<string, number>();
  const judged = new Map<string, FolderRole>();
  for await (const [folder, module] of modulesIn(project, candidates(project))) {
    judged.set(folder, module ? judge(project, module) : { role: 'root', reason: 'too large to read' });
    const sources = (module ? callsOf(module) : []).map((call) => stringArgument(call.body, 'source') ?? '');
    for (const called of new Set(
      sources.filter(isLocalSource).map((each) => locateLocal(project, { folder, pathFromRoot: '.' }, each).folder),
    )) {
      if (called) callers.set(called, (callers.get(called) ?? 0) + 1);
    }
  }
  const sources = new Map<string, number>();
  for (const folder of judged.keys())
    if (unitFileIn(project, folder)) judged.set(folder, { role: 'module', reason: 'included by units', certain: true });
  for (const { folder, sourceFolders } of units) {
    judged.set(folder, { role: 'root', reason: 'Terragrunt unit', certain: true });
    for (const source of sourceFolders) sources.set(source, (sources.get(source) ?? 0) + 1);
  }
  for (const [folder, count] of sources) {
    if (judged.has(folder) && !unitFileIn(project, folder))
      judged.set(folder, { role: 'module', reason: `source of ${counted(count, 'unit')}`, certain: true });
  }
  for (const folder of project.source.details?.knownRoots ?? [])
    judged.set(folder, { role: 'root', reason: 'a root of the named folder', certain: true });
  const choices = [...judged].map(([path, { role, reason, certain }]): RootChoice => {
    const count = certain ? 0 : (callers.get(path) ?? 0);
    const files = configurationFiles(project.folders.get(path)).length + Number(Boolean(unitFileIn(project, path)));
    if (count === 0) return { path, role, reason, files };
    return { path, role: 'module', reason: `called by ${counted(count, 'folder')}`, files };
  });
  return [...choices.filter(({ role }) => role === 'root'), ...choices.filter(({ role }) => role === 'module')];
}
