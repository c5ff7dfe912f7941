import type { ReactNode } from 'react';

export function ViewBar(): ReactNode {
  return null;
}
