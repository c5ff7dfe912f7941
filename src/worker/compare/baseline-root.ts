// Finds, in the baseline folder, the root that is shown.

import { configurationFiles } from '../config/file-names';
import type { Project } from '../config/project';
import { unitFileIn } from '../config/unit-files';

const hasConfiguration = (project: Project, folder: string): boolean =>
  project.hasModule(folder) || unitFileIn(project, folder) !== undefined;

export const foldersWithConfiguration = (project: Project): string[] =>
  [...project.folders.keys()]
    .filter((folder) => !/(^|\/)\.[^/]/.test(folder) && hasConfiguration(project, folder))
    .sort();

const segmentsOf = ({ name }: Project, folder: string): string[] => [
  name,
  ...(folder === '.' ? [] : folder.split('/')),
];

/**
 * The same path if it is there. Otherwise the two folders may have been opened at different depths: then it is
 * the one folder whose path ends the same way, or the baseline folder itself if that has the root's files.
 */
export function findBaselineRoot(baseline: Project, shown: Project, root: string): string | undefined {
  if (hasConfiguration(baseline, root)) return root;
  // A git revision is the same folder at the same depth.
  if ([baseline, shown].some(({ source }) => source.details?.revision)) return undefined;
  const wanted = segmentsOf(shown, root);
  const candidates = foldersWithConfiguration(baseline).filter((folder) => {
    const segments = segmentsOf(baseline, folder);
    const shared = Math.min(segments.length, wanted.length);
    // The outermost name is the one that users change between checkouts.
    const telling = Math.max(1, shared - 1);
    const isOtherRoot = hasConfiguration(shown, folder) && folder !== '.';
    return !isOtherRoot && segments.slice(-telling).join('/') === wanted.slice(-telling).join('/');
  });
  if (candidates.length === 1) return candidates[0];
  const own = configurationFiles(shown.folders.get(root));
  const sharesFiles = configurationFiles(baseline.folders.get('.')).some((name) => own.includes(name));
  return sharesFiles && !shown.hasModule('.') ? '.' : undefined;
}
