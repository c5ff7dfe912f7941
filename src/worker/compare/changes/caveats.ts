// What could change a plan and was not compared. With any of it, Kerf does not say that nothing changed.

import type { GraphNode } from '../../graph/model';
import { someOf } from '../../lib/wording';
import type { ResolvedRoot } from '../../resolve/resolved-root';
import { hasUnseenSource } from '../files/file-uses';
import type { ChangeFinder } from './find-changes';
import { repetitionLinks, sourcesOf } from './inputs';
import type { FoundChange } from './model';
import type { ComparedVarFiles } from './var-files';

const MOST_NAMED = 5;

function naming(names: Iterable<string>, sentence: (list: string) => string): string[] {
  const sorted = [...new Set(names)].sort();
  return sorted.length > 0 ? [sentence(someOf(sorted.slice(0, MOST_NAMED), sorted.length))] : [];
}

function unreadParts(side: string, { graph }: ResolvedRoot, { faulty }: ComparedVarFiles): string[] {
  const broken = graph.root.diagnostics.flatMap(({ hidesReferences, severity, place }) =>
    hidesReferences && severity === 'error' && place ? place.file : [],
  );
  return naming(
    [...broken, ...faulty],
    (files) => `${side} has errors in ${files}. What Kerf could not read there may show as a change, or hide one.`,
  );
}

/** Changed values in var files that are not in use, on which a count or for_each depends. */
function unusedKeys({ graph }: ResolvedRoot, found: readonly FoundChange[]): string[] {
  const values = found.filter(({ isSettings, change, after }) => isSettings && change && after?.kind === 'variable');
  const deciding = new Set(values.length > 0 ? sourcesOf(graph.nodes.flatMap(repetitionLinks)) : []);
  return values.flatMap(({ after, address }) => (after && deciding.has(after) ? address : []));
}

export function caveatsOf(
  { revisions, varFiles, pairing, files, respelled }: ChangeFinder,
  found: readonly FoundChange[],
): string[] {
  const addresses = (nodes: Iterable<GraphNode>): string[] => [...nodes].map(({ address }) => address);
  const unseen = revisions.after.graph.nodes.filter(
    (node) => hasUnseenSource(node) && pairing.origins.get(node)?.[0]?.opaque,
  );
  return [
    ...unreadParts('The baseline', revisions.before, varFiles.before),
    ...unreadParts('This revision', revisions.after, varFiles.after),
    ...naming(
      unusedKeys(revisions.after, found),
      (values) =>
        `These values decide a count or for_each, so their change may destroy instances: ${values}. Compare with that var file in use to check.`,
    ),
    ...naming(
      addresses(pairing.oneSided),
      (calls) => `The contents of these calls are not compared, because only one folder has their source: ${calls}.`,
    ),
    ...naming(
      addresses(unseen),
      (calls) =>
        `The contents of these calls are not compared, because neither folder has their source: ${calls}. Open the whole repository on both sides.`,
    ),
    ...naming(
      files.unseen.outside,
      (readers) =>
        `Files outside the opened folders are not compared: those of ${readers}. Open the whole repository on both sides.`,
    ),
    ...naming(
      files.unseen.absent,
      (readers) =>
        `Files that neither folder has, such as the result of a build, are not compared: those of ${readers}.`,
    ),
    ...naming(
      files.unseen.possible,
      (paths) => `A block reads a path that Kerf does not know, which may lead to a file that differs: ${paths}.`,
    ),
    ...naming(files.pairs.unreadable, (paths) => `These files are too large to compare, or cannot be read: ${paths}.`),
    ...naming(
      respelled,
      (blocks) =>
        `A document holds the same data in another text, which a provider may plan as a change: in ${blocks}.`,
    ),
  ];
}
