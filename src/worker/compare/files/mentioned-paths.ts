// An argument of any name may give a provider a path. One that leads to a file or folder of the project counts.

import { dirname, join } from 'pathe';
import { forEachArgument } from '../../config/arguments';
import { codeFolderOf } from '../../config/model';
import { ANYTHING, pathPatterns } from '../../config/path-patterns';
import { tidyFolder } from '../../config/sources';
import type { GraphNode } from '../../graph/model';
import type { Expression } from '../../syntax/ast';
import { type FilePairs, holds } from './file-pairs';
import { type FileUse, isGivenAway } from './written-uses';

const MAY_GIVE_PATH = /"[^"\s]*[./]|\b(local|var|path)\./;

function leavesOf(expression: Expression): Expression[] {
  if (expression.kind === 'tuple') return expression.items.flatMap(leavesOf);
  return expression.kind === 'object' ? expression.items.flatMap(({ value }) => leavesOf(value)) : [expression];
}

/** Gives, for a block of the present revision, the paths in its arguments that have none of the `known` uses. */
export function pathFinder({ paths, revisions }: FilePairs): (node: GraphNode, known: readonly FileUse[]) => FileUse[] {
  const root = codeFolderOf(revisions.after.graph.root.scope.module);
  const places = new Set<string>();
  for (const path of paths) for (let at = path; at !== '.' && !places.has(at); at = dirname(at)) places.add(at);
  return (node, known) => {
    const uses: FileUse[] = [];
    forEachArgument(node.declaration.body, (argument, via) => {
      if (!isGivenAway(node, argument) || !MAY_GIVE_PATH.test(argument.file.slice(argument))) return;
      if (known.some((use) => use.argument === argument && use.kind !== 'named')) return;
      for (const written of leavesOf(argument.value).flatMap((leaf) => pathPatterns(root, node.scope, leaf))) {
        if (!/[./]/.test(written) || written.startsWith('/') || written.includes(ANYTHING)) continue;
        const path = tidyFolder(join(root, written.replace(/[^/]*\*.*/, '')));
        if (places.has(path) && !holds(path, root) && !holds(path, codeFolderOf(node.scope.module)))
          uses.push({ kind: 'folder', path, isCertain: false, argument, via });
      }
    });
    return uses;
  };
}
