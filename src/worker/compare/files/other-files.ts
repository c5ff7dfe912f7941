// Files that differ and change no block for certain, but may change a run: they stand in the list by their path.

import { basename, dirname } from 'pathe';
import { inFolder, isConfigurationName, isVarFile, LOCK_FILE, pathFrom } from '../../config/file-names';
import { codeFolderOf } from '../../config/model';
import { ANYTHING } from '../../config/path-patterns';
import { unitFileIn } from '../../config/unit-files';
import { remembered } from '../../lib/remembered';
import { someOf } from '../../lib/wording';
import type { Body } from '../../syntax/ast';
import { parseNative } from '../../syntax/parse';
import { SourceFile } from '../../syntax/source-file';
import { unitOf } from '../../terragrunt/unit-of';
import { type FoundChange, rootFolder, settingsFound } from '../changes/model';
import { bodyTree } from '../tree/from-syntax';
import { fingerprint } from '../tree/tree';
import { type FilePairs, fits, holds, moduleAround } from './file-pairs';
import { pathFinder } from './mentioned-paths';
import {
  isNamedLikeBackendSettings,
  isOtherJson,
  isProse,
  isRunSetting,
  mayServe,
  namesSetIn,
  setsVariables,
} from './passed-files';
import type { ReadFiles } from './read-files';
import { type FileUse, fileUsesOfImport } from './written-uses';

const MOST_NAMED = 3;

/** The blocks that may use a path, by pattern. */
function possibleUses({ uses, pairs }: ReadFiles): Map<string, Set<string>> {
  const readers = new Map<string, Set<string>>();
  const add = (address: string, { kind, path, isCertain }: FileUse): void => {
    if (isCertain || kind === 'written') return;
    const inside = path === '.' ? ANYTHING : `${path}/${ANYTHING}`;
    for (const pattern of kind === 'folder' ? [path, inside] : [path])
      remembered(readers, pattern, () => new Set()).add(address);
  };
  for (const [{ address }, own] of uses.after) for (const use of own) add(address, use);
  const { after } = pairs.revisions;
  const pathsIn = pathFinder(pairs);
  for (const node of after.graph.nodes.filter(({ kind }) => kind !== 'expansion'))
    for (const use of pathsIn(node, uses.after.get(node) ?? [])) add(node.address, use);
  const { scope } = after.graph.root;
  for (const { block } of scope.module.imports)
    for (const use of fileUsesOfImport(codeFolderOf(scope.module), scope, block)) add('An import block', use);
  return readers;
}

/** The order of blocks counts, as that of includes and hooks does. */
const meaningOf = ({ attributes, blocks }: Body): unknown[] => [
  fingerprint(bodyTree({ attributes, blocks: [] })),
  blocks.map((block) => [block.type, block.labels, meaningOf(block)]),
];

/** Whether a Terragrunt file differs in no more than comments and layout. */
async function isOnlyReformatted(pairs: FilePairs, path: string): Promise<boolean> {
  if (!path.endsWith('.hcl') || (await pairs.changeOf(path)) !== 'changed') return false;
  const { before, after } = pairs.revisions;
  const files = await Promise.all([before.project.readText(pairs.inBaseline(path)), after.project.readText(path)]);
  const [older, newer] = files.map((file) => {
    const parsed = file instanceof SourceFile ? parseNative(file) : undefined;
    return parsed?.diagnostics.length === 0 ? JSON.stringify(meaningOf(parsed.body)) : undefined;
  });
  return older !== undefined && older === newer;
}

export async function diffOtherFiles(files: ReadFiles): Promise<FoundChange[]> {
  const { pairs } = files;
  const { after, before } = pairs.revisions;
  const root = rootFolder(after);
  const modules = new Set(after.graph.root.modules.flatMap((module) => [module.folder, codeFolderOf(module)]));
  const read = new Set([...modules].flatMap((folder) => after.project.codeIn(folder)));
  const [wasUnit, isUnit] = [before, after].map(({ graph }) => unitOf(graph.root.scope.module));
  const readByTerragrunt = new Set([
    ...(isUnit?.files ?? []),
    ...(wasUnit?.files ?? []).map((path) => pairs.inPresent(path)),
  ]);
  const hasBackend = [before, after].some(({ graph }) => graph.root.scope.module.backend);
  let possible: [string, Set<string>][] | undefined;

  /** Files of no module that a path could lead to, of which not even the folder is known. They are too many to list. */
  const remote: string[] = [];

  function isCopied(path: string): boolean {
    let folder = dirname(path);
    while (folder !== root && folder !== '.' && !unitFileIn(after.project, folder)) folder = dirname(folder);
    return folder === root && isUnit?.source.kind !== 'own' && !/(^|\/)\.|\.tfstate/.test(pathFrom(root, path));
  }

  async function isPassedAsVarFile(path: string): Promise<boolean> {
    if (!isOtherJson(path) || !mayServe(after.project, path, root) || !(await pairs.changeOf(path))) return false;
    const names = await (after.project.has(path)
      ? namesSetIn(after.project, path)
      : namesSetIn(before.project, pairs.inBaseline(path)));
    return setsVariables(path, names, (name) => after.graph.byAddress.has(`var.${name}`));
  }

  async function whyItCounts(path: string): Promise<string | undefined> {
    const [folder, name] = [dirname(path), basename(path)];
    if (readByTerragrunt.has(path))
      return (await isOnlyReformatted(pairs, path)) ? undefined : 'Terragrunt reads this file for the unit.';
    if (isConfigurationName(name)) {
      const isReplaced = after.project.has(path) && modules.has(folder) && !read.has(path);
      return isReplaced
        ? 'Terraform reads this file. Kerf, like OpenTofu, reads the .tofu file in its place.'
        : undefined;
    }
    if (path === inFolder(root, LOCK_FILE) || files.accounted.has(path)) return undefined;
    const owner = moduleAround(after.project, path) ?? moduleAround(before.project, pairs.inBaseline(path));
    const isOwn = owner !== undefined && (modules.has(owner) || owner === rootFolder(before));
    const isShared = owner === undefined || holds(owner, root);
    possible ??= [...possibleUses(files)];
    const fitting = possible.filter(([pattern]) => {
      const isMeant = !(isProse(path) || isVarFile(path) || name === LOCK_FILE) || !pattern.endsWith(ANYTHING);
      return isMeant && fits(pattern, path);
    });
    const near = fitting.filter(([pattern]) => isOwn || !pattern.startsWith(ANYTHING));
    const readers = [...new Set(near.flatMap(([, addresses]) => [...addresses]))];
    if (readers.length > 0)
      return `${someOf(readers.slice(0, MOST_NAMED), readers.length)} may read this file, with other values or in a way that Kerf cannot follow.`;
    if (fitting.length > 0 && isShared && !/(^|\/)\./.test(path)) remote.push(path);
    if (hasBackend && isShared && isNamedLikeBackendSettings(path) && !(isOwn && isVarFile(path)))
      return 'It may be passed to init with -backend-config.';
    if (isUnit && isCopied(path) && !isProse(path) && !isVarFile(name))
      return 'Terragrunt copies this file into the folder where the module runs.';
    if (isRunSetting(name) && (owner === root || holds(folder, root))) return 'It may set how this root is run.';
    if (await isPassedAsVarFile(path)) return 'It sets variables of this root, and may be passed with -var-file.';
    return undefined;
  }

  const found = pairs.paths.map(async (path) => {
    const note = await whyItCounts(path);
    const change = note && (await pairs.changeOf(path));
    return change ? settingsFound(path, change, { note }) : [];
  });
  const listed = (await Promise.all(found)).flat();
  const changes = await Promise.all(remote.map((path) => pairs.changeOf(path)));
  for (const [at, path] of remote.entries())
    if (changes[at] && !listed.some(({ address }) => address === path)) files.unseen.possible.add(path);
  return listed;
}
