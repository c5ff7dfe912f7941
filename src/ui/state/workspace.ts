// The workspace is set up under the cover while the page would only wait: the canvas while the worker starts on a
// folder, and the tools and side panels while it lays the picture out.
import { create } from 'zustand';
import { useProject } from './project';

export const useHasWorkspace = create<boolean>(() => false);
const useAddedControls = create<boolean>(() => false);

export function useHasControls(): boolean {
  const isDrawn = useProject((state) => state.isDrawn);
  return useAddedControls() || isDrawn;
}

export const addControls = (): void => useAddedControls.setState(true);

useHasWorkspace.subscribe(() => useAddedControls.setState(false));

let timer: ReturnType<typeof setTimeout> | undefined;

useProject.subscribe(({ summary, isOpening, opening }, before) => {
  if (isOpening && !summary && opening === before.opening) return;
  clearTimeout(timer);
  useHasWorkspace.setState(summary !== undefined);
  // In a task of its own, which comes after the first files have been asked for.
  if (isOpening) timer = setTimeout(() => useHasWorkspace.setState(true));
});
