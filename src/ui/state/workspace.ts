// The workspace is set up under the cover while the worker is busy, so that neither waits for the other: the canvas
// while it reads the root, and the tools and side panels while it lays the picture out.
import { create } from 'zustand';
import { useProgress } from '../client/client';
import { useProject } from './project';

export const useHasWorkspace = create<boolean>(() => false);
const useAddedControls = create<boolean>(() => false);

export function useHasControls(): boolean {
  const isDrawn = useProject((state) => state.isDrawn);
  return useAddedControls() || isDrawn;
}

export const addControls = (): void => useAddedControls.setState(true);

useHasWorkspace.subscribe(() => useAddedControls.setState(false));

// By the first count of files the root is chosen, and the worker has files to read meanwhile.
useProgress.subscribe(({ open, map }, before) => {
  const isReading = (open !== before.open && open?.total) || (map && map !== before.map);
  if (isReading && useProject.getState().isOpening) useHasWorkspace.setState(true);
});

useProject.subscribe(({ summary, isOpening, opening }, before) => {
  if (summary || !isOpening || opening !== before.opening) useHasWorkspace.setState(summary !== undefined);
});
