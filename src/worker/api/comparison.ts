// A root's comparison with the baseline that its request names.

import { join } from 'pathe';
import { findBaselineRoot } from '../compare/baseline-root';
import type { Compared } from '../compare/compare';
import { pathFrom } from '../config/file-names';
import { keyOf } from '../lib/key-of';
import { lastAnswer } from '../lib/last-answer';
import type { Baseline } from '../protocol/compare';
import type { ResolvedRoot } from '../resolve/resolved-root';
import type { RootContext } from './root-context';

const comparisons = lastAnswer<ResolvedRoot, Promise<Compared>>();

/** A folder that the baseline lacks is an empty root. */
function rootBefore({ root, projects }: RootContext, baseline: Baseline): Promise<ResolvedRoot> {
  const project = projects.get(baseline.project);
  const folder = baseline.root ?? findBaselineRoot(project, root.project, root.folder) ?? root.folder;
  const varFiles = root.inputs.varFiles.map((path) => join(folder, pathFrom(root.folder, path)));
  const inputs = { ...root.inputs, varFiles: varFiles.filter((path) => project.has(path)) };
  return projects.resolve({ project: baseline.project, root: folder, inputs });
}

/** Undefined if the request names no baseline. */
export function comparisonOf(context: RootContext): Promise<Compared> | undefined {
  const { baseline } = context.request;
  if (!baseline) return undefined;
  return comparisons(context.root, keyOf(baseline), async () => {
    const [before, { compareRevisions }] = await Promise.all([
      rootBefore(context, baseline),
      import('../compare/compare'),
      // While the baseline's files are on their way.
      context.root.project
        .prepareAll()
        .then(async () => (await import('../compare/files/read-files')).usesIn(context.root)),
    ]);
    await before.project.prepareAll();
    return compareRevisions({ before, after: context.root }, baseline.ignore);
  });
}
