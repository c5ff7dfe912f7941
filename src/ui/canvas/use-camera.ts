// Moves the camera when the picture or the selection changes, so that the user keeps their place.

import { useEffect, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { keyOf } from '../../worker/lib/key-of';
import type { Box, Picture, Size } from '../../worker/protocol/picture';
import { useProject } from '../state/project';
import { pageNow, workNow } from '../state/store';
import { type Drawn, refitStage, useView } from '../state/view';
import { idOf } from './actions';
import { type Camera, firstSight, following, revealing, settledOn, showing } from './camera';
import type { Renderer } from './renderer';
import { useReveal } from './use-reveal';

/** It changes with every frame of a pan, so only small components may read it. */
export const useViewport = create<Camera & { room: Size }>(() => ({
  pan: { x: 0, y: 0 },
  zoom: 1,
  room: { width: 0, height: 0 },
}));

const RESIZE_PAUSE_MS = 200;

const boxIn = ({ boxes }: Picture, id: string | undefined): Box | undefined => boxes.find((box) => box.id === id);

/** The outermost group that opened, or else closed. */
function toggledBetween(before: Picture, after: Picture): string | undefined {
  const onlyIn = (one: Picture, other: Picture): string | undefined => one.open.find((id) => !other.open.includes(id));
  return onlyIn(after, before) ?? onlyIn(before, after);
}

function isFitted({ pan }: Camera, picture: Picture, room: Size): boolean {
  const fitted = firstSight(picture, room);
  return Math.hypot(fitted.pan.x - pan.x, fitted.pan.y - pan.y) < 1;
}

/** Where the user looked when they left the map or a root. It holds only for the same picture in the same room. */
const left = new Map<string, { picture: string; camera: Camera }>();

const placeKey = (): string => keyOf([useProject.getState().folderCount, pageNow().root]);
const pictureKey = ({ width, height, open }: Picture, room: Size): string => keyOf([width, height, open, room]);

function useReturn(renderer: Renderer | undefined): void {
  // The canvas is there before the root is chosen.
  const isRead = useProject(({ summary }) => summary !== undefined);
  useEffect(() => {
    if (!isRead) return;
    const place = placeKey();
    return useViewport.subscribe(({ room, ...camera }) => {
      const picture = useView.getState().drawn?.picture;
      if (renderer && picture && place === placeKey()) left.set(place, { picture: pictureKey(picture, room), camera });
    });
  }, [renderer, isRead]);
}

function moveBetween(renderer: Renderer, before: Drawn | undefined, { request, picture }: Drawn): void {
  const topicOf = ({ lens, grouping }: Drawn['request']): string => JSON.stringify([lens, grouping]);
  if (!before) {
    // To measure the room again would lay all text out twice, before and after it is zoomed.
    const { room } = useViewport.getState();
    const last = left.get(placeKey());
    renderer.jumpTo(last?.picture === pictureKey(picture, room) ? last.camera : firstSight(picture, room));
    return;
  }
  if (topicOf(before.request) !== topicOf(request)) {
    renderer.jumpTo(firstSight(picture, renderer.room));
    return;
  }
  const toggled = toggledBetween(before.picture, picture);
  if (!toggled && before.picture.width === picture.width && before.picture.height === picture.height) return;
  const anchor = toggled ?? idOf(workNow().selection);
  const [was, is] = [boxIn(before.picture, anchor), boxIn(picture, anchor)];
  if (was && is) {
    renderer.jumpTo(following(was, is, renderer.camera));
    renderer.glideTo(settledOn(is, renderer.camera, picture, renderer.room));
  } else if (
    toggled ||
    keyOf(before.request) !== keyOf(request) ||
    isFitted(renderer.camera, before.picture, renderer.room)
  ) {
    // Otherwise only the files have changed, and the user keeps the place that they went to.
    renderer.jumpTo(firstSight(picture, renderer.room));
  }
}

/** A picture that the user has not moved stays fitted, and is laid out anew. The selection stays in sight. */
function useResizing(renderer: Renderer | undefined): void {
  useEffect(() => {
    let pause: ReturnType<typeof setTimeout> | undefined;
    const stop = useViewport.subscribe(({ room }, before) => {
      const picture = useView.getState().drawn?.picture;
      if (!renderer || !picture || room === before.room) return;
      const isUnmoved = isFitted(before, picture, before.room);
      const camera = isUnmoved ? firstSight(picture, room) : renderer.camera;
      const selected = boxIn(picture, idOf(workNow().selection));
      renderer.jumpTo(selected ? showing(selected, camera, room) : camera);
      if (!isUnmoved) return;
      clearTimeout(pause);
      pause = setTimeout(refitStage, RESIZE_PAUSE_MS);
    });
    return () => {
      stop();
      clearTimeout(pause);
    };
  }, [renderer]);
}

export function useCamera(renderer: Renderer | undefined, isDrawing: boolean): void {
  const drawn = useView((state) => state.drawn);
  const previous = useRef<Drawn>(undefined);
  useLayoutEffect(() => {
    if (!renderer || !drawn) return;
    moveBetween(renderer, previous.current, drawn);
    previous.current = drawn;
  }, [renderer, drawn]);
  useReveal(isDrawing || !renderer, (box, picture) =>
    renderer?.glideTo(revealing(box, renderer.camera, picture, renderer.room)),
  );
  useResizing(renderer);
  useReturn(renderer);
}
