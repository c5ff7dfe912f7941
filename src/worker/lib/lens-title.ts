import type { Lens } from '../protocol/view';

/** For any lens but `all`. `name` may shorten an address. */
export function lensTitle(lens: Lens, isOfMap: boolean, name: (address: string) => string = String): string {
  if (lens.kind === 'focus') return `Focus on ${name(lens.address)}`;
  if (lens.kind === 'route') return `Route between ${name(lens.from)} and ${name(lens.to)}`;
  if (lens.kind === 'split') return 'The roots after the split';
  if (lens.kind === 'cycle') return isOfMap ? 'Ring of roots' : 'Dependency cycle';
  if (lens.kind === 'module') return `The reach of ${name(lens.folder)}`;
  return lens.kind === 'carve' ? 'The carve and its boundary' : 'The changes and what depends on them';
}
