import { basename, isAbsolute, join } from 'pathe';
import type { Estate } from '../../config/estate';
import { tidyFolder } from '../../config/sources';
import type { Files } from '../../eval/function-table';
import { LIMITS } from '../../protocol/limits';
import { remembered } from '../../protocol/remembered';
import { isSkipped } from '../../protocol/skipped-paths';

/** The opened folder as the file functions see it from the root module at `root`. */
export function estateFiles(estate: Estate, root: string): Files {
  const listings = new Map<string, string[]>();
  const contents = new Map<string, Uint8Array>();

  function locate(path: string): string | undefined {
    const located = tidyFolder(join(root, path));
    const isOutside = isAbsolute(path) || located === '..' || located.startsWith('../');
    return isOutside || isSkipped(located) ? undefined : located;
  }

  function below(folder: string): string[] {
    const prefix = folder === '.' ? '' : `${folder}/`;
    const inside = (): string[] => estate.source.paths.filter((path) => path.startsWith(prefix));
    return remembered(listings, folder, () => inside().map((path) => path.slice(prefix.length)));
  }

  return {
    read(path) {
      const located = locate(path);
      if (located === undefined) return 'unknowable';
      if (!estate.has(located)) return below(located).length > 0 ? 'directory' : 'missing';
      try {
        return estate.source.size(located) > LIMITS.fileBytes
          ? 'unknowable'
          : remembered(contents, located, () => estate.source.readSync(located));
      } catch {
        return 'unknowable';
      }
    },
    list(directory) {
      const located = locate(directory);
      return located === undefined ? 'unknowable' : below(located);
    },
    // Skipped folders leave no trace in the list of files, so this goes by what stands beside them.
    unlisted(directory) {
      const located = locate(directory) ?? '.';
      if (below(located).some((path) => basename(path) === 'package.json')) return 'packages';
      return located === '.' || `${root}/`.startsWith(`${located}/`) ? 'tool files' : undefined;
    },
  };
}
