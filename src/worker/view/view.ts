// Answers a request for a view: decides which groups are open and which way the picture runs.
import { counted } from '../lib/wording';
import type { Picture } from '../protocol/picture';
import type { Grouping, ViewRequest } from '../protocol/view';
import type { Item } from './diagram';
import { asStairs } from './layout/stairs';
import { type Layout, layersOf, layOut, pictureOf } from './picture';
import { applyFilters } from './scene/filter';
import { extract } from './scene/lenses';
import { quietenTies } from './scene/quiet';
import {
  buildScene,
  type DiagramSource,
  type Figure,
  holds,
  isShown,
  type Scene,
  type SceneBasis,
} from './scene/scene';

/** The canvas stays smooth up to about this many boxes. */
const MOST_BOXES = 400;
/** A first picture with fewer boxes than this says too little, so its groups are opened if they fit. */
const ENOUGH_BOXES = 12;
/** With fewer than this, a group that holds nearly all of the view is opened whether it fits or not. */
const TOO_FEW_BOXES = 6;
const NEARLY_ALL = 0.8;
/** A closed box says what it holds, so one with less than this share of a whole root stays closed. */
const LEAST_SHARE_OPENED = 0.2;
const COMPARED_GROUPS: readonly Grouping[] = ['service', 'provider', 'part'];
const MOST_NODES_DRAWN_WHOLE = 60;
const MOST_CROSSING_A_FRAME = 7;
/** Routing more would take most of the time that the matrix needs. */
const MOST_TIES_BEHIND_MATRIX = 500;
const MOST_TRIES = 8;
const LINKS_TO_TRY = 30_000;

export interface View {
  scene: Scene;
  picture: Picture;
}

export function settingOf(source: DiagramSource, request: ViewRequest): SceneBasis {
  const { diagram, changes } = source;
  return {
    ...source,
    ...extract(diagram, changes, request.lens, request.grouping),
    ...applyFilters(diagram, request),
    request,
  };
}

const sceneWith = (setting: SceneBasis, open: ReadonlySet<string>): Scene =>
  buildScene(setting, ({ id }) => open.has(id));

function thinAndLayOut(scene: Scene, isSideways: boolean): Layout {
  quietenTies(scene);
  return layOut(scene, isSideways);
}

/** The groups that must be open for the subjects of a view to be seen. */
const aroundSubjects = ({ tree, subjects = new Set() }: SceneBasis): string[] =>
  [...subjects].flatMap((node) => tree.pathTo(node.address).slice(0, -1)).map(({ id }) => id);

/** A few columns read best from left to right. What the user has opened plays no part, so it never turns the picture. */
function runsSideways(setting: SceneBasis): boolean {
  const { kind } = setting.request.lens;
  if (setting.showsOnlyBoundary) return true;
  if (kind !== 'carve' && kind !== 'focus') return false;
  const sideways = thinAndLayOut(sceneWith(setting, new Set(aroundSubjects(setting))), true);
  return sideways.overflow <= 1 && sideways.nest.strips.length === 0;
}

/** How many drawn edges cross the border of a frame. */
const crossingsOf = ({ scene }: Layout, id: string): number => {
  const frame = scene.figures.find(({ item }) => item.id === id);
  return scene.ties.filter(({ quiet, from, to }) => frame && !quiet && holds(frame, from) !== holds(frame, to)).length;
};

/** A group, and while it holds nothing but one other, that one too. */
function chainFrom({ item }: Figure, setting: SceneBasis): string[] {
  const chain = [item];
  for (const last of chain) {
    const shown = setting.tree
      .childrenOf(last)
      .filter(({ node, members }) => (node ? [node] : members).some((each) => isShown(setting, each)));
    if (shown.length === 1 && shown[0]?.members.length) chain.push(shown[0]);
  }
  return chain.map(({ id }) => id);
}

function openWhatFits(setting: SceneBasis, isSideways: boolean): Layout {
  const { diagram, changes, request } = setting;
  const links = diagram.nodes.reduce((sum, { reads }) => sum + reads.length, 0);
  const waves = setting.tree.childrenOf(setting.tree.top).filter(({ basis }) => basis === 'wave');
  let open = [...waves.map(({ id }) => id), ...aroundSubjects(setting)];
  let best = thinAndLayOut(sceneWith(setting, new Set(open)), isSideways);
  const total = best.scene.top.children?.reduce((sum, { nodes }) => sum + nodes.length, 0) ?? 0;
  if (total <= MOST_NODES_DRAWN_WHOLE) {
    const whole = thinAndLayOut(
      buildScene(setting, () => true),
      isSideways,
    );
    if (whole.overflow <= 1 || setting.isPath) return whole;
  }
  const changesIn = ({ item, nodes }: Figure): number =>
    changes ? nodes.filter((node) => node !== item.node && changes.nodes.has(node)).length : 0;
  const hasChanges = best.scene.figures.some((figure) => changesIn(figure) > 0);
  const isWholeRoot = request.lens.kind === 'all' && !diagram.isAboutOrder;
  const weightOfAll = best.scene.top.children?.reduce((sum, { nodes }) => sum + diagram.weigh(nodes), 0) ?? 0;
  const least = isWholeRoot && !hasChanges ? LEAST_SHARE_OPENED * weightOfAll : 0;
  const tried = new Set<Item>();
  while (tried.size < MOST_TRIES) {
    const closed = [...best.boxes]
      .filter(([, { shape }]) => shape === 'card')
      .map(([figure, { expandable }]) => {
        const weight = diagram.weigh(figure.nodes);
        return { figure, expandable, weight, interest: hasChanges ? changesIn(figure) : weight };
      });
    // Groups that were asked for are what is to be seen.
    if (isWholeRoot && !hasChanges && closed.length > 1 && COMPARED_GROUPS.includes(request.grouping)) break;
    const isMostClosed = closed.some(({ weight }) => weight * 2 > weightOfAll);
    if (closed.length >= ENOUGH_BOXES && isWholeRoot && !isMostClosed) break;
    // Each try resolves the whole diagram again, so a large one gets only those that it needs.
    if (closed.length >= TOO_FEW_BOXES && (tried.size + 1) * links > LINKS_TO_TRY) break;
    const [candidate] = closed
      .filter(({ expandable, figure, weight }) => expandable && weight > least && !tried.has(figure.item))
      .sort((one, other) => other.interest - one.interest);
    // A small group must not stand open beside a far larger one that did not fit.
    if (!candidate || closed.some(({ interest }) => interest > candidate.interest * 4)) break;
    const { figure } = candidate;
    tried.add(figure.item);
    const wider = [...open, ...chainFrom(figure, setting)];
    const next = thinAndLayOut(sceneWith(setting, new Set(wider)), isSideways);
    const share = candidate.weight / closed.reduce((sum, { weight }) => sum + weight, 0);
    const isMost = share > 0.5;
    const isNeeded = closed.length < TOO_FEW_BOXES && (isWholeRoot ? share > NEARLY_ALL : isMost);
    const isTidy = request.lens.kind !== 'all' || crossingsOf(next, figure.item.id) <= MOST_CROSSING_A_FRAME;
    if (isNeeded || (isMost ? next.fitsTightly() : next.overflow <= 1 && isTidy)) [open, best] = [wider, next];
  }
  return best;
}

/** Closes the groups that were opened first, as far as is needed to stay within bounds. */
function openAsAsked(setting: SceneBasis, asked: readonly string[], notes: string[]): Scene {
  const latest = setting.tree.pathTo(asked.at(-1) ?? '').map(({ id }) => id);
  let kept = asked;
  for (;;) {
    const scene = sceneWith(setting, new Set(kept === asked ? asked : [...kept, ...latest]));
    if (scene.figures.length <= MOST_BOXES || kept.length === 0) {
      if (kept !== asked)
        notes.push(`Earlier groups were closed, to stay under ${counted(MOST_BOXES, 'box', 'boxes')}.`);
      return scene;
    }
    kept = kept.slice(Math.ceil(kept.length / 4));
  }
}

export function drawView(source: DiagramSource, request: ViewRequest): View {
  const setting = settingOf(source, request);
  const isSideways = runsSideways(setting);
  const notes: string[] = [];
  const { open } = request;
  const scene = open && openAsAsked(setting, open, notes);
  if (scene && request.isBehindMatrix && scene.ties.length > MOST_TIES_BEHIND_MATRIX) {
    const boxes = pictureOf(layOut({ ...scene, ties: [] }, isSideways), notes);
    return { scene, picture: { ...boxes, layers: layersOf(scene) } };
  }
  const layout = scene ? thinAndLayOut(scene, isSideways) : openWhatFits(setting, isSideways);
  const picture = pictureOf(layout, notes);
  return { scene: layout.scene, picture: source.stairs ? asStairs(picture, source.stairs, request.stage) : picture };
}
