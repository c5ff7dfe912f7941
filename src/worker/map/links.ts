// Merges the outcomes of all instances of a read into its links.
import { groupBy } from '../lib/group-by';
import { byText } from '../lib/text-order';
import type { Place } from '../protocol/diagnostic';
import type { MapLink, MapRoot, UnresolvedRead } from '../protocol/map';
import type { ReadUse } from './reads/output-uses';
import type { Outcome } from './reads/resolve';

const byPlace = (first: Place, second: Place): number => byText(first.file, second.file) || first.start - second.start;

const placesOf = (uses: readonly ReadUse[] = []): Place[] =>
  [...new Map(uses.map(({ place }) => [`${place.start} ${place.file}`, place])).values()].sort(byPlace);

function usesOf(outcomes: readonly Outcome[]): Pick<UnresolvedRead, 'wholeUses' | 'outputs'> {
  const byName = groupBy(
    outcomes.flatMap(({ uses }) => uses),
    ({ name }) => name,
  );
  const names = [...byName.keys()].filter((name) => name !== undefined).sort();
  return {
    wholeUses: placesOf(byName.get(undefined)),
    outputs: names.map((name) => ({ name, places: placesOf(byName.get(name)) })),
  };
}

export const mayHaveOutput = ({ outputs, problem, isOpaque }: MapRoot, name: string): boolean =>
  isOpaque || problem !== undefined || outputs.some((output) => output.name === name);

function linkOf(outcomes: Outcome[], root: MapRoot): MapLink {
  const [{ read, target, doubt }] = outcomes as [Outcome];
  const sure = outcomes.filter((each) => !each.doubt);
  const needed = new Set(
    sure.flatMap(({ uses }) => uses.filter(({ isOptional }) => !isOptional).map(({ name }) => name)),
  );
  const { wholeUses, outputs: used } = usesOf(outcomes);
  const outputs = used.map(({ name, places }) => {
    const declared = root.outputs.find((output) => output.name === name)?.place;
    return { name, places, declared, isMissing: needed.has(name) && !mayHaveOutput(root, name) };
  });
  const certain = sure.length > 0;
  const rivals = outcomes.flatMap(({ candidates = [], targets }) =>
    candidates.filter((each) => !targets.includes(each)),
  );
  return {
    ...read,
    to: root.folder,
    certain,
    doubt: certain ? undefined : doubt,
    rivals: [...new Set(rivals)].sort(),
    outputs,
    wholeUses,
    target,
  };
}

export function linksOf(outcomes: readonly Outcome[], roots: readonly MapRoot[]): MapLink[] {
  const byTarget = groupBy(
    outcomes.flatMap((outcome) => outcome.targets.map((to) => ({ outcome, to }))),
    ({ to }) => to,
  );
  const links = roots.flatMap((root) => {
    const reading = byTarget.get(root.folder)?.map(({ outcome }) => outcome) ?? [];
    return [...groupBy(reading, ({ read }) => `${read.from}\n${read.address}`).values()].map((group) =>
      linkOf(group, root),
    );
  });
  return links.sort(
    (one, other) => byText(one.from, other.from) || byText(one.to, other.to) || byPlace(one.place, other.place),
  );
}

export function unresolvedOf(outcomes: readonly Outcome[]): UnresolvedRead[] {
  const lost = outcomes.filter(({ targets }) => targets.length === 0);
  const reads = [...groupBy(lost, ({ read }) => read)].map(([read, group]): UnresolvedRead => {
    const [first, ...more] = new Set(group.map(({ doubt }) => doubt));
    return {
      ...read,
      ...usesOf(group),
      reason: `${first}${more.length > 0 ? ' It leads nowhere with other values too.' : ''}`,
      candidates: [...new Set(group.flatMap(({ candidates = [] }) => candidates))].sort(),
      mayMeanAny: group.some(({ mayMeanAny }) => mayMeanAny),
      isBroken: group.some(({ isBroken }) => isBroken),
    };
  });
  return reads.sort((one, other) => byText(one.from, other.from) || byPlace(one.place, other.place));
}
