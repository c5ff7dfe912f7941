// Cytoscape, behind events: it draws the boxes and edges, pans and zooms, and says what is under the pointer.
import cytoscape, { type Core, type ElementDefinition, type EventObject } from 'cytoscape';
import type { Point, Size } from '../../worker/protocol/picture';
import { type Camera, LEAST_ZOOM, MOST_ZOOM } from './camera';
import { STYLESHEET } from './elements';
import { paintFewDirectly, restWhileEmpty, wake } from './painter';

const MOVE_MS = 220;

export interface Pointer {
  /** Of the box or arrow under it. */
  id: string | undefined;
  /** In the picture. */
  at: Point;
  isAdding: boolean;
}

export interface RendererEvents {
  onTap(pointer: Pointer): void;
  /** True keeps the picture still until the button comes up. */
  onPress(pointer: Pointer, press: MouseEvent): boolean;
  onDoubleTap(pointer: Pointer): void;
  onPoint(pointer: Pointer | undefined): void;
  onCamera(camera: Camera): void;
  onResize(room: Size): void;
}

const pointerOf = ({ target, cy, position, originalEvent }: EventObject): Pointer => ({
  id: target === cy ? undefined : target.id(),
  at: position,
  isAdding: originalEvent.shiftKey,
});

export class Renderer {
  readonly #cy: Core;
  readonly #observer: ResizeObserver;
  /** What each element was last given, to skip those that are unchanged. */
  #given = new Map<string, string>();
  #destination: Camera | undefined;

  constructor(
    readonly container: HTMLElement,
    events: RendererEvents,
  ) {
    const cy = cytoscape({
      container,
      style: STYLESHEET,
      layout: { name: 'null' },
      minZoom: LEAST_ZOOM,
      maxZoom: MOST_ZOOM,
      boxSelectionEnabled: false,
      autounselectify: true,
    });
    paintFewDirectly(cy);
    restWhileEmpty(cy);
    cy.on('tap', (event) => events.onTap(pointerOf(event)));
    cy.on('mousedown', (event) => {
      if (!events.onPress(pointerOf(event), event.originalEvent)) return;
      cy.userPanningEnabled(false);
      addEventListener('mouseup', () => cy.userPanningEnabled(true), { once: true });
    });
    cy.on('dbltap', (event) => events.onDoubleTap(pointerOf(event)));
    cy.on('mousemove', (event) => events.onPoint(event.originalEvent.buttons === 0 ? pointerOf(event) : undefined));
    cy.on('viewport', () => events.onCamera({ pan: { ...cy.pan() }, zoom: cy.zoom() }));
    // Cytoscape remembers where its container was, and does not notice a panel that moves it.
    container.addEventListener('pointerenter', () => cy.resize());
    container.addEventListener('pointerleave', () => events.onPoint(undefined));
    this.#observer = new ResizeObserver(() => {
      cy.resize();
      events.onResize(this.room);
    });
    this.#observer.observe(container);
    this.#cy = cy;
  }

  get room(): Size {
    return { width: this.container.clientWidth, height: this.container.clientHeight };
  }

  /** Where it looks, or will when it has stopped moving. */
  get camera(): Camera {
    return this.#destination ?? { pan: { ...this.#cy.pan() }, zoom: this.#cy.zoom() };
  }

  #headFor(camera: Camera | undefined): void {
    this.#destination = camera;
    this.container.toggleAttribute('data-moving', camera !== undefined);
  }

  jumpTo(camera: Camera): void {
    this.#headFor(undefined);
    this.#cy.stop(true).viewport(camera);
  }

  glideTo(camera: Camera): void {
    const { pan, zoom } = this.camera;
    if (zoom === camera.zoom && Math.hypot(pan.x - camera.pan.x, pan.y - camera.pan.y) < 1) return;
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) {
      this.jumpTo(camera);
      return;
    }
    this.#headFor(camera);
    const complete = (): void => this.#headFor(undefined);
    this.#cy.stop(true).animate(camera, { duration: MOVE_MS, easing: 'ease-out-cubic', complete });
    wake(this.#cy);
  }

  /** Paints nothing until the function that it gives is called. Cytoscape would paint again for a mere press. */
  pause(): () => void {
    this.#cy.startBatch();
    return () => void (this.#cy.destroyed() || this.#cy.endBatch());
  }

  /** Calls `onDrawn` once they are on screen. */
  draw(elements: ElementDefinition[], onDrawn: () => void): void {
    const cy = this.#cy;
    const given = new Map(elements.map((element) => [String(element.data.id), JSON.stringify(element)]));
    cy.batch(() => {
      cy.remove(cy.elements().filter((element) => !given.has(element.id())));
      const added = elements.filter(({ data, position }) => {
        const id = String(data.id);
        const element = cy.getElementById(id);
        if (element.empty()) return true;
        if (this.#given.get(id) === given.get(id)) return false;
        // An edge cannot be given other ends.
        if (element.data('source') !== data.source) {
          element.remove();
          return true;
        }
        element.data(data);
        if (position) element.position(position);
        return false;
      });
      cy.add(added);
    });
    this.#given = given;
    cy.one('render', onDrawn);
    cy.forceRender();
    wake(cy);
  }

  destroy(): void {
    this.#observer.disconnect();
    this.#cy.destroy();
  }
}
