// A few boxes and edges that Cytoscape draws out of sight, so that its code gets compiled.
import { marksOf } from '../../worker/drawing/marks';
import type { Arrow, Box, Picture } from '../../worker/protocol/picture';
import { elementsOf } from './elements';
import { Renderer } from './renderer';

const BOXES = 30;

const boxAt = (at: number): Box =>
  ({ id: `box ${at}`, label: '', shape: 'card', x: at * 4, y: at * 4, width: 2, height: 2 }) as Box;

const arrowBetween = (from: Box, to: Box): Arrow => ({
  id: `${from.id} ${to.id}`,
  from: from.id,
  to: to.id,
  kind: 'direct',
  quiet: false,
  references: 1,
  points: [from, { x: from.x, y: to.y }, to],
  sharedEnd: 'to',
  signAt: from,
});

export function drawUnseen(): void {
  const boxes = Array.from({ length: BOXES }, (_, at) => boxAt(at));
  const arrows = boxes.slice(1).map((box) => arrowBetween(box, boxAt(0)));
  const picture = { boxes, arrows, strips: [] } as Partial<Picture> as Picture;
  const look = { picture, marks: marksOf([]), parts: undefined, selected: undefined, pointed: undefined };
  const container = document.body.appendChild(document.createElement('div'));
  Object.assign(container.style, { position: 'fixed', top: 0, width: '128px', height: '128px', visibility: 'hidden' });
  const ignore = (): undefined => {};
  const events = { onTap: ignore, onDoubleTap: ignore, onPoint: ignore, onCamera: ignore, onResize: ignore };
  const renderer = new Renderer(container, { ...events, onPress: () => false });
  renderer.draw(
    elementsOf(look, () => '#000'),
    () =>
      setTimeout(() => {
        renderer.destroy();
        container.remove();
      }),
  );
}
