// The panels and the canvas are set up under the cover while the worker still reads, so that neither waits for the other.
import { create } from 'zustand';
import { useProgress } from '../client/client';
import { useProject } from './project';

export const useHasWorkspace = create<boolean>(() => false);

// By the first count of files the root is chosen, and the worker has files to read meanwhile.
useProgress.subscribe(({ open, map }, before) => {
  const isReading = (open !== before.open && open?.total) || (map && map !== before.map);
  if (isReading && useProject.getState().isOpening) useHasWorkspace.setState(true);
});

useProject.subscribe(({ summary, isOpening, opening }, before) => {
  if (summary || !isOpening || opening !== before.opening) useHasWorkspace.setState(summary !== undefined);
});
