// Code runs several times slower until it has been compiled, and a worker waits for seconds while a folder is chosen.
// So meanwhile it draws samples, and keeps nothing of that.
import { memorySource, Project } from '../config/project';
import { NO_INPUTS } from '../lib/no-inputs';
import { NO_FILTERS } from '../lib/view-options';
import type { Api } from '../protocol/api';
import type { Picture } from '../protocol/picture';
import type { ViewRequest } from '../protocol/view';
import { EXAMPLE, largeRoot } from './samples';

/** The page has its own warming up to do first. */
const PAUSE_MS = 400;
/**
 * The sizes of the large samples. Only code that has run often is optimised, and while a root opens that would take a
 * core from it. They grow as the code gets faster, so that no step takes long.
 */
const CALLS = [4, 8, 16, 24, 32, 48, 48, 48, 48, 48, 48, 48];
const VIEW: ViewRequest = {
  ...NO_FILTERS,
  lens: { kind: 'all' },
  grouping: 'auto',
  referrers: false,
  stage: { width: 830, height: 750 },
};

const pause = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** It gives up between steps, and each module is one, so that a folder never waits for long. */
async function draw(
  api: Api<Project>,
  files: Map<string, string>,
  isIdle: () => boolean,
): Promise<Picture | undefined> {
  async function makeWay(): Promise<void> {
    await pause();
    if (!isIdle()) throw new DOMException('A folder is opening.', 'AbortError');
  }

  const request = { project: 'sample', root: '.', inputs: NO_INPUTS };
  const source = memorySource(files);
  await api.addProject(request.project, new Project({ ...source, prepare: makeWay }));
  try {
    await api.rootSummary(request);
    await makeWay();
    return await api.drawView(request, VIEW);
  } catch {
    return undefined;
  } finally {
    await api.dropProject(request.project);
  }
}

async function goOn(api: Api<Project>, isIdle: () => boolean): Promise<void> {
  await pause(PAUSE_MS);
  // The map and Terragrunt need the evaluator before their first picture. A failure is said when it is needed.
  if (isIdle()) await import('../facts/load-facts').catch(() => {});
  for (const calls of CALLS) if (isIdle()) await draw(api, largeRoot(calls), isIdle);
}

/** Gives the example's picture. */
export async function warmUp(api: Api<Project>, isIdle: () => boolean): Promise<Picture | undefined> {
  const picture = await draw(api, EXAMPLE, isIdle);
  void goOn(api, isIdle);
  return picture;
}
