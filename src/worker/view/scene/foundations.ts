// Finds what the rest of a level is built on, and orders it in tiers from the ground up.
import { stronglyConnected } from '../../lib/components';
import { groupBy } from '../../lib/group-by';
import { isMiscellany } from './hubs';
import { type Figure, holds, type Scene, siblingsOf, type Tie } from './scene';

const TIERS = 3;
/** A hub that itself rests on more plain boxes than this belongs among them. */
const MOST_UNDER_A_HUB = 2;
/** A box that reads nothing is a foundation if this share of the connected boxes rests on it, however indirectly. */
const LEAST_SHARE_BORNE = 0.4;
const LEAST_BORNE = 3;
const LEAST_BOXES = 5;
const MOST_WITHOUT_SIGN = 4;

/** What each sibling reads, with everything in an open one counted as its own. */
function readsAmong(ties: Tie[]): Map<Figure, Figure[]> {
  const pairs = groupBy(ties.map(siblingsOf), ([reader]) => reader);
  return new Map([...pairs].map(([reader, own]) => [reader, [...new Set(own.map(([, read]) => read))]]));
}

/** Whether two figures read each other, however indirectly. */
function ringsOf(figures: Figure[], reads: Map<Figure, Figure[]>): (one: Figure, other: Figure) => boolean {
  const indexOf = new Map(figures.map((figure, at) => [figure, at]));
  const next = figures.map((figure) => reads.get(figure)?.flatMap((read) => indexOf.get(read) ?? []) ?? []);
  const ring = stronglyConnected(figures.length, (vertex, index) => next[vertex]?.[index]);
  return (one, other) => ring[indexOf.get(one) ?? 0] === ring[indexOf.get(other) ?? 0];
}

/** A hub, or an open group whose hub is mostly read from outside it. */
function standsForHub(figure: Figure, intoHubs: Map<Figure, Tie[]>): boolean {
  return [...intoHubs].some(
    ([hub, into]) => holds(figure, hub) && into.filter(({ from }) => holds(figure, from)).length * 2 < into.length,
  );
}

/** Those of the top level that read nothing, and bear much. */
function bearers({ top, ties }: Scene): Figure[] {
  const readers = groupBy(ties, ({ to }) => to);
  const reading = new Set(ties.map(({ from }) => from));
  const least = Math.max(LEAST_BORNE, new Set([...reading, ...readers.keys()]).size * LEAST_SHARE_BORNE);
  const found = (top.children ?? []).filter((figure) => {
    if (figure.children || reading.has(figure) || isMiscellany(figure)) return false;
    const borne = new Set([figure]);
    for (const each of borne) for (const { from } of readers.get(each) ?? []) borne.add(from);
    return borne.size > least;
  });
  return found.filter(({ hub }) => !hub).length <= MOST_WITHOUT_SIGN ? found : [];
}

/** In a ring, what more boxes read lies lower. */
function setTiers(foundations: Figure[], reads: Map<Figure, Figure[]>, ties: Tie[]): void {
  const readersOf = (figure: Figure): number => ties.filter(({ to }) => holds(figure, to)).length;
  const mostReadFirst = foundations
    .map((figure) => ({ figure, readers: readersOf(figure) }))
    .sort((one, other) => other.readers - one.readers)
    .map(({ figure }) => figure);
  const inRing = ringsOf(foundations, reads);
  const liesOn = (upper: Figure, lower: Figure): boolean =>
    foundations.includes(lower) &&
    (!inRing(upper, lower) || mostReadFirst.indexOf(lower) < mostReadFirst.indexOf(upper));
  const tierOf = (figure: Figure): number => {
    const under = reads.get(figure)?.filter((read) => liesOn(figure, read)) ?? [];
    figure.tier ??= Math.min(TIERS - 1, Math.max(-1, ...under.map(tierOf)) + 1);
    return figure.tier;
  };
  foundations.forEach(tierOf);
}

export function markFoundations(scene: Scene): void {
  const { top, figures, setting } = scene;
  if (figures.length < LEAST_BOXES) return;
  const ties = scene.ties.filter(({ kind }) => kind !== setting.diagram.hintKind);
  const reads = readsAmong(ties);
  const intoHubs = groupBy(
    ties.filter(({ to }) => to.hub),
    ({ to }) => to,
  );
  const frames = [top];
  for (const { children = [], parent } of frames) {
    if (children.some(({ item }) => item.basis === 'wave')) continue;
    const hubs = children.filter((child) => standsForHub(child, intoHubs));
    const found = new Set(parent ? [] : bearers({ ...scene, ties }));
    const inRing = ringsOf(children, reads);
    for (const hub of hubs) {
      const under = new Set([hub]);
      for (const each of under)
        for (const read of reads.get(each) ?? []) if (!inRing(each, read) && !isMiscellany(read)) under.add(read);
      const plain = [...under].filter((each) => !hubs.includes(each));
      if (plain.length > MOST_UNDER_A_HUB || plain.some((each) => each.children)) continue;
      for (const each of under) found.add(each);
    }
    if (found.size < children.length) setTiers([...found], reads, ties);
    frames.push(...children.filter((child) => child.children && child.tier === undefined));
  }
}
