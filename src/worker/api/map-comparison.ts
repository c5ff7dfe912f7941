// The map's comparison with the baseline that its request names.
import { type Project, Refusal } from '../config/project';
import type { RootChanges } from '../export/map-markdown';
import { keyOf } from '../lib/key-of';
import { lastAnswer } from '../lib/last-answer';
import type { Affected } from '../protocol/affected';
import type { MapRequest } from '../protocol/map';
import type { Progress } from '../protocol/project';
import type { Host } from './host';
import type { Projects } from './projects';
import { reporterOf } from './reporter';

const lastAffected = lastAnswer<Project, Promise<Affected>>();

/** Undefined if the request names no baseline. */
export function affectedOn(
  { project, baseline, typed }: MapRequest,
  projects: Projects,
  host: Host,
): Promise<Affected> | undefined {
  if (!baseline) return undefined;
  const sides = { before: projects.get(baseline.project), after: projects.get(project) };
  const onProgress = (progress: Progress): void => host.report({ task: 'map', ...progress });
  return lastAffected(sides.after, keyOf([baseline.project, typed]), async () =>
    (await import('../affected/affected')).findAffected(sides, { typed, onProgress }),
  );
}

export async function changesOfRoots(map: MapRequest, projects: Projects, host: Host): Promise<string> {
  const [affected, { mapMarkdown }] = await Promise.all([
    affectedOn(map, projects, host),
    import('../export/map-markdown'),
  ]);
  if (!affected) throw new Error('No baseline is open.');
  const { project, baseline, typed } = map;

  async function changesOf(folder: string): Promise<RootChanges> {
    const request = { project, root: folder, inputs: { varFiles: [], typed }, baseline };
    try {
      return await reporterOf({ request, root: await projects.resolve(request), projects, host });
    } catch (error) {
      if (error instanceof Refusal) return error.diagnostic.summary;
      throw error;
    }
  }

  return mapMarkdown(affected, changesOf);
}
