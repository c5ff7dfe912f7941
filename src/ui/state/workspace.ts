// The workspace is set up unseen while the page would only wait: the canvas and the panels before there is a root, and
// the tools while the worker lays the picture out.
import { create } from 'zustand';
import { useProject } from './project';

/** False for a moment between two roots, so that each gets a workspace of its own. */
export const useHasWorkspace = create<boolean>(() => true);
const useAddedTools = create<boolean>(() => false);

export function useHasTools(): boolean {
  const isDrawn = useProject((state) => state.isDrawn);
  return useAddedTools() || isDrawn;
}

export const addTools = (): void => useAddedTools.setState(true);

useHasWorkspace.subscribe(() => useAddedTools.setState(false));

let timer: ReturnType<typeof setTimeout> | undefined;

useProject.subscribe(({ summary, failure }, before) => {
  if (!summary === !before.summary && failure === before.failure) return;
  clearTimeout(timer);
  useHasWorkspace.setState(summary !== undefined);
  // In a task of its own, which comes after the next root has been asked for.
  if (!summary && !failure) timer = setTimeout(() => useHasWorkspace.setState(true));
});
