import { createContext, use, useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';

export interface Shortcut {
  /** Combinations such as `/`, `c`, `mod+k` or `mod+shift+z`. `mod` is Ctrl or Cmd. */
  keys: string[];
  /** What the sheet shows in place of many keys. */
  listedAs?: string;
  label: string;
  group: 'General' | 'Explore' | 'Carve';
}

/** Those that are mounted now, for the sheet of shortcuts. */
export const useShortcuts = create<Shortcut[]>(() => []);

/** False around controls that are set up, and not yet shown. */
export const ShortcutsOn = createContext(true);

function matches(combination: string, event: KeyboardEvent): boolean {
  const parts = combination.split(/\+(?=.)/);
  const key = parts.at(-1) ?? '';
  // Layouts differ in which signs need Shift.
  const isSign = /^[^a-z]$/.test(key);
  return (
    key === event.key?.toLowerCase() &&
    parts.includes('mod') === (event.ctrlKey || event.metaKey) &&
    parts.includes('alt') === event.altKey &&
    (isSign || parts.includes('shift') === event.shiftKey)
  );
}

function belongsElsewhere(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || !(event.target instanceof Element)) return event.defaultPrevented;
  if (event.target.closest('[role="dialog"], [role="menu"]')) return true;
  const isTyping = event.target.closest('input:not([type="file"]), textarea, [contenteditable="true"]');
  return Boolean(isTyping) && !matches('mod+k', event) && !matches('mod+f', event);
}

/** Binds keys for the whole page and lists them in the sheet. Without `run`, it only lists them. */
export function useShortcut({ keys, listedAs, label, group }: Shortcut, run?: (key: string) => void): void {
  const isOn = use(ShortcutsOn);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const key = keys.find((each) => matches(each, event));
    if (!isOn || !run || !key || belongsElsewhere(event)) return;
    event.preventDefault();
    run(key);
  });
  const joined = listedAs ?? keys.join(' ');
  useEffect(() => {
    const shortcut = { keys: joined.split(' '), label, group };
    useShortcuts.setState((all) => [...all, shortcut], true);
    addEventListener('keydown', onKey);
    return () => {
      useShortcuts.setState((all) => all.filter((each) => each !== shortcut), true);
      removeEventListener('keydown', onKey);
    };
  }, [joined, label, group]);
}
