import type { ReactNode } from 'react';

export function DownloadCarve(): ReactNode {
  return null;
}
