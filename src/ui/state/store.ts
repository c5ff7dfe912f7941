// Holds the page's state. Everything that changes it goes through `dispatch`.
import { createContext, use } from 'react';
import { createStore, useStore } from 'zustand';
import { NO_PAGE, type PageState, type Panels, type RootWork, workOf } from './page/model';
import { type Action, reduce } from './page/reducer';

/** In a narrower window the side panel starts closed, which leaves the picture room enough. */
const LEAST_WIDTH_FOR_SIDE = 1200;
const LONGEST_PAUSE_MS = 150;

type Listener = (state: PageState, before: PageState, action: Action) => void;

const store = createStore<PageState>(() => ({ ...NO_PAGE, isSideOpen: innerWidth >= LEAST_WIDTH_FOR_SIDE }));
const listeners = new Set<Listener>();
/** The same state, but for a moment after a click on the canvas. The panels take longer to render than the marks do. */
const following = createStore<PageState>(store.getState);
let pause: ReturnType<typeof setTimeout> | undefined;

/** The canvas provides `LIVE_PAGE`. All else shows the state that follows it. */
export const ShownPage = createContext(following);
export const LIVE_PAGE = store;

export const pageNow = store.getState;
/** The work on the root that is shown. */
export const workNow = (): RootWork => workOf(pageNow());

export const usePage = <Value>(select: (state: PageState) => Value): Value => useStore(use(ShownPage), select);
export const useWork = <Value>(select: (work: RootWork) => Value): Value => usePage((state) => select(workOf(state)));

export function dispatch(action: Action): void {
  const before = pageNow();
  const state = reduce(before, action);
  if (state === before) return;
  store.setState(state, true);
  if (!pause) following.setState(state, true);
  for (const listener of listeners) listener(state, before, action);
}

export function catchUp(): void {
  clearTimeout(pause);
  pause = undefined;
  following.setState(pageNow(), true);
}

/** The panels wait until the canvas has drawn what comes next and calls `catchUp`, or the user does anything else. */
export function putCanvasFirst(): void {
  clearTimeout(pause);
  pause = setTimeout(catchUp, LONGEST_PAUSE_MS);
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, catchUp, { capture: true, once: true });
}

/** For effects outside the state: the URL, storage, the worker and the camera. A listener does not dispatch. */
export function onAction(listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const setPanels = (panels: Partial<Panels>): void => dispatch({ type: 'set-panels', panels });
