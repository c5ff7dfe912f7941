// Finds the few boxes that very many read. Where their edges are not drawn, each gets a sign that its readers carry.
import { groupBy } from '../../lib/group-by';
import type { Hub } from '../../protocol/picture';
import { type Figure, holds, type Scene, type Tie } from './scene';

const LEAST_READERS = 5;
/** More signs than this cannot be told apart at a glance. */
const MOST_HUBS = 4;
const FEW_SIGNS = 2;
const LEAST_SHARE_OF_LEVEL = 0.2;

/** What did not fit any other group. Many read it only because it is many things. */
export const isMiscellany = ({ item }: Figure): boolean => item.basis === 'other' || item.basis === 'range';

export const isOutside = ({ setting }: Scene, { nodes }: Figure): boolean =>
  nodes.length > 0 && nodes.every((node) => setting.diagram.roleOf(node) === 'outside');

const weightOf = (ties: Tie[]): number => ties.reduce((sum, { weight }) => sum + weight, 0);

/** How much rests on a box. The number of its readers counts most, and that of their references breaks a near tie. */
export const loadOf = (into: Tie[]): number => into.length ** 2 * Math.sqrt(weightOf(into));

/** Outputs and hints rest on nothing. */
const bearingTies = ({ ties, setting }: Scene): Tie[] =>
  ties.filter(({ kind }) => kind !== 'output' && kind !== setting.diagram.hintKind);

/** Whether every other connected box of its level reads it, but for those that it reads itself. */
function isReadByAll(scene: Scene, hub: Figure, ties: Tie[]): boolean {
  const excused = new Set([
    hub,
    ...ties.flatMap(({ from, to }) => (to === hub ? from : from === hub && to.tier !== undefined ? to : [])),
  ]);
  const isExcused = (end: Figure): boolean =>
    excused.has(end) || end === hub.parent || !holds(hub.parent ?? scene.top, end) || isOutside(scene, end);
  return ties.every(({ from, to }) => isExcused(from) && isExcused(to));
}

/** The most loaded first. */
export function findHubs(scene: Scene): Figure[] {
  const { subjects } = scene.setting;
  const ties = bearingTies(scene);
  const leaving = groupBy(
    ties.filter(({ to }) => !isMiscellany(to) && !isOutside(scene, to)),
    ({ from }) => from,
  );
  const mayBeHub = ([figure, into]: [Figure, Tie[]]): boolean => {
    const { children, item, parent } = figure;
    if (children || isMiscellany(figure) || (item.node && subjects?.has(item.node))) return false;
    return into.length >= Math.max(LEAST_READERS, (parent?.children?.length ?? 0) * LEAST_SHARE_OF_LEVEL);
  };
  const candidates = [...groupBy(ties, ({ to }) => to)].filter(mayBeHub);
  const hubs: Figure[] = [];
  const outside: Figure[] = [];
  for (const [figure, into] of candidates.sort(([, one], [, other]) => loadOf(other) - loadOf(one))) {
    if (hubs.length === MOST_HUBS) break;
    // One that reads about as much as it is read is part of a tangle, and nothing rests on it.
    const out = leaving.get(figure) ?? [];
    const beside = out.filter(({ to }) => !hubs.includes(to));
    const isTangled = weightOf(into) < Math.max(1.5 * weightOf(beside), 0.8 * weightOf(out));
    if (isTangled && into.length < 4 * out.length) continue;
    if (!isOutside(scene, figure)) hubs.push(figure);
    else if (isReadByAll(scene, figure, ties)) outside.push(figure);
  }
  return [...hubs, ...outside];
}

/** For each label its first letter. Those that start alike add the first later letter that tells them apart. */
function signsFor(labels: string[]): string[] {
  const spellings = labels.map((label) => label.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? ['#']);
  const signs: string[] = [];
  for (const own of spellings) {
    const [first = '', ...later] = own;
    const alike = spellings.filter((other) => other !== own && other[0] === first);
    const telling = later.filter((letter, at) => alike.some((other) => other[at + 1] !== letter));
    const endings = alike.length === 0 ? [''] : [...telling, ...later];
    const free = endings.map((ending) => first.toUpperCase() + ending).find((sign) => !signs.includes(sign));
    signs.push(free ?? `${first.toUpperCase()}${signs.length + 1}`);
  }
  return signs;
}

/** A hub whose edges are all drawn needs no sign. Of more than a few, one that all read has it only for readers elsewhere. */
export function signHubs(scene: Scene, found: Figure[]): void {
  const ties = bearingTies(scene);
  const readers = groupBy(ties, ({ to }) => to);
  const hubs = found.filter((hub) => readers.get(hub)?.some(({ quiet }) => quiet));
  const described = hubs.map(({ item, nodes }) => scene.setting.tree.describe(item, nodes));
  const signs = signsFor(described.map(({ label }) => label));
  hubs.forEach((figure, at) => {
    const into = readers.get(figure) ?? [];
    const isSaidOnce =
      figure.tier !== undefined &&
      (hubs.length > FEW_SIGNS || isOutside(scene, figure)) &&
      isReadByAll(scene, figure, ties);
    const { label = '', purpose } = described[at] ?? {};
    const hub: Hub = { label, category: purpose?.category, readers: into.length, isReadByAll: isSaidOnce };
    const signed = { ...hub, sign: signs[at] };
    figure.hub = hub;
    for (const { from, quiet } of into) {
      if (!quiet && from.tier !== undefined) continue;
      const carriesSign = !isSaidOnce || !holds(figure.parent ?? scene.top, from);
      from.restsOn = [...(from.restsOn ?? []), carriesSign ? signed : hub];
      if (carriesSign) figure.hub = signed;
    }
  });
}
