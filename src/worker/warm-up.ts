// Code runs several times slower until it has been compiled, and a worker waits for seconds while a folder is chosen.
// So meanwhile it draws the example, and keeps nothing of that.
import { memorySource, Project } from './config/project';
import { NO_INPUTS } from './lib/no-inputs';
import { NO_FILTERS } from './lib/view-options';
import type { Api } from './protocol/api';
import type { Picture } from './protocol/picture';
import type { ViewRequest } from './protocol/view';

const FILES = import.meta.glob<string>('./**/*.tf', {
  base: '/example/shop',
  query: '?raw',
  import: 'default',
  eager: true,
});
const EXAMPLE = new Map(Object.entries(FILES).map(([path, text]) => [path.slice('./'.length), text]));
/** The page has its own warming up to do first. */
const PAUSE_MS = 400;
const VIEW: ViewRequest = {
  ...NO_FILTERS,
  lens: { kind: 'all' },
  grouping: 'auto',
  referrers: false,
  stage: { width: 830, height: 750 },
};

const pause = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** The map and Terragrunt need the evaluator before their first picture. A failure is said when it is needed. */
async function loadEvaluator(isIdle: () => boolean): Promise<void> {
  await pause(PAUSE_MS);
  if (isIdle()) await import('./facts/load-facts').catch(() => {});
}

/** Gives the example's picture. It gives up between steps, so that a folder never waits for more than one. */
export async function warmUp(api: Api<Project>, isIdle: () => boolean): Promise<Picture | undefined> {
  const request = { project: 'example', root: '.', inputs: NO_INPUTS };
  await api.addProject(request.project, new Project(memorySource(EXAMPLE)));
  if (await pause().then(isIdle)) await api.rootSummary(request);
  const picture = (await pause().then(isIdle)) ? await api.drawView(request, VIEW) : undefined;
  await api.dropProject(request.project);
  void loadEvaluator(isIdle);
  return picture;
}
