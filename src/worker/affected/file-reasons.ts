// The files that a root's blocks read, or hand to a provider or a program.
import { dirname, extname, join } from 'pathe';
import { fits, holds } from '../compare/files/file-pairs';
import {
  evaluatedUses,
  type FileUse,
  fileUsesOfImport,
  isOpen,
  isPath,
  isTemplated,
  isVague,
  locatedUses,
  readsFurtherFiles,
  type UsingBlock,
  usesWrittenIn,
  type Written,
} from '../compare/files/written-uses';
import { isVarFile, LOCK_FILE } from '../config/file-names';
import { type Declaration, definitionsOf, type Module } from '../config/model';
import { ANYTHING } from '../config/path-patterns';
import { remembered } from '../lib/remembered';
import type { Reason } from '../protocol/affected';
import { SourceFile } from '../syntax/source-file';
import type { ChangedFile } from './changed-files';
import { pathEvaluator } from './evaluated-paths';
import { because, inDoubt, type RootInputs } from './root-inputs';

/** A block that matches none of this uses no file. It spares most blocks the building of their trees. */
const NAMES_FILES =
  /file|path|(?<!re)source(?!\s*=\s*"\.)|dir|chart|context|folder|program|command|(?<!de)script|"\.+\//;
const IS_NO_PATH = /resource|profile|description|_(ids?|arns?)$/;

export interface BlockUse extends FileUse {
  address: string;
}

const candidates = new WeakMap<Module, Declaration[]>();

const candidatesIn = (module: Module): Declaration[] =>
  remembered(candidates, module, () =>
    module.files.some(({ file }) => NAMES_FILES.test(file.text))
      ? [...module.declarations.values()].filter((declaration) =>
          definitionsOf(declaration).some((each) => NAMES_FILES.test(each.file.slice(each))),
        )
      : [],
  );

/** Every use by the root's blocks. Paths are evaluated only if a changed file could be among them. */
export function usesOfRoot(inputs: RootInputs): BlockUse[] {
  const { side, root, codeFolder } = inputs;
  const evaluate = pathEvaluator(inputs);
  const data = side.changed.filter(({ isCode }) => !isCode);

  function readsOn({ kind, path, argument }: Written): boolean {
    const located = kind === 'read' && isTemplated(argument) && join(codeFolder, path);
    const template = located && side.project.has(located) && side.project.readTextSync(located);
    return template instanceof SourceFile && readsFurtherFiles(template.text);
  }

  function settled(block: UsingBlock, use: Written): Written[] {
    const { path, kind, argument } = use;
    const isAsked = isOpen(path) ? isPath(use) || !IS_NO_PATH.test(argument.name) : data.length > 0 && readsOn(use);
    if (data.length === 0 || !isAsked || kind === 'written') return isVague(path) ? [] : [use];
    const { found, isComplete } = evaluate(block, argument);
    const known = found.flatMap((each) => evaluatedUses(use, each));
    if (isComplete) return isOpen(path) ? known : [use, ...known];
    const further = [use, ...known].some(readsOn) ? [{ ...use, path: ANYTHING }] : [];
    if (!isVague(path)) return [use, ...known, ...further];
    if (known.length === 0) return isPath(use) ? [use] : [];
    // Other values are likely to name files of the same kind, in the same place.
    const alike = known.filter(isPath).map((each) => ({
      ...each,
      path: `${dirname(each.path)}/${ANYTHING}${extname(each.path)}`,
    }));
    return [...known, ...alike, ...further];
  }

  const ofBlocks = root.scopes.flatMap((scope) =>
    candidatesIn(scope.module).flatMap((declaration) => {
      const { kind, name, address } = declaration;
      const block = { kind, declaration, scope, opaque: kind === 'module' ? scope.opaque.get(name) : undefined };
      const uses = usesWrittenIn(codeFolder, block).flatMap((use) => settled(block, use));
      return locatedUses(codeFolder, uses).map((use) => ({ ...use, address: scope.prefix + address }));
    }),
  );
  const ofImports = root.scope.module.imports
    .flatMap(({ block }) => fileUsesOfImport(codeFolder, root.scope, block))
    .map((use) => ({ ...use, address: 'An import block' }));
  return [...ofBlocks, ...ofImports].filter(({ kind }) => kind !== 'written');
}

function reaches({ kind, path: pattern }: FileUse, { path, isThere }: ChangedFile): boolean {
  if (fits(pattern, path) || (!isThere && pattern.startsWith(`${path}/`))) return true;
  return kind === 'folder' && (isOpen(pattern) ? fits(`${pattern}/${ANYTHING}`, path) : holds(pattern, path));
}

/** A guess that says nothing of a file's name is not about prose, values, or another root's files. */
function isLikely(inputs: RootInputs, { path: pattern }: FileUse, file: ChangedFile): boolean {
  const { path, name, isThere, isCode, isProse } = file;
  if (pattern === path) return true;
  if (!isThere) return false;
  if (isOpen(pattern) && !pattern.endsWith(ANYTHING) && !pattern.startsWith(ANYTHING) && fits(pattern, path))
    return true;
  if (isCode || isProse || isVarFile(path) || name === LOCK_FILE) return false;
  if (!pattern.startsWith(ANYTHING))
    return inputs.owns(file) || !inputs.side.roots.has(file.owner ?? '') || inputs.shares(file);
  return inputs.owns(file) || (inputs.shares(file) && !/(^|\/)\./.test(path) && !inputs.side.readByUnits.has(path));
}

export function fileReasons(inputs: RootInputs, uses: readonly BlockUse[]): Reason[] {
  const distinct = [
    ...new Map(uses.toReversed().map((use) => [`${use.kind} ${use.isCertain} ${use.path}`, use])).values(),
  ];
  return inputs.side.changed.flatMap((file) => {
    const reaching = distinct.filter((use) => reaches(use, file));
    const sure = reaching.findLast(({ isCertain }) => isCertain);
    if (sure) return because('file', file, `${sure.address} ${sure.kind === 'read' ? 'reads' : 'uses'}`);
    const likely = reaching.findLast((use) => isLikely(inputs, use, file));
    return likely ? inDoubt('file', file, `${likely.address} may read`) : [];
  });
}
