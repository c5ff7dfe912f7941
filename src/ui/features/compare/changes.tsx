import type { ReactNode } from 'react';

export function Changes(): ReactNode {
  return null;
}
