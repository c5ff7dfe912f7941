// A root's own files, its modules, and what Terragrunt reads for it.
import { dirname } from 'pathe';
import { holds } from '../compare/files/file-pairs';
import { isRunSetting } from '../compare/files/passed-files';
import { forEachArgument } from '../config/arguments';
import { automaticVarFileNames, isVarFile, LOCK_FILE, pathFrom } from '../config/file-names';
import type { Reason } from '../protocol/affected';
import type { Unit } from '../terragrunt/unit';
import type { ChangedFile } from './changed-files';
import { because, inDoubt, type RootInputs } from './root-inputs';

/** Hidden files, documents and tests take no part in a plan, unless the code names them. */
const BESIDE_THE_CODE = /(^|\/)(\.|(docs?|examples?|tests?)\/)|\.(tftest|tofutest|tfmock)\./;

/** Inputs and hooks are evaluated only on request, and may read files too. */
function pathsReadBy({ working: { unit } }: Unit): ReadonlySet<string> {
  for (const each of [unit, ...unit.includes.flatMap(({ configuration }) => configuration ?? [])]) {
    forEachArgument(each.parsed.body, (argument) => {
      if (/(file|read)\w*\s*\(/.test(argument.file.slice(argument))) each.evaluate(argument.value, false);
    });
  }
  return unit.evaluation.pathsRead;
}

export function codeReasons(inputs: RootInputs): Reason[] {
  const { side, folder, folders, unit } = inputs;
  const read = unit && side.changed.some(({ isCode }) => !isCode) ? pathsReadBy(unit) : new Set(unit?.files);
  return side.changed.flatMap((file) => {
    const { path, name, isCode, isThere } = file;
    const isTop = file.folder === folder || file.folder === inputs.codeFolder;
    if (file.folder === folder && (isCode || name === LOCK_FILE || path === unit?.file))
      return because('own', file, 'Its own files include');
    if (isCode && folders.has(file.folder)) return because('module', file, 'Its modules include');
    if (read.has(path)) return because('terragrunt', file, 'Terragrunt reads');
    if (isTop && name === LOCK_FILE) return because('module', file, 'Its source includes');
    if (isTop && automaticVarFileNames([name]).length > 0) return because('var-file', file, 'It takes values from');
    if (!isThere && [...folders].some((each) => holds(path, each)))
      return because('module', file, 'It takes modules from');
    if (isCode && inputs.mayCallAny && !side.roots.has(file.folder))
      return inDoubt('module', file, 'Not all sources of its modules are known, and one may hold');
    if (unit && !unit.working.unit.isWhole && isRunSetting(name) && !side.roots.has(file.folder))
      return inDoubt('terragrunt', file, 'Kerf cannot read all that it includes, which may be');
    return [];
  });
}

/** A program that Terragrunt runs often looks for its input from the unit upwards. */
export function programReasons({ side, unit, folder }: RootInputs): Reason[] {
  const running = unit?.configFiles.filter(({ file }) => /\brun_cmd\s*\(/.test(file.text)) ?? [];
  const isOnTheWay = (file: ChangedFile): boolean =>
    holds(file.folder, folder) && running.some((each) => holds(dirname(each.file.path), file.folder));
  return side.changed
    .filter(({ isThere, isCode, isProse, name }) => isThere && !isCode && !isProse && !/^\.|\.hcl$/.test(name))
    .filter(isOnTheWay)
    .map((file) => inDoubt('terragrunt', file, 'A program that Terragrunt runs for it may read'));
}

/** The last resort, for a file that no other rule explains. An empty one may be where this very answer is sent. */
export function folderReasons(inputs: RootInputs): Reason[] {
  const { project, changed } = inputs.side;
  const isCandidate = ({ path, isThere, isCode, isProse, owner = '.' }: ChangedFile): boolean =>
    isThere &&
    !isCode &&
    !isProse &&
    !isVarFile(path) &&
    !BESIDE_THE_CODE.test(pathFrom(owner, path)) &&
    project.source.size(path) > 0;
  return changed
    .filter((file) => inputs.owns(file) && isCandidate(file))
    .map((file) =>
      file.owner === inputs.folder
        ? inDoubt('own', file, 'Its folder holds')
        : inDoubt('module', file, 'The folder of one of its modules holds'),
    );
}
