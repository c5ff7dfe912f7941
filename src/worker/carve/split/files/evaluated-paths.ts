// What evaluation adds to the paths that the source shows.
import { tidyFolder } from '../../../config/sources';
import type { Facts } from '../../../facts/facts';
import type { Graph, GraphNode } from '../../../graph/model';
import { contentsOf } from '../../verdict/needs';
import { isOpenPattern, type PathUse, pathsOf } from '../../verdict/paths';

/** The paths of an object of the root. Where the source says nothing of one, the files that are read take its place. */
export function evaluatedPathsOf(graph: Graph, facts: Facts, top: GraphNode): PathUse[] {
  const read: PathUse[] = [];
  const settled = new Set<PathUse>();
  const open = pathsOf(graph, top).filter(({ kind, pattern }) => kind === 'read' && isOpenPattern(pattern));
  for (const node of contentsOf(graph).get(top) ?? []) {
    if (node.kind === 'expansion') continue;
    const { scope } = node;
    for (const [argument, { paths, isComplete }] of facts.filesUsed(node)) {
      for (const path of paths) read.push({ kind: 'read', pattern: tidyFolder(path), scope, argument });
      // A listing is of more files than those that are read.
      if (!isComplete || argument.file.slice(argument.value).includes('fileset')) continue;
      for (const use of open) {
        const { file, start } = use.argument;
        if (use.scope === scope && file === argument.file && start === argument.start) settled.add(use);
      }
    }
  }
  return [...pathsOf(graph, top).filter((use) => !settled.has(use)), ...read];
}
