import type { ReactNode } from 'react';

export function NodeChange(): ReactNode {
  return null;
}
