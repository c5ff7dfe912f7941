import { readFragment, useFragmentValues, writeFragment } from './fragment';

/** The patterns of the carve that is shown and exported: the kept one, or else a preview of the selection. */
export const useShownPatterns = (): string[] => useFragmentValues('carve');

/** The addresses of that carve's blocks, companions included. */
export const useShownMembers = (): string[] => useFragmentValues('carve');

/** The addresses of the kept carve's blocks, for checkboxes. */
export const useKeptMembers = (): string[] => useFragmentValues('carve');

/** Keeps these blocks in the carve, or takes them out if all are kept. A node in a module stands for its root-level call. */
export function toggleCarve(addresses: string[]): void {
  const kept = readFragment('carve');
  const others = kept.filter((pattern) => !addresses.includes(pattern));
  writeFragment({ carve: addresses.every((address) => kept.includes(address)) ? others : [...others, ...addresses] });
}
