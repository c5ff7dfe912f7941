import type { ReactNode } from 'react';

export function BaselineButton(): ReactNode {
  return null;
}
