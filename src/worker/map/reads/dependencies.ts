// A Terragrunt unit's dependencies, which name the other root by its folder.
import type { UnitDependency } from '../../terragrunt/dependencies';
import type { ReadUse } from './output-uses';
import type { Outcome } from './resolve';

const MAY_NOT_APPLY = 'It may be disabled, or stands in a file that the unit only reads.';

export function dependencyOutcome(
  from: string,
  dependency: UnitDependency,
  isRoot: (folder: string) => boolean,
): Outcome {
  const { address, place, folder, why, outputs, readsAll, isCertain } = dependency;
  const uses: ReadUse[] = outputs.map((output) => ({
    name: output.name,
    place: output.place,
    keys: {},
    isOptional: output.isGuarded,
  }));
  if (readsAll) uses.push({ name: undefined, place, keys: {}, isOptional: true });
  const outcome = {
    read: { from, kind: 'terragrunt' as const, address, place },
    environment: undefined,
    uses,
  };
  if (folder === from) return { ...outcome, targets: [], doubt: 'The unit depends on itself.' };
  if (folder === undefined || !isRoot(folder))
    return {
      ...outcome,
      targets: [],
      mayMeanAny: dependency.isPathUnknown,
      isBroken: isCertain && dependency.isGone,
      doubt: why ?? `${folder} is not a Terragrunt unit.`,
    };
  return { ...outcome, targets: [folder], doubt: isCertain ? undefined : MAY_NOT_APPLY };
}
