// What Kerf keeps of a plan: addresses, actions and paths, and no value. It is plain JSON.
import { formatKey, isIdentifier } from '../address/address';
import { PLAN_ACTIONS } from '../drawing/signs';
import type { Diagnostic } from '../protocol/diagnostic';
import type { PlanAction, PlanCounts } from '../protocol/plan';

export type Step = string | number;

export interface ChangedPath {
  steps: Step[];
  /** How much of the new value is known only after the apply. */
  unknown?: 'all' | 'part';
  isSensitive?: boolean;
  forces?: boolean;
}

/** An instance of a resource or data source, or an output of the root. */
export interface PlannedInstance {
  /** As the engine writes it. */
  address: string;
  /** Its address without keys, as the graph has it. */
  block: string;
  /** That of each call around it, and then its own. */
  keys: (Step | null)[];
  /** Empty if it only drifted. */
  actions: PlanAction[];
  /** For what is created or read, only the paths that are unknown. */
  paths: ChangedPath[];
  /** The plan's `action_reason`. */
  reason?: string;
  movedFrom?: string;
  createsFirst?: boolean;
  /** It is an earlier object at this address, which a replacement failed to delete. */
  isDeposed?: boolean;
  /** What the refresh found changed. */
  drift?: ChangedPath[] | 'deleted';
}

export interface Plan {
  version: string;
  time: string;
  instances: PlannedInstance[];
  /** By block, how many instances stay as they are. */
  unchanged: [string, number][];
  /** The resources and module calls of the code that was planned, at every depth. Null if the file lacks the code. */
  declared: string[] | null;
  /** Those whose planning is put off to a later round. */
  deferred: string[];
  /** `partial` leaves resources out, as with -target. */
  scope: 'whole' | 'partial' | 'destroy' | 'refresh';
}

/** The content of `RootRequest.plan`. The page holds it, so a new worker needs no file that may have changed since. */
export interface KeptPlan extends Plan {
  warnings: Diagnostic[];
}

export const formatPath = (steps: readonly Step[]): string =>
  steps
    .map((step, at) => {
      const isName = typeof step === 'string' && isIdentifier(step);
      return isName ? (at > 0 ? `.${step}` : step) : formatKey({ kind: 'known', value: step });
    })
    .join('');

/** Whether one path is, or lies in, the other. */
export const overlaps = (one: readonly Step[], other: readonly Step[]): boolean =>
  one.every((step, at) => at >= other.length || step === other[at]);

export const isOutput = ({ block }: PlannedInstance): boolean => block.startsWith('output.');

export function countsOf(instances: readonly PlannedInstance[]): PlanCounts {
  return (Object.keys(PLAN_ACTIONS) as PlanAction[]).flatMap((action): PlanCounts => {
    const count = instances.reduce((sum, { actions }) => sum + Number(actions.includes(action)), 0);
    return count > 0 ? [[action, count]] : [];
  });
}
