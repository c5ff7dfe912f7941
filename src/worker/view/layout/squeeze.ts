// Lays out a scene, and tries again more tightly if the picture nearly fits.
import type { Size } from '../../protocol/picture';
import type { Figure, Scene } from '../scene/scene';
import { misfit, overflow } from './level';
import { type Nest, nest, type SizeOf, type Squeeze } from './nest';
import { widthOfRow } from './slots';

/** A picture that is more times too large than this cannot be squeezed in. */
const MOST_SQUEEZED = 1.4;
const MOST_MERGES = 3;
/** Edges within a row say nothing by their direction on the page, so a merge may make only this many. */
const MOST_WITHIN_ROW = 2;
const AROUND_LEVEL = 40;

/** The boxes of the two rows that lose least by becoming one. A mutual pair loses little. */
function rowsToMerge({ placed }: Nest, stage: Size): Figure[] | undefined {
  let best: { figures: Figure[]; loss: number } | undefined;
  for (const { level, figure } of placed.values()) {
    for (const [at, upper] of level?.rows.entries() ?? []) {
      const lower = level?.rows[at + 1];
      if (!lower || upper.strip || lower.strip || upper.height * lower.height === 0) continue;
      const boxes = [...upper.slots, ...lower.slots].flatMap(({ vertex }) => vertex ?? []);
      const width = widthOfRow([...upper.slots, ...lower.slots.filter(({ vertex }) => vertex)]);
      if (width > stage.width - figure.depth * AROUND_LEVEL || boxes.some(({ figure }) => figure.children)) continue;
      const loss = boxes
        .flatMap((box) => boxes.map((other) => (!box.reads.has(other) ? 0 : other.reads.has(box) ? 0.2 : 1)))
        .reduce((sum: number, each) => sum + each, 0);
      if (loss <= MOST_WITHIN_ROW && (!best || loss < best.loss))
        best = { figures: boxes.map(({ figure }) => figure), loss };
    }
  }
  return best?.figures;
}

export interface Fitted {
  nest: Nest;
  /** Also with rows merged, if that makes it fit. It costs clarity, so it is for a view that has been settled on. */
  tightest(): Nest;
}

export function nestToFit(scene: Scene, sizeOf: SizeOf, stage: Size, isSideways: boolean): Fitted {
  let squeeze: Squeeze = { cut: { width: 0, height: 0 }, hasTiers: true, peers: [] };
  let best = nest(scene, sizeOf, stage, isSideways, squeeze);
  const retry = (change: Partial<Squeeze>): boolean => {
    const excess = overflow(best, stage);
    if (isSideways || excess <= 1 || excess > MOST_SQUEEZED) return false;
    const next = nest(scene, sizeOf, stage, isSideways, { ...squeeze, ...change });
    const isBetter = misfit(next, stage) < misfit(best, stage);
    if (isBetter) [best, squeeze] = [next, { ...squeeze, ...change }];
    return isBetter;
  };
  // A group is laid out before what surrounds it is known.
  if (scene.figures.some(({ children }) => children)) {
    const [width, height] = [best.width - stage.width, best.height - stage.height];
    retry({ cut: { width: Math.max(0, width), height: Math.max(0, height) + AROUND_LEVEL } });
  }
  const plain = best;
  const tightest = (): Nest => {
    if (overflow(best, stage) <= 1) return best;
    const mergeRows = (): boolean => {
      const figures = rowsToMerge(best, stage);
      return !!figures && retry({ peers: [...squeeze.peers, figures] });
    };
    mergeRows();
    if (scene.figures.some(({ tier }) => tier)) retry({ hasTiers: false });
    while (squeeze.peers.length < MOST_MERGES && mergeRows());
    // One that has to be panned anyway keeps its order plain.
    return overflow(best, stage) <= 1 ? best : plain;
  };
  return { nest: plain, tightest };
}
