import type { ReactNode } from 'react';

export function SourcePanel(): ReactNode {
  return null;
}
