import type { ParsedFile } from '../../../syntax/parse';
import { reviseJson } from './json';
import { extractNative, reviseNative } from './native';
import { itemsOf, type Revision } from './revision';

/** Whether a file had something in it, and the revision leaves nothing. */
export function isEmptied({ body }: ParsedFile, revision: Revision): boolean {
  const items = itemsOf(body);
  return items.length > 0 && items.every((item) => revision.isGone(item));
}

/** The file as it stays in the old root. */
export const revised = (parsed: ParsedFile, revision: Revision): string =>
  parsed.file.isJson ? reviseJson(parsed, revision) : reviseNative(parsed, revision);

/** The part of the file that goes to the new root. Null if none does. */
export function extracted(parsed: ParsedFile, revision: Revision): string | null {
  if (itemsOf(parsed.body).every((item) => revision.isGone(item))) return null;
  return parsed.file.isJson ? reviseJson(parsed, revision) : extractNative(parsed, revision);
}
