// The files that a block reads with each of a root's var files, where its source leaves the path open.
import { filesNear } from '../backend/nearby-files';
import { automaticVarFileNames, isVarFile, pathFrom } from '../config/file-names';
import type { FilesUsed, Located } from '../facts/facts';
import { Evaluation } from '../facts/scope/evaluation';
import { filesUsed } from '../facts/scope/files-used';
import { InstanceTree } from '../facts/scope/instance-tree';
import { variablesOf } from '../facts/scope/var-files';
import { ANY_WORKSPACE } from '../lib/wildcards';
import { varFilesOf } from '../map/environments';
import type { Attribute } from '../syntax/ast';
import type { RootInputs } from './root-inputs';

const MOST_VAR_FILES = 24;

export interface Evaluated {
  found: FilesUsed[];
  /** No value that a run could be given leads to another file. */
  isComplete: boolean;
}

/** The var files of each run: those of each environment, and each other one by itself. */
function runsOf({ side: { project }, folder, unit }: RootInputs): string[][] {
  if (unit) return [[]];
  const { common, byEnvironment } = varFilesOf(project, folder, () => false);
  const grouped = [...byEnvironment.values()];
  const single = filesNear(project, folder).filter(
    (path) =>
      isVarFile(path) &&
      automaticVarFileNames([pathFrom(folder, path)]).length === 0 &&
      !grouped.some((files) => files.includes(path)),
  );
  const runs = [...grouped, ...single.map((path) => [path])].map((files) => [...common, ...files]);
  return runs.length > 0 ? runs : [common];
}

export function pathEvaluator(inputs: RootInputs): (block: Located, argument: Attribute) => Evaluated {
  const { side, root, unit } = inputs;
  let trees: { withDefaults: InstanceTree; without: InstanceTree }[] | undefined;
  let hasAllRuns = true;

  function treeOf(varFiles: string[], usesDefaults: boolean): InstanceTree {
    const evaluation = new Evaluation(side.project, root.scope, { varFiles, workspace: ANY_WORKSPACE });
    // A pipeline may give any value in place of a default.
    for (const { name } of usesDefaults ? [] : variablesOf(root.scope.module))
      if (!evaluation.assignments.has(name)) evaluation.assignments.set(name, { file: '' });
    return new InstanceTree(evaluation);
  }

  function treesOfRuns(): NonNullable<typeof trees> {
    const runs = runsOf(inputs);
    hasAllRuns = runs.length <= MOST_VAR_FILES;
    return runs
      .slice(0, MOST_VAR_FILES)
      .map((files) => ({ withDefaults: treeOf(files, true), without: treeOf(files, Boolean(unit)) }));
  }

  return (block, argument) => {
    trees ??= treesOfRuns();
    const foundIn = (tree: InstanceTree): FilesUsed | [] =>
      filesUsed(tree, block, new Set([argument])).get(argument) ?? [];
    const open = trees.flatMap(({ without }) => foundIn(without));
    const isComplete = hasAllRuns && open.every((each) => each.isComplete);
    return {
      isComplete,
      found: isComplete ? open : [...open, ...trees.flatMap(({ withDefaults }) => foundIn(withDefaults))],
    };
  };
}
