// What evaluation adds to the paths that the source shows.
import { tidyFolder } from '../../../config/sources';
import type { Facts } from '../../../facts/facts';
import type { Graph, GraphNode } from '../../../graph/model';
import type { Finding } from '../../../protocol/split';
import { blocker } from '../../verdict/finding';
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
    for (const [argument, { paths, isComplete, listings }] of facts.filesUsed(node)) {
      for (const path of paths) read.push({ kind: 'read', pattern: tidyFolder(path), scope, argument });
      // A listing is of more files than those that are read.
      if (!isComplete || listings.length > 0) continue;
      for (const use of open) {
        const { file, start } = use.argument;
        if (use.scope === scope && file === argument.file && start === argument.start) settled.add(use);
      }
    }
  }
  return [...pathsOf(graph, top).filter((use) => !settled.has(use)), ...read];
}

/** A blocker for each argument in `tops` that has a fileset which would list any of `paths`. */
export function listingBlockers(
  graph: Graph,
  facts: Facts,
  tops: Iterable<GraphNode>,
  paths: readonly string[],
  why: string,
): Finding[] {
  return [...tops]
    .flatMap((top) => contentsOf(graph).get(top) ?? [])
    .filter(({ kind }) => kind !== 'expansion')
    .flatMap((node) =>
      [...facts.filesUsed(node)]
        .filter(([, { listings }]) => listings.some((lists) => lists(paths)))
        .map(([{ file, value }]) =>
          blocker('outside-path', 'A list of files would change', `fileset in ${node.address} ${why}`, {
            place: file.place(value),
          }),
        ),
    );
}
