import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { type Palette, paletteOf } from '../../worker/drawing/palette';
import type { Layer } from '../../worker/protocol/picture';
import { useTheme } from '../kit/theme';
import { watchDrag } from '../state/drag';
import { useIsMapShown } from '../state/map';
import { markDrawn, useProject } from '../state/project';
import { catchUp, LIVE_PAGE, ShownPage, workNow } from '../state/store';
import { measureStage, useView } from '../state/view';
import { boxUnder, isOnToggle, tap, toggleBox } from './actions';
import styles from './canvas.module.css';
import { elementsOf, type Look } from './elements';
import { Faces } from './faces';
import { factsOf, Hint } from './hint';
import { Legend } from './legend';
import { Minimap } from './minimap';
import { Notes, Nothing } from './notes';
import { Renderer, type RendererEvents } from './renderer';
import { dataAttributes } from './shapes';
import { useCamera, useViewport } from './use-camera';
import { useKeys } from './use-keys';
import { useLook } from './use-look';
import { useRehearsal } from './use-rehearsal';
import { Zoom } from './zoom';

/** Cytoscape keeps a click from moving the focus, and a script that moves it would get the keyboard's focus ring. */
function focusQuietly(stage: HTMLElement | null): void {
  stage?.focus({ preventScroll: true });
  stage?.toggleAttribute('data-clicked', true);
  stage?.addEventListener('blur', () => stage.removeAttribute('data-clicked'), { once: true });
}

function eventsFor(layer: SVGGElement, setPointed: (id: string | undefined) => void): RendererEvents {
  return {
    onTap(pointer) {
      const { drawn } = useView.getState();
      focusQuietly(layer.closest('[tabindex]'));
      if (drawn) tap(pointer, drawn);
    },
    onPress(pointer, press) {
      const picture = useView.getState().drawn?.picture;
      const box = picture && boxUnder(pointer, picture);
      // Until there is a part to drop it on, dragging a box moves the picture.
      return box !== undefined && workNow().parts.length > 0 && watchDrag(press, box);
    },
    onDoubleTap(pointer) {
      const picture = useView.getState().drawn?.picture;
      const box = picture && boxUnder(pointer, picture);
      if (box && !pointer.isAdding && !isOnToggle(box, pointer.at)) toggleBox(box);
    },
    onPoint(pointer) {
      const picture = useView.getState().drawn?.picture;
      const arrow = picture?.arrows.find(({ id }) => id === pointer?.id);
      setPointed((arrow ?? (pointer && picture && boxUnder(pointer, picture)))?.id);
    },
    onCamera(camera) {
      layer.setAttribute('transform', `translate(${camera.pan.x} ${camera.pan.y}) scale(${camera.zoom})`);
      useViewport.setState(camera);
    },
    onResize(room) {
      measureStage(room);
      useViewport.setState({ room });
    },
  };
}

/** Gives the layer of parts that is on screen. */
function useDrawing(renderer: Renderer | undefined, look: Look | undefined, palette: Palette): Layer | undefined {
  const [shown, setShown] = useState<Layer>();
  const marked = useRef<Layer>(undefined);
  useLayoutEffect(() => {
    if (!renderer || !look) return;
    renderer.draw(elementsOf(look, palette), () => {
      if (look.parts && look.parts !== marked.current) performance.mark('kerf:marks');
      marked.current = look.parts;
      setShown(look.parts);
      if (!useProject.getState().isDrawn) markDrawn();
      // Once this frame is on screen.
      requestAnimationFrame(() => setTimeout(catchUp));
    });
  }, [renderer, look, palette]);
  return shown;
}

const ROOT_LABEL = 'Dependency graph. Arrow keys select a box, Enter opens a group, Space keeps it in the carve.';
const MAP_LABEL = 'Map of roots. Arrow keys select a box, and Enter opens a group or goes into a root.';
const NO_TOTALS = { marked: 0, inbound: 0, outbound: 0 };

function LiveCanvas(): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const layer = useRef<SVGGElement>(null);
  const [renderer, setRenderer] = useState<Renderer>();
  const [pointed, setPointed] = useState<string>();
  useLayoutEffect(() => {
    if (!container.current || !layer.current) return;
    const created = new Renderer(container.current, eventsFor(layer.current, setPointed));
    setRenderer(created);
    return () => created.destroy();
  }, []);

  const { look, isDrawing, isHeld, isSettled } = useLook(pointed);
  useLayoutEffect(() => (isHeld ? renderer?.pause() : undefined), [renderer, isHeld]);
  const theme = useTheme();
  const palette = useMemo(() => paletteOf(theme), [theme]);
  const shownParts = useDrawing(renderer, look, palette);
  const sample = useRehearsal(renderer, palette);
  const faced = look ?? sample;
  useCamera(renderer, isDrawing);
  const isMapShown = useIsMapShown();
  const onKeyDown = useKeys(look?.picture);
  const [pointedBox, selectedBox] = [pointed, look?.selected].map((id) =>
    look?.picture.boxes.find((box) => box.id === id),
  );

  return (
    <div className={styles.whole}>
      <div
        className={styles.stage}
        role="application"
        aria-label={isMapShown ? MAP_LABEL : ROOT_LABEL}
        aria-busy={!isSettled || shownParts !== look?.parts}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
        tabIndex={0}
        onKeyDown={onKeyDown}
        data-testid="canvas"
        data-pointing={pointed !== undefined}
        {...dataAttributes(shownParts?.totals ?? NO_TOTALS)}
      >
        <div ref={container} className={styles.surface} />
        <svg className={styles.faces} aria-hidden="true">
          <g ref={layer}>{faced && <Faces look={faced} />}</g>
        </svg>
        {look && renderer && <Minimap renderer={renderer} look={look} />}
        {pointedBox && pointedBox !== selectedBox && (
          <Hint key={pointedBox.id} box={pointedBox} mark={look?.marks.boxes.get(pointedBox.id)} />
        )}
        {look?.picture.boxes.length === 0 && <Nothing caption={look.picture.caption} />}
        <Notes notes={look?.picture.notes ?? []} isDrawing={look !== undefined && isDrawing} />
        <p className={styles.spoken} aria-live="polite">
          {selectedBox &&
            [
              selectedBox.address ?? selectedBox.label,
              ...factsOf(selectedBox, look?.marks.boxes.get(selectedBox.id)),
            ].join('. ')}
        </p>
      </div>
      <div className={styles.footer}>
        {faced && <Legend picture={faced.picture} marks={faced.marks} />}
        {look && renderer && <Zoom renderer={renderer} picture={look.picture} />}
      </div>
    </div>
  );
}

export const Canvas = (): ReactNode => (
  <ShownPage value={LIVE_PAGE}>
    <LiveCanvas />
  </ShownPage>
);
