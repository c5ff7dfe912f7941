import { useEffect, useEffectEvent } from 'react';

/** Gives false for a file that is not its kind. Having taken one, it tells the user what came of it. */
type DropHandler = (file: File) => Promise<boolean>;

let filesTaken = 0;

/** For a `DroppedFile`. */
export const nextFileId = (): string => String(++filesTaken);

const handlers = new Set<DropHandler>();

/** Takes single files that are dropped on an open root, for as long as the component is mounted. */
export function useDropHandler(handler: DropHandler): void {
  const latest = useEffectEvent(handler);
  useEffect(() => {
    const entry: DropHandler = (file) => latest(file);
    handlers.add(entry);
    return () => void handlers.delete(entry);
  }, []);
}

export async function offerDrop(file: File): Promise<boolean> {
  for (const handler of handlers) if (await handler(file)) return true;
  return false;
}
