// The roots to plan in one folder of a repository, where changes and reads outside that folder count too.
import { join } from 'pathe';
import type { Sides } from '../compare/changes/model';
import { pathFrom } from '../config/file-names';
import { Project } from '../config/project';
import type { SurveyOptions } from '../map/survey';
import type { Affected, Reason } from '../protocol/affected';
import { findAffected } from './affected';
import { changedPaths } from './changed-files';
import { rootsOfBoth } from './changed-roots';

/** `inner` is what `around` has at `folder`. It says which folders are roots, and the answer's paths start there. */
export async function findAffectedWithin(
  around: Sides<Project>,
  folder: string,
  inner: Sides<Project>,
  options: SurveyOptions,
): Promise<Affected> {
  const { roots } = await rootsOfBoth(inner, await changedPaths(inner), options.typed);
  const rootsOn = (side: keyof Sides<Project>): string[] => roots[side].map((root) => join(folder, root.folder));
  const knowing = (side: keyof Sides<Project>): Project => {
    const { source, name } = around[side];
    return new Project({ ...source, details: { ...source.details, knownRoots: rootsOn(side) } }, name);
  };
  const whole = await findAffected({ before: knowing('before'), after: knowing('after') }, options);

  const [had, has] = [new Set(rootsOn('before')), new Set(rootsOn('after'))];
  const moved = (path: string): string => pathFrom(folder, path) || '.';
  const inside = (folders: readonly string[]): string[] => folders.filter((each) => has.has(each)).map(moved);
  const movedReason = ({ kind, path, certain, text }: Reason): Reason => ({
    kind,
    path: moved(path),
    certain,
    text: text.replace(` ${path}, which`, () => ` ${moved(path)}, which`),
  });
  return {
    roots: whole.roots
      .filter((root) => has.has(root.folder))
      .map((root) => ({ ...root, folder: moved(root.folder), reasons: root.reasons.map(movedReason) })),
    waves: whole.waves.map(inside).filter(({ length }) => length > 0),
    rings: whole.rings.map(inside).filter(({ length }) => length > 1),
    removed: whole.removed
      .filter((root) => had.has(root.folder))
      .map((root) => ({ ...root, folder: moved(root.folder), readers: inside(root.readers) })),
    reachOutside: inside(whole.reachOutside),
  };
}
