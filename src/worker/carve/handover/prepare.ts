// From a carve to its review and its bundle, or to the reason that there are none.
import type { GraphNode } from '../../graph/model';
import type { Review } from '../../protocol/bundle';
import type { SplitOptions } from '../../protocol/split';
import type { Authority } from '../../syntax/authority';
import { generateSplit } from '../split/generate';
import type { Original } from '../split/workshop';
import { blocker } from '../verdict/finding';
import { bundleFiles, planHandover, SCRIPT_NAME } from './bundle';
import { carveName, unwritableField } from './manifest';
import { reviewOf } from './review/review';

export interface Prepared {
  review(): Review;
  /** Absent unless the review is ready. */
  bundle?(): { name: string; files: Map<string, string>; executable: string };
}

export async function prepareHandover(
  original: Original,
  members: ReadonlySet<GraphNode>,
  options: SplitOptions,
  authority: Authority,
): Promise<Prepared> {
  const result = await generateSplit(original, members, options, authority);
  if (result.kind !== 'split') return { review: () => result };
  const handover = await planHandover(original, result.split);
  const unwritable = unwritableField(handover.rows);
  if (unwritable !== undefined) {
    const detail = `${JSON.stringify(unwritable)} has a tab, a line break or another control character, which the hand-over script cannot carry safely. Rename it.`;
    return { review: () => ({ kind: 'blocked', blockers: [blocker('unreadable-file', 'Unusable name', detail)] }) };
  }
  const facts = await original.facts();
  return {
    review: () => reviewOf(original.graph, facts, handover, result.questions),
    bundle: () => ({ name: carveName(result.split), files: bundleFiles(handover), executable: SCRIPT_NAME }),
  };
}
