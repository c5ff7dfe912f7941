// What a reader must know before trusting a plan's picture.
import type { Graph } from '../graph/model';
import { counted } from '../lib/wording';
import type { Diagnostic } from '../protocol/diagnostic';
import { describeMismatch, mismatchOf, named } from './mismatch';
import type { KeptPlan, Plan } from './model';

const SCOPES: Record<Plan['scope'], Diagnostic | undefined> = {
  whole: undefined,
  partial: {
    severity: 'warning',
    summary: 'Incomplete plan',
    detail: 'It leaves resources out, as -target does. A block with no mark may still change.',
  },
  destroy: { severity: 'warning', summary: 'Destroy plan', detail: 'It deletes all that the root manages.' },
  refresh: {
    severity: 'note',
    summary: 'No resource was planned',
    detail: 'With -refresh-only, a plan only records what changed outside. A normal plan may change more.',
  },
};

/** The source may have been read again since the plan was opened, so its blocks are compared each time. */
export function warningsOf(graph: Graph, plan: KeptPlan): Diagnostic[] {
  const { scope, deferred, warnings } = plan;
  const mismatch = describeMismatch(mismatchOf(graph, plan));
  const found: (Diagnostic | undefined | false)[] = [
    mismatch !== '' && {
      severity: 'warning',
      summary: 'The plan is of other code',
      detail: `${mismatch} It may be stale. Plan again to see what the source would do now.`,
    },
    ...warnings,
    deferred.length === 0
      ? SCOPES[scope]
      : {
          severity: 'warning',
          summary: 'Incomplete plan',
          detail: `It defers ${counted(deferred.length, 'change')} to a later plan: ${named(deferred)}.`,
        },
  ];
  return found.filter((each): each is Diagnostic => Boolean(each));
}
