import type { ReactNode } from 'react';

export function Suggestions(): ReactNode {
  return null;
}
