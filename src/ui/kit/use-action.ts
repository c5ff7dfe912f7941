import { useState } from 'react';
import { showError } from './toast';

/** For a button that starts slow work: it says whether the work runs, and shows a failure. */
export function useAction(work: () => Promise<unknown>): { run(): void; busy: boolean } {
  const [running, setRunning] = useState(0);
  const run = (): void => {
    setRunning((count) => count + 1);
    work()
      .catch(showError)
      .finally(() => setRunning((count) => count - 1));
  };
  return { run, busy: running > 0 };
}
