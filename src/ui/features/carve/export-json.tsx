import type { ReactNode } from 'react';

export function ExportJson(): ReactNode {
  return null;
}
