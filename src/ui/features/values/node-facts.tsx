import type { ReactNode } from 'react';

export function NodeFacts(): ReactNode {
  return null;
}
