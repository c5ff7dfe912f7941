// Follows module calls from a root, level by level, and reads only the folders that they reach.

import { join } from 'pathe';
import { LIMITS } from '../lib/limits';
import { remembered } from '../lib/remembered';
import { counted } from '../lib/wording';
import type { Diagnostic } from '../protocol/diagnostic';
import { type Attribute, findAttribute } from '../syntax/ast';
import { checkImports } from './check-refactoring';
import { dataFolderOf, readDownloads } from './data-folder';
import { locateDownload } from './downloads';
import type { Declaration, Module, ModuleScope, Root } from './model';
import { ModuleReader, type ReadingWatcher } from './module-reader';
import { type Project, Refusal } from './project';
import { type Destination, isLocalSource, locateLocal, type ModulePlace, opaqueBecause, tidyFolder } from './sources';
import { stackWarnings } from './stacks';

export interface LoadOptions extends ReadingWatcher {
  /** The root module, where it is not simply the files of its folder. */
  module?: Module;
  /** The value of a `source` or `version` that is built from variables or locals, if it is known. `scope` has no children yet. */
  evaluateSource?: (scope: ModuleScope, source: Attribute) => Promise<string | undefined>;
}

const callsByModule = new WeakMap<Module, Declaration[]>();

export function callsOf(module: Module): Declaration[] {
  return remembered(callsByModule, module, () =>
    [...module.declarations.values()].filter(({ kind }) => kind === 'module'),
  );
}

function makeScope(module: Module, { pathFromRoot }: ModulePlace, caller?: ModuleScope['caller']): ModuleScope {
  const path = caller ? [...caller.scope.path, caller.call.name] : [];
  const prefix = caller ? `${caller.scope.prefix}${caller.call.address}.` : '';
  return { module, path, prefix, pathFromRoot, caller, children: new Map(), opaque: new Map() };
}

function refuseRecursion(scope: ModuleScope, folder: string): Destination | undefined {
  for (let outer: ModuleScope | undefined = scope; outer; outer = outer.caller?.scope) {
    if (outer.module.folder !== folder) continue;
    return opaqueBecause('error', 'Module calls itself', `This call leads back to ${folder}, so it would never end.`);
  }
  if (scope.path.length < LIMITS.moduleDepth) return undefined;
  return opaqueBecause(
    'error',
    'Modules nested too deeply',
    `Kerf follows at most ${LIMITS.moduleDepth} levels of calls.`,
  );
}

const NAMES_LEFT_OUT: Diagnostic = {
  severity: 'note',
  summary: 'The browser leaves out some file names',
  detail:
    'In a picked or recent folder, Chromium hides names that Windows forbids: aux.tf, con.tf, nul.tf, a folder aux, or any name with a colon. Kerf cannot tell whether there are any. If there are, drop the folder on the page or open it with the kerf command.',
};

const LOCAL_VERSION = {
  severity: 'error',
  summary: 'Version of a local module',
  detail: 'Only a module from a registry takes a "version". Take the argument out.',
} as const;

function versionOf({ body }: Declaration): Attribute | undefined {
  const version = findAttribute(body, 'version');
  return version?.value.kind === 'keyword' && version.value.value === null ? undefined : version;
}

function lacksSource({ definition }: Declaration): Destination {
  if ('broken' in definition) return { why: 'Its block has a syntax error.' };
  return opaqueBecause('error', 'Module call without a source', 'A module block needs a "source" argument.');
}

/** The folder that a local source starts from. A unit's own folders lie over those of its source. */
function baseOf(project: Project, { folder, unit }: Module, source: string): string {
  const isOwn = unit && !source.startsWith('..') && project.hasModule(tidyFolder(join(folder, source)));
  return isOwn ? folder : (unit?.sourceFolder ?? folder);
}

export async function loadRoot(project: Project, folder: string, options: LoadOptions = {}): Promise<Root> {
  const reader = new ModuleReader(project, options);
  if (options.module) reader.modules.set(folder, options.module);
  const [downloads] = await Promise.all([readDownloads(project, folder), reader.read([folder])]);
  const problems = new Map<Declaration, Diagnostic>();
  const scopes: ModuleScope[] = [];
  let hasComputedSources = false;
  let nodes = 0;

  function addScope(at: ModulePlace, caller?: ModuleScope['caller']): ModuleScope {
    const scope = makeScope(reader.modules.get(at.folder) as Module, at, caller);
    nodes += scope.module.declarations.size;
    if (nodes > LIMITS.nodes) {
      const detail = `With its modules expanded, this root exceeds the limit of ${counted(LIMITS.nodes, 'object')}.`;
      throw new Refusal('Too many objects', detail);
    }
    caller?.scope.children.set(caller.call.name, scope);
    scopes.push(scope);
    return scope;
  }

  async function textOf(scope: ModuleScope, argument: Attribute): Promise<string | undefined> {
    const { value } = argument;
    if (value.kind === 'string') return value.value;
    if (value.kind === 'number') return value.text;
    hasComputedSources = true;
    return options.evaluateSource?.(scope, argument);
  }

  async function locate(scope: ModuleScope, call: Declaration, argument: Attribute): Promise<Destination> {
    const { standIn } = scope.module.unit ?? {};
    if (standIn?.name === call.name) return { why: standIn.why };
    const source = await textOf(scope, argument);
    if (source === undefined) {
      const detail = 'Its source is built from values that Kerf does not know. Give the variables a value.';
      return opaqueBecause('warning', 'Module source is not known', detail);
    }
    const version = versionOf(call);
    const isComputed = argument.value.kind !== 'string';
    if (isLocalSource(source)) {
      const local = locateLocal(
        project,
        { folder: baseOf(project, scope.module, source), pathFromRoot: scope.pathFromRoot },
        source,
        isComputed,
      );
      return version ? { ...local, problem: LOCAL_VERSION } : local;
    }
    const download = 'get' in downloads ? downloads.get([...scope.path, call.name].join('.')) : undefined;
    return locateDownload(project, download, source, version ? await textOf(scope, version) : null, isComputed);
  }

  const scope = addScope({ folder, pathFromRoot: '.' });
  for (let level = [scope]; level.length > 0; ) {
    const next: { at: ModulePlace; scope: ModuleScope; call: Declaration }[] = [];
    for (const outer of level) {
      for (const call of callsOf(outer.module)) {
        const source = findAttribute(call.body, 'source');
        let destination =
          source && source.value.kind !== 'invalid' ? await locate(outer, call, source) : lacksSource(call);
        destination = (destination.folder && refuseRecursion(outer, destination.folder)) || destination;
        if (destination.folder === undefined) outer.opaque.set(call.name, destination.why);
        else next.push({ at: destination, scope: outer, call });
        const at = source ?? call.definition;
        if (destination.problem) problems.set(call, { ...destination.problem, place: at.file.place(at) });
      }
    }
    await reader.read(next.map(({ at }) => at.folder));
    level = next.map(({ at, ...caller }) => addScope(at, caller));
  }
  const modules = [...reader.modules.values()];
  const diagnostics = [
    ...modules.flatMap((module) => module.diagnostics),
    ...problems.values(),
    ...checkImports(scope),
    ...('get' in downloads ? [] : [downloads]),
    ...stackWarnings(project, folder),
    ...(project.source.details?.mayLackNames ? [NAMES_LEFT_OUT] : []),
  ];
  return { scope, scopes, modules, dataFolder: dataFolderOf(project, folder), hasComputedSources, diagnostics };
}
