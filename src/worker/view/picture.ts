// Turns a scene into a picture: plain data with positions.

import { footWidth } from '../drawing/hubs';
import { PICTURE_MARGIN, READABLE_ZOOM, sizeOfBox } from '../drawing/metrics';
import { counted } from '../lib/wording';
import type { Box, Layer, Picture, Point, Rect, Size } from '../protocol/picture';
import { changesLayer } from './layers/changes';
import { cyclesLayer } from './layers/cycles';
import { arrowsOf, routerFor } from './layout/arrows';
import { withLabel } from './layout/labels';
import { overflow } from './layout/level';
import { type Nest, swapSize } from './layout/nest';
import { type Fitted, nestToFit } from './layout/squeeze';
import type { Figure, Scene } from './scene/scene';

/** Edges beyond this many that would show only on hover are counted, but get no route. */
const MOST_QUIET_ARROWS = 5000;

/** The three columns of a large carve view share the stage, less their frames and the gaps between them. */
const AROUND_COLUMNS = 260;
const LEAST_COLUMN = 190;

export type Unplaced = Omit<Box, keyof Rect>;

export function describeFigure(figure: Figure, scene: Scene): Unplaced {
  const { item, nodes, children, parent, hub, restsOn = [], impliedTies = 0, hiddenTies } = figure;
  const { diagram, tree, members, subjects } = scene.setting;
  const isCard = !item.node || ['block', 'outside'].includes(diagram.roleOf(item.node));
  return {
    ...tree.describe(item, nodes),
    shape: children ? 'frame' : isCard ? 'card' : 'chip',
    parent: parent?.parent && parent.item.id,
    hub,
    restsOn,
    impliedEdges: impliedTies,
    hiddenEdges: hiddenTies,
    subject:
      item.basis === 'side' ? !!nodes[0] && !!members?.has(nodes[0].top) : !!item.node && !!subjects?.has(item.node),
    opaqueReason: item.node?.opaque,
  };
}

export interface Layout extends Fitted {
  scene: Scene;
  boxes: Map<Figure, Unplaced>;
  isSideways: boolean;
  /** How many times too large it is to be read without panning. */
  overflow: number;
  fitsTightly(): boolean;
}

/** A narrow column of the carve view leaves what it does not need to the others. */
function widestColumn({ top }: Scene, boxes: Layout['boxes'], room: number): number {
  const widthOf = ({ children = [] }: Figure): number =>
    children.flatMap((child) => boxes.get(child) ?? []).reduce((most, box) => Math.max(most, sizeOfBox(box).width), 0);
  const widths = (top.children ?? []).map(widthOf).sort((one, other) => one - other);
  let left = room - AROUND_COLUMNS;
  for (const [at, width] of widths.entries()) {
    const share = left / (widths.length - at);
    if (width > share) return Math.max(LEAST_COLUMN, share);
    left -= width;
  }
  return Infinity;
}

export function layOut(scene: Scene, isSideways: boolean): Layout {
  const boxes = new Map(scene.figures.map((figure) => [figure, describeFigure(figure, scene)]));
  const { stage } = scene.setting.request;
  const room = {
    width: stage.width / READABLE_ZOOM - 2 * PICTURE_MARGIN,
    height: stage.height / READABLE_ZOOM - 2 * PICTURE_MARGIN,
  };
  const column = scene.setting.showsOnlyBoundary ? widestColumn(scene, boxes, room.width) : Infinity;
  const sizeOf = (figure: Figure): Size & { foot: number } => {
    const box = boxes.get(figure) ?? describeFigure(figure, scene);
    const { width, height } = sizeOfBox(box);
    return {
      width: box.shape === 'card' && figure.depth === 2 ? Math.min(width, Math.floor(column)) : width,
      height,
      foot: footWidth(box),
    };
  };
  const fitted = nestToFit(scene, sizeOf, room, isSideways);
  const excess = (size: Size): number => overflow(size, isSideways ? swapSize(room) : room);
  const fitsTightly = (): boolean => excess(fitted.tightest()) <= 1;
  return { scene, boxes, ...fitted, isSideways, overflow: excess(fitted.nest), fitsTightly };
}

/** The layers that a picture comes with. */
export function layersOf(scene: Scene): Layer[] {
  const { changes, layers } = scene.setting;
  return [...(layers?.(scene) ?? []), cyclesLayer(scene), ...(changes ? [changesLayer(scene, changes)] : [])];
}

function noteOf({ kind, frame }: Nest['strips'][number]): string {
  const labels = frame.children?.flatMap(({ hub }) => (hub?.isReadByAll ? hub.label : [])) ?? [];
  if (kind !== 'foundations' || labels.length === 0) return '';
  return `Every connected box${frame.parent ? ' in this group' : ''} reads ${new Intl.ListFormat('en-GB').format(labels)}`;
}

export function pictureOf({ scene, boxes, tightest, isSideways }: Layout, notes: string[]): Picture {
  const nested = tightest();
  const point = ({ x, y }: Point): Point =>
    isSideways ? { x: y + PICTURE_MARGIN, y: x + PICTURE_MARGIN } : { x: x + PICTURE_MARGIN, y: y + PICTURE_MARGIN };
  const size = ({ width, height }: Size): Size => (isSideways ? swapSize({ width, height }) : { width, height });
  const rect = (placed: Rect): Rect => ({ ...point(placed), ...size(placed) });

  const quiet = scene.ties.filter((tie) => tie.quiet).sort((one, other) => other.weight - one.weight);
  const left = quiet.splice(MOST_QUIET_ARROWS).length;
  const arrows = arrowsOf(nested, quiet, point);
  scene.routeTogether = routerFor(nested, point);
  const { setting } = scene;
  const tooMany = left > 0 ? [`${counted(left, 'hidden edge')} cannot be shown at all. Close some groups.`] : [];
  return {
    ...size({ width: nested.width + 2 * PICTURE_MARGIN, height: nested.height + 2 * PICTURE_MARGIN }),
    boxes: [...boxes].flatMap(([figure, box]) => {
      const placed = nested.placed.get(figure);
      return placed ? [{ ...box, ...rect(placed) }] : [];
    }),
    arrows,
    strips: nested.strips.map((strip) => withLabel({ ...rect(strip), kind: strip.kind, note: noteOf(strip) }, arrows)),
    open: scene.figures.filter(({ children, item }) => children && item.basis !== 'side').map(({ item }) => item.id),
    caption: setting.caption,
    notes: [...setting.notes, ...notes, ...tooMany],
    edgeCounts: scene.edgeCounts,
    layers: layersOf(scene),
  };
}
