import type { KeyboardEvent } from 'react';
import type { Picture, Point } from '../../worker/protocol/picture';
import { useShortcut } from '../kit/shortcuts';
import { addressesOf, toggleCarve } from '../state/carve';
import { workNow } from '../state/store';
import { carveBox, clearSelection, idOf, neighbourOf, selectBox, toggleBox } from './actions';

const HEADINGS = new Map<string, Point>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

const carveSelection = (): void => toggleCarve(addressesOf(workNow().selection));

export function useCarveKey(): void {
  useShortcut(
    { keys: ['c'], label: 'Keep the selection in the carve, or take it out', group: 'Carve' },
    carveSelection,
  );
}

/** Gives the handler for the keys that work while the canvas has the focus. */
export function useKeys(picture: Picture | undefined): (event: KeyboardEvent) => void {
  useCarveKey();
  useShortcut({ keys: ['←', '↑', '↓', '→'], label: 'On the canvas: select the next box', group: 'Explore' });
  useShortcut({ keys: ['enter'], label: 'On the canvas: open or close the group', group: 'Explore' });
  return (event) => {
    if (!picture || event.altKey || event.ctrlKey || event.metaKey) return;
    const selected = idOf(workNow().selection);
    const box = picture.boxes.find(({ id }) => id === selected);
    const heading = HEADINGS.get(event.key);
    if (heading) {
      const next = neighbourOf(box, heading, picture);
      if (next) selectBox(next);
    } else if (event.key === 'Enter' && box) toggleBox(box);
    else if (event.key === ' ' && box) carveBox(box);
    else if (event.key === 'Escape' && (workNow().routeFrom || selected)) clearSelection();
    else return;
    event.preventDefault();
  };
}
