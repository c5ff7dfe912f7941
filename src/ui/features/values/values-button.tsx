import type { ReactNode } from 'react';

export function ValuesButton(): ReactNode {
  return null;
}
