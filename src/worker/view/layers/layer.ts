import type { ArrowMark, BoxMark, Layer, LegendItem } from '../../protocol/picture';
import { arrowId, type Figure, type Scene, type Tie } from '../scene/scene';

interface Marking {
  box(figure: Figure): BoxMark | undefined;
  arrow?(tie: Tie, id: string): ArrowMark | undefined;
  /** Asked last, so that it can leave out what no box has. */
  legend?(): LegendItem[];
}

export function layerOf({ figures, ties, routeTogether }: Scene, { box, arrow, legend }: Marking): Layer {
  const layer: Layer = { boxes: new Map(), arrows: new Map(), legend: [] };
  for (const figure of figures) {
    const mark = box(figure);
    if (mark) layer.boxes.set(figure.item.id, mark);
  }
  const raised: Tie[] = [];
  for (const tie of arrow ? ties : []) {
    const id = arrowId(tie.from, tie.to);
    const mark = arrow?.(tie, id);
    if (mark) layer.arrows.set(id, mark);
    if (mark?.isRaised && tie.quiet) raised.push(tie);
  }
  for (const [tie, route] of routeTogether?.(raised) ?? []) {
    const id = arrowId(tie.from, tie.to);
    layer.arrows.set(id, { ...layer.arrows.get(id), route });
  }
  return { ...layer, legend: legend?.() ?? [] };
}
