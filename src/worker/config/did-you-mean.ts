import { distance } from 'fastest-levenshtein';

/** A sentence that offers the nearest of `names`, with a space before it. Empty if none is near. */
export function didYouMean(written: string, names: Iterable<string>): string {
  let nearest = '';
  let least = Math.min(3, Math.ceil(written.length / 3)) + 1;
  for (const name of names) {
    if (Math.abs(name.length - written.length) >= least) continue;
    const edits = distance(written, name);
    if (edits < least) [nearest, least] = [name, edits];
  }
  return nearest && ` Did you mean "${nearest}"?`;
}
