// Finds what the rest of a level is built on, and orders it in tiers from the ground up.
import { stronglyConnected } from '../../lib/components';
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import type { Diagram, DiagramNode } from '../diagram';
import { isMiscellany, isOutside, loadOf } from './hubs';
import { distancesFrom } from './reach';
import { type Figure, holds, type Scene, siblingsOf, type Tie } from './scene';

/** A hub that itself rests on more plain boxes than this belongs among them. */
const MOST_UNDER_A_HUB = 2;
/** A box that reads nothing is a foundation if this share of the connected boxes rests on it, however indirectly. */
const LEAST_SHARE_BORNE = 0.4;
const LEAST_BORNE = 2;
const CLEARLY_MORE = 1.5;
const LEAST_BOXES = 5;
const MOST_BEARERS = 4;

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
function bearers(scene: Scene): Figure[] {
  const { top, ties } = scene;
  const readers = groupBy(ties, ({ to }) => to);
  const reading = new Set(ties.filter(({ to }) => !isOutside(scene, to)).map(({ from }) => from));
  const least = Math.max(LEAST_BORNE, new Set([...reading, ...readers.keys()]).size * LEAST_SHARE_BORNE);
  const found = (top.children ?? []).filter((figure) => {
    if (figure.children || reading.has(figure) || isMiscellany(figure)) return false;
    const borne = new Set([figure]);
    for (const each of borne) for (const { from } of readers.get(each) ?? []) borne.add(from);
    return borne.size > least;
  });
  return found.length <= MOST_BEARERS ? found : [];
}

/** The block in a figure that most read. */
function mainBlockOf({ nodes }: Figure, diagram: Diagram): DiagramNode | undefined {
  let main: DiagramNode | undefined;
  for (const node of nodes) {
    const isBlock = diagram.roleOf(node) === 'block' && !diagram.holdsOthers(node);
    if (isBlock && node.readBy.length > (main?.readBy.length ?? 0)) main = node;
  }
  return main;
}

/**
 * Only what is built on `ground` lies higher. Groups may read each other where their blocks do not, so in a ring their
 * main blocks decide: subnets rest on the network, though its endpoints read them. Otherwise what bears more lies lower.
 */
function setTiers(
  foundations: Figure[],
  ground: Figure[],
  reads: Map<Figure, Figure[]>,
  { ties, setting }: Scene,
): void {
  const { diagram } = setting;
  const loads = new Map(foundations.map((figure) => [figure, loadOf(ties.filter(({ to }) => holds(figure, to)))]));
  const mains = new Map(foundations.map((figure) => [figure, mainBlockOf(figure, diagram)]));
  const needed = new Map<DiagramNode, Map<DiagramNode, number>>();
  const needs = (upper: Figure, lower: Figure): boolean => {
    const [own, other] = [mains.get(upper), mains.get(lower)];
    return !!own && !!other && remembered(needed, own, () => distancesFrom(diagram, [own], false)).has(other);
  };
  const inRing = ringsOf(foundations, reads);
  const liesOn = (upper: Figure, lower: Figure): boolean => {
    if (!ground.includes(lower)) return false;
    if (!inRing(upper, lower)) return true;
    const share = (loads.get(lower) ?? 0) / (loads.get(upper) ?? 1);
    if (share > CLEARLY_MORE || share < 1 / CLEARLY_MORE) return share > 1;
    return needs(upper, lower) === needs(lower, upper) ? share > 1 : needs(upper, lower);
  };
  for (const figure of foundations) figure.tier = reads.get(figure)?.some((read) => liesOn(figure, read)) ? 1 : 0;
  // In a tangle each may lie on another.
  const [mostLoaded] = ground.toSorted((one, other) => (loads.get(other) ?? 0) - (loads.get(one) ?? 0));
  if (mostLoaded && ground.every(({ tier }) => tier === 1)) mostLoaded.tier = 0;
}

export function markFoundations(scene: Scene, allHubs: Figure[]): void {
  const { top, figures, setting } = scene;
  if (figures.length < LEAST_BOXES) return;
  const ties = scene.ties.filter(({ kind }) => kind !== setting.diagram.hintKind);
  const reads = readsAmong(ties);
  const intoHubs = groupBy(
    ties.filter(({ to }) => allHubs.includes(to)),
    ({ to }) => to,
  );
  const builds = ({ nodes }: Figure): boolean => !nodes.every((node) => setting.diagram.isUtility?.(node));
  const frames = [top];
  for (const { children = [], parent } of frames) {
    if (children.some(({ item }) => item.basis === 'wave')) continue;
    const hubs = children.filter((child) => standsForHub(child, intoHubs) && builds(child));
    const bearing = parent ? [] : bearers({ ...scene, ties }).filter(builds);
    const found = new Set(bearing);
    const outside = children.filter((child) => isOutside(scene, child) && ties.some(({ to }) => holds(child, to)));
    const inRing = ringsOf(children, reads);
    for (const hub of hubs) {
      const under = new Set([hub]);
      for (const each of under)
        for (const read of reads.get(each) ?? []) if (!inRing(each, read) && !isMiscellany(read)) under.add(read);
      const plain = [...under].filter((each) => !hubs.includes(each) && !outside.includes(each));
      if (plain.length > MOST_UNDER_A_HUB || plain.some((each) => each.children)) continue;
      for (const each of under) found.add(each);
    }
    const ground = [...found].filter(
      (each) => !outside.includes(each) && (hubs.length > 0 ? hubs : bearing).includes(each),
    );
    for (const each of outside) found.add(each);
    if (found.size < children.length) setTiers([...found], ground, reads, { ...scene, ties });
    frames.push(...children.filter((child) => child.children && child.tier === undefined));
  }
}
