import { type ReactNode, useEffect } from 'react';
import { markDrawn } from '../state/estate';

export function Canvas(): ReactNode {
  useEffect(markDrawn, []);
  return null;
}
