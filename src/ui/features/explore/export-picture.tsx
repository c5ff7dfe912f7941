import type { ReactNode } from 'react';

export function ExportPicture(): ReactNode {
  return null;
}
