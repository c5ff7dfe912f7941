// Var files, of which each root gets only the values that it declares.
import { basename, dirname } from 'pathe';
import type { Estate } from '../../../config/estate';
import { configurationFiles } from '../../../config/file-names';
import { automaticVarFiles } from '../../../facts/scope/var-files';
import type { Finding, VarFile } from '../../../protocol/split';
import type { ParsedFile } from '../../../syntax/parse';
import { leavesFolder, relativePath } from '../../verdict/path-patterns';
import { parseVarFile } from '../../verdict/var-files';
import { Revision } from '../text/revision';

export interface ValuesFile {
  parsed: ParsedFile;
  use: VarFile['use'];
  /** Relative to the root, if it belongs to this root alone. */
  ownPath: string | undefined;
}

/** Whether `folder` lies in the root, and not in a module or another root within it. */
export function belongsTo(estate: Estate, root: string, folder: string): boolean {
  if (leavesFolder(relativePath(root, folder))) return false;
  for (let at = folder; at !== root; at = dirname(at)) {
    if (basename(at).startsWith('.') || configurationFiles(estate.folders.get(at)).length > 0) return false;
  }
  return true;
}

/** The var files of a root. One that counts and cannot be read is a blocker; any other is left alone. */
export async function readVarFiles(
  estate: Estate,
  root: string,
  chosen: readonly string[],
): Promise<(ValuesFile | Finding)[]> {
  const uses = new Map<string, VarFile['use']>();
  const found = estate.source.paths.filter(
    (path) => /\.tfvars(\.json)?$/.test(path) && belongsTo(estate, root, dirname(path)),
  );
  for (const path of automaticVarFiles(estate, root)) uses.set(path, 'auto');
  for (const path of chosen) uses.set(path, uses.get(path) ?? 'chosen');
  for (const path of found.sort()) uses.set(path, uses.get(path) ?? 'other');
  const read = await Promise.all(
    [...uses].map(async ([path, use]): Promise<(ValuesFile | Finding)[]> => {
      const parsed = parseVarFile(path, await estate.readText(path));
      if ('code' in parsed) return use === 'other' ? [] : [parsed];
      return [{ parsed, use, ownPath: belongsTo(estate, root, dirname(path)) ? relativePath(root, path) : undefined }];
    }),
  );
  return read.flat();
}

export function withoutValues({ parsed }: ValuesFile, isDropped: (name: string) => boolean): Revision {
  const revision = new Revision();
  for (const attribute of parsed.body.attributes) if (isDropped(attribute.name)) revision.drop(attribute);
  return revision;
}
