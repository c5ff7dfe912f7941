// The URL fragment holds the root, the carve and the view, so a link or a reload brings them back.
import { useMemo } from 'react';
import { create } from 'zustand';

/** The fragment without its `#`. */
export const useFragment = create<string>(() => location.hash.slice(1));

// Back, Forward and an edited URL all end here.
addEventListener('hashchange', () => useFragment.setState(location.hash.slice(1), true));

export const readFragment = (key: string): string[] => new URLSearchParams(useFragment.getState()).getAll(key);

/** The values of one key. The list keeps its identity until they change. */
export function useFragmentValues(key: string): string[] {
  const encoded = useFragment((fragment) => JSON.stringify(new URLSearchParams(fragment).getAll(key)));
  return useMemo(() => JSON.parse(encoded) as string[], [encoded]);
}

/** `push` makes it a step that Back undoes. */
export function replaceFragment(fragment: string, { push = false } = {}): void {
  if (fragment === useFragment.getState()) return;
  try {
    history[push ? 'pushState' : 'replaceState'](null, '', `${location.pathname}${location.search}#${fragment}`);
  } catch {
    // Browsers limit how long a URL may be and how often it may change. The page goes on without it.
  }
  useFragment.setState(fragment, true);
}

/** Sets the given keys and keeps the others. An empty list removes its key. */
export function writeFragment(changes: Record<string, readonly string[]>, options?: { push?: boolean }): void {
  const kept = [...new URLSearchParams(useFragment.getState())].filter(([key]) => !Object.hasOwn(changes, key));
  const added = Object.entries(changes).flatMap(([key, values]) => values.map((value) => [key, value]));
  const rank = ([key]: string[]): number => ['carve', 'root'].indexOf(key ?? '');
  const pairs = [...kept, ...added].sort(
    (first, second) => rank(second) - rank(first) || String(first[0]).localeCompare(String(second[0])),
  );
  replaceFragment(String(new URLSearchParams(pairs)).replaceAll('%2F', '/'), options);
}
