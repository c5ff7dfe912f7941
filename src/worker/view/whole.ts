// The whole diagram, for export: with every group open, or down to a level of groups if that would be too much.

import { NO_FILTERS } from '../lib/view-options';
import type { ViewRequest } from '../protocol/view';
import type { Item } from './diagram';
import { layOut, pictureOf } from './picture';
import { quietenTies } from './scene/quiet';
import {
  buildScene,
  countTies,
  type DiagramSource,
  type Figure,
  isShown,
  type Scene,
  type SceneBasis,
  siblingsOf,
  type Tie,
} from './scene/scene';
import { settingOf, type View } from './view';

/** A picture of more boxes than this is too large to find anything in. */
const MOST_BOXES = 1000;
/** Past this many boxes, edges that cross frames would be a solid mass of lanes. */
const MOST_BOXES_FULLY_ROUTED = 600;
const MOST_EDGES_FOR_A_BOX = 2;
const PAGE = { width: 1800, height: 1200 };

const wholeSetting = (source: DiagramSource, { grouping, referrers }: ViewRequest): SceneBasis =>
  settingOf(source, { ...NO_FILTERS, grouping, referrers, lens: { kind: 'all' }, stage: PAGE });

export const wholeScene = (source: DiagramSource, request: ViewRequest): Scene =>
  buildScene(wholeSetting(source, request), () => true);

export const countWholeTies = (source: DiagramSource, request: ViewRequest): number =>
  countTies(wholeSetting(source, request), () => true);

/** From the top down, as many as stay within the bound. */
function levelsToDraw(setting: SceneBasis): Item[][] {
  const { tree } = setting;
  const under = (items: Item[]): Item[] =>
    items
      .flatMap((item) => tree.childrenOf(item))
      .filter((item) => tree.nodesIn(item).some((node) => isShown(setting, node)));
  const levels = [under([tree.top])];
  let boxes = 0;
  for (const level of levels) {
    boxes += level.length;
    const next = under(level);
    if (next.length > 0 && boxes + next.length <= MOST_BOXES) levels.push(next);
  }
  return levels;
}

/** From the most detailed within the bound to the one with every group closed. */
export function* boundedScenes(source: DiagramSource, request: ViewRequest): Generator<Scene> {
  const setting = wholeSetting(source, request);
  const levels = levelsToDraw(setting);
  for (let depth = levels.length - 1; depth >= 0; depth--) {
    const open = new Set(levels.slice(0, depth).flat());
    yield buildScene(setting, (item) => open.has(item));
  }
}

export const countClosed = ({ figures }: Scene): number =>
  figures.filter(({ children, nodes, item }) => !children && nodes.some((node) => node !== item.node)).length;

function betweenSiblings(ties: Tie[]): Tie[] {
  const lifted = new Map<Figure, Map<Figure, Tie>>();
  for (const tie of ties) {
    const [from, to] = siblingsOf(tie);
    const ends = lifted.get(from) ?? new Map<Figure, Tie>();
    const known = ends.get(to);
    if (known) {
      known.weight += tie.weight;
      known.before ||= tie.before;
      known.now ||= tie.now;
    } else lifted.set(from, ends.set(to, { ...tie, from, to }));
  }
  return [...lifted.values()].flatMap((ends) => [...ends.values()]);
}

export function drawWhole(source: DiagramSource, request: ViewRequest): View {
  const scene = boundedScenes(source, request).next().value as Scene;
  const isLarge = scene.figures.length > MOST_BOXES_FULLY_ROUTED;
  if (isLarge) Object.assign(scene, { ties: betweenSiblings(scene.ties), isLifted: true });
  // Nobody can point at a box of a file, so edges are hidden only where they would bury it.
  quietenTies(scene, scene.ties.length <= MOST_EDGES_FOR_A_BOX * scene.figures.length);
  const notes = isLarge ? ['An edge between two groups stands for all edges between their contents.'] : [];
  return { scene, picture: pictureOf(layOut(scene, false), notes) };
}
