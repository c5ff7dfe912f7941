import type { ReactNode } from 'react';

export function CarvePanel(): ReactNode {
  return null;
}
