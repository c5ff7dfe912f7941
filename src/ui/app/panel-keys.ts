// The carve lies some thirty presses of Tab from the outline, so each panel has a key.

import { flushSync } from 'react-dom';
import { useShortcut } from '../kit/shortcuts';
import type { SideTab } from '../state/page/model';
import { showTab } from '../state/selection';

const focus = (selector: string): void => document.querySelector<HTMLElement>(selector)?.focus();

function goToTab(tab: SideTab): void {
  flushSync(() => showTab(tab));
  focus(tab === 'outline' ? '[role="tree"]' : '[role="tabpanel"][data-state="active"]');
}

/** `second` is the tab that stands between the outline and the problems. */
export function usePanelKeys(second: SideTab): void {
  const group = 'General';
  useShortcut({ keys: ['1'], label: 'Go to the outline', group }, () => goToTab('outline'));
  useShortcut({ keys: ['2'], label: `Go to the ${second}`, group }, () => goToTab(second));
  useShortcut({ keys: ['3'], label: 'Go to the problems', group }, () => goToTab('problems'));
  useShortcut({ keys: ['4'], label: 'Go to the canvas', group }, () =>
    focus('[role="application"], [role="treegrid"]'),
  );
  useShortcut({ keys: ['5'], label: 'Go to the inspector', group }, () => focus('aside[aria-label="Inspector"]'));
  useShortcut({ keys: ['6'], label: 'Go to the carve', group }, () => focus('aside[aria-label="Carve"]'));
}
