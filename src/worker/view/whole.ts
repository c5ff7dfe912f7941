// The whole root with every group open, for export.
import type { ViewRequest } from '../protocol/view';
import { NO_FILTERS } from '../protocol/view';
import { layOut, pictureOf } from './picture';
import { quietenTies, siblingsOf } from './scene/quiet';
import { buildScene, type Figure, type Scene, type Tie } from './scene/scene';
import { type Source, settingOf, type View } from './view';

/** Past this many boxes, edges that cross frames would be a solid mass of lanes. */
const MOST_BOXES_FULLY_ROUTED = 600;
const MOST_EDGES_FOR_A_BOX = 2;
const PAGE = { width: 1800, height: 1200 };

export function wholeScene(source: Source, { grouping, referrers }: ViewRequest): Scene {
  const request: ViewRequest = { ...NO_FILTERS, grouping, referrers, lens: { kind: 'all' }, stage: PAGE };
  return buildScene(settingOf(source, request), () => true);
}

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

export function drawWhole(source: Source, request: ViewRequest): View {
  const scene = wholeScene(source, request);
  const isLarge = scene.figures.length > MOST_BOXES_FULLY_ROUTED;
  if (isLarge) Object.assign(scene, { ties: betweenSiblings(scene.ties), isLifted: true });
  // Nobody can point at a box of a file, so edges are hidden only where they would bury it.
  if (scene.ties.length > MOST_EDGES_FOR_A_BOX * scene.figures.length) quietenTies(scene);
  const notes = isLarge ? ['An edge between two groups stands for all edges between their contents.'] : [];
  return { scene, picture: pictureOf(layOut(scene, false), notes) };
}
