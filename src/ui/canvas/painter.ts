// All that Kerf changes in Cytoscape's own renderer, which has no options for it. Check it when Cytoscape is updated.
import type { Core } from 'cytoscape';

const MOST_PAINTED_DIRECTLY = 400;

interface Painter {
  destroyed: boolean;
  requestedFrame: boolean;
  renderLoopStarted: boolean;
  startRenderLoop(): void;
  drawElements(context: unknown, elements: unknown[]): void;
  drawLayeredElements(context: unknown, elements: unknown[], ...rest: unknown[]): void;
}

const painterOf = (cy: Core): Painter => (cy as unknown as { renderer(): Painter }).renderer();

/** Cytoscape paints through textures, which pay only while a large picture is moved, and are remade with each change. */
export function paintFewDirectly(cy: Core): void {
  const painter = painterOf(cy);
  const throughTextures = painter.drawLayeredElements;
  painter.drawLayeredElements = (context, elements, ...rest) =>
    elements.length > MOST_PAINTED_DIRECTLY
      ? throughTextures.call(painter, context, elements, ...rest)
      : painter.drawElements(context, elements);
}

/**
 * Cytoscape asks for every frame, even with nothing to paint, until it finds itself destroyed. So once it has painted
 * nothing, it counts as destroyed for its turn in the next frame, which lies between the two callbacks here.
 */
export function restWhileEmpty(cy: Core): void {
  const painter = painterOf(cy);
  function before(): void {
    painter.destroyed ||= !painter.requestedFrame && !cy.animated();
  }
  function after(): void {
    if (painter.destroyed && !cy.destroyed()) Object.assign(painter, { destroyed: false, renderLoopStarted: false });
  }
  cy.on('render', () => {
    if (cy.elements().nonempty()) return;
    requestAnimationFrame(before);
    queueMicrotask(() => requestAnimationFrame(after));
  });
}

/** For whatever is to be painted or animated. */
export const wake = (cy: Core): void => painterOf(cy).startRenderLoop();
