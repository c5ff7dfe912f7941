import type { Estate } from '../../../config/estate';
import { inFolder } from '../../../config/file-names';
import { parseNative } from '../../../syntax/parse';
import { SourceFile } from '../../../syntax/source-file';
import { isEmptied, revised } from '../text/revise';
import { Revision } from '../text/revision';

export const LOCK_FILE = '.terraform.lock.hcl';

/** The old root's lock file with only the providers that are used, so that the new root gets the same versions. */
export async function lockFileFor(
  estate: Estate,
  root: string,
  isUnused: (source: string) => boolean,
): Promise<string | null> {
  const path = inFolder(root, LOCK_FILE);
  const file = estate.has(path) && (await estate.readText(path));
  if (!(file instanceof SourceFile)) return null;
  const parsed = parseNative(file);
  if (parsed.diagnostics.length > 0 || parsed.body.blocks.length === 0) return null;
  const revision = new Revision();
  for (const block of parsed.body.blocks) {
    const source = (block.labels[0] ?? '').toLowerCase().replace(/^registry\.(terraform\.io|opentofu\.org)\//, '');
    if (isUnused(source)) revision.drop(block);
  }
  return isEmptied(parsed, revision) ? null : revised(parsed, revision);
}
