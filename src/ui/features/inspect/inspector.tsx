import type { ReactNode } from 'react';

/** `children` are the sections that other features add for the selected node. */
export function Inspector({ children }: { children: ReactNode }): ReactNode {
  return children;
}
