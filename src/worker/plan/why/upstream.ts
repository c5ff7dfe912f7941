// Whether the part of a block that an argument reads is one that the plan changes.
import type { GraphNode } from '../../graph/model';
import { remembered } from '../../lib/remembered';
import { type ChangedPath, formatPath, type PlannedInstance, type Step } from '../model';
import type { PlanOverlay } from '../overlay';
import type { Source, Wanted } from './trace';

export interface Upstream {
  node: GraphNode;
  /** The path that is read. Empty for the whole object. */
  attribute: string;
  /** `all` if only unknown values change there. */
  unknown: ChangedPath['unknown'];
  isSure: boolean;
}

type Found = Pick<Upstream, 'unknown' | 'isSure'>;

const mayMeet = (wanted: Wanted, steps: readonly (Step | null)[]): boolean =>
  wanted.every((step, at) => step === null || at >= steps.length || String(step) === String(steps[at]));

function changesAt({ actions: [action], paths, drift, isDeposed }: PlannedInstance, wanted: Wanted): Found[] {
  if (isDeposed) return [];
  const found = [...paths, ...(Array.isArray(drift) ? drift : [])]
    .filter(({ steps }) => mayMeet(wanted, steps))
    .map(({ steps, unknown }) => {
      const isKnownPart = wanted.length > 0 && !wanted.includes(null);
      return { unknown, isSure: isKnownPart && (wanted.length <= steps.length || unknown === 'all') };
    });
  // An object that comes or goes changes every list of its block, though its known values may be what they were.
  const comesOrGoes = action === 'create' || action === 'read' || action === 'delete' || action === 'forget';
  return comesOrGoes && (found.length === 0 || wanted.length === 0)
    ? [...found, { unknown: undefined, isSure: false }]
    : found;
}

type Summed = Found & { isEverywhere: boolean };

function find(instances: readonly PlannedInstance[], { node, steps, keys }: Source): Summed | undefined {
  const byInstance = instances
    .filter((instance) => mayMeet(keys, instance.keys))
    .map((instance) => changesAt(instance, node.opaque ? [] : steps));
  const found = byInstance.flat();
  if (found.length === 0) return undefined;
  const isAllUnknown = found.every(({ unknown }) => unknown === 'all');
  return {
    unknown: isAllUnknown ? 'all' : found.some(({ unknown }) => unknown) ? 'part' : undefined,
    isSure: found.some(({ isSure }) => isSure),
    isEverywhere: byInstance.every(({ length }) => length > 0),
  };
}

/** Many blocks read the same attribute of one that may have thousands of instances. */
const answers = new WeakMap<readonly PlannedInstance[], Map<string, Summed | undefined>>();

export function upstreamOf(overlay: PlanOverlay, source: Source): Upstream | undefined {
  const { node, steps, keys, isExact, picksInstance } = source;
  const instances = overlay.instances.get(node);
  if (!instances) return undefined;
  const known = remembered(answers, instances, () => new Map());
  const found = remembered(known, JSON.stringify([steps, keys]), () => find(instances, source));
  // Only the first step: a deeper one is a key from the source, which may be a secret.
  const attribute = typeof steps[0] === 'string' ? formatPath([steps[0]]) : '';
  const mayPickOther = picksInstance && (overlay.unchanged.has(node) || !found?.isEverywhere);
  return found && { node, attribute, unknown: found.unknown, isSure: found.isSure && isExact && !mayPickOther };
}
