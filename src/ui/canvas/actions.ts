// What a click or a key does to a box or an arrow.

import { toggleOf } from '../../worker/drawing/faces';
import { FRAME_HEADER } from '../../worker/drawing/metrics';
import { isPartAddress, partAddress } from '../../worker/drawing/parts';
import type { Arrow, Box, Picture, Point } from '../../worker/protocol/picture';
import { showError, showToast } from '../kit/toast';
import { activatePart, previewCarve, toggleCarve } from '../state/carve';
import { enterRoot } from '../state/map';
import { isMapShown, marksOf, type Selection } from '../state/page/model';
import { askRoot } from '../state/project';
import { inspectNode, select } from '../state/selection';
import { pageNow, putCanvasFirst, workNow } from '../state/store';
import { type Drawn, pickRouteFrom, setGroupOpen, showCarveView } from '../state/view';
import { centreOf } from './camera';
import type { Pointer } from './renderer';

/** The id of the box or arrow that stands for a selection. */
export function idOf(selection: Selection | undefined): string | undefined {
  if (selection?.kind === 'edge') return `${selection.from}\n${selection.to}`;
  return selection?.kind === 'node' ? selection.address : selection?.id;
}

/** There, a click must not preview another carve: the view would change under the pointer. */
const isCarveView = (): boolean => workNow().view.lens.kind === 'carve';

/** Selecting previews a carve once the worker has worded it. One block is its own pattern, and need not wait. */
function previewAtOnce(blocks: string[]): void {
  const isFree = workNow().parts.length === 0 && !marksOf(pageNow());
  if (isFree && blocks.length === 1) previewCarve(blocks);
}

export function selectBox({ id, address, label, blocks }: Box): void {
  if (isCarveView()) {
    if (address) inspectNode(address);
    return;
  }
  const part = workNow().parts.find((_, index) => partAddress(index) === id);
  if (part) activatePart(part.name);
  select(address ? { kind: 'node', address } : { kind: 'group', id, label, blocks });
  previewAtOnce(blocks);
}

export function selectArrow({ from, to }: Pick<Arrow, 'from' | 'to'>, { request }: Drawn): void {
  const before = workNow().selection;
  askRoot('edgeContents', request, from, to).then((pairs) => {
    if (workNow().selection === before) select({ kind: 'edge', from, to, pairs });
  }, showError);
}

/** A root of the map opens in its place, and a root to be as its carve. */
export function toggleBox({ id, kind, shape, expandable, basis }: Box): void {
  if (isPartAddress(id)) {
    if (id !== partAddress('rest')) showCarveView();
  } else if (kind === 'root' || kind === 'unit') enterRoot(id);
  else if (expandable && basis !== 'side') setGroupOpen(id, shape !== 'frame');
}

export function carveBox({ blocks, label }: Box): void {
  if (blocks.length > 0) toggleCarve(blocks);
  else if (isMapShown(pageNow())) showToast({ text: 'Go into a root to carve it.' });
  else showToast({ text: `${label} cannot be carved: only resources and module calls can.` });
}

/** Or gives up the route whose other end is being picked. */
export function clearSelection(): void {
  if (workNow().routeFrom) pickRouteFrom(undefined);
  else select(undefined);
}

/** Only the heading of a frame counts. The rest of it is background. */
export function boxUnder({ id, at }: Pointer, { boxes }: Picture): Box | undefined {
  const box = boxes.find((each) => each.id === id);
  return box?.shape === 'frame' && at.y > box.y + FRAME_HEADER ? undefined : box;
}

export function isOnToggle(box: Box, { x }: Point): boolean {
  const toggle = toggleOf(box);
  return toggle !== undefined && x >= toggle.x;
}

export function tap(pointer: Pointer, drawn: Drawn): void {
  const box = boxUnder(pointer, drawn.picture);
  const arrow = drawn.picture.arrows.find(({ id }) => id === pointer.id);
  if (arrow) selectArrow(arrow, drawn);
  else if (!box) {
    if (!pointer.isAdding && !isCarveView()) select(undefined);
  } else if (pointer.isAdding) carveBox(box);
  else if (isOnToggle(box, pointer.at)) toggleBox(box);
  else {
    putCanvasFirst();
    selectBox(box);
  }
}

/** The nearest box in a direction; without a start, the first one. */
export function neighbourOf(start: Box | undefined, heading: Point, { boxes }: Picture): Box | undefined {
  const placeOf = (box: Box): Point => centreOf(box.shape === 'frame' ? { ...box, height: FRAME_HEADER } : box);
  if (!start)
    return boxes.filter(({ shape }) => shape !== 'frame').sort((one, other) => one.y - other.y || one.x - other.x)[0];
  const from = placeOf(start);
  let best: { box: Box; cost: number } | undefined;
  for (const box of boxes) {
    const [dx, dy] = [placeOf(box).x - from.x, placeOf(box).y - from.y];
    const ahead = dx * heading.x + dy * heading.y;
    // Rows are close together, so leaving one costs more than leaving a column.
    const cost = ahead + Math.abs(dx * heading.y) * 0.3 + Math.abs(dy * heading.x) * 12;
    if (ahead > 10 && (box.address || !isCarveView()) && (!best || cost < best.cost)) best = { box, cost };
  }
  return best?.box;
}
