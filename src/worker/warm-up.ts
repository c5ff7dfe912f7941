// Code runs several times slower until it has been compiled, and a worker waits for seconds while a folder is chosen.
// So meanwhile it draws the example, and keeps nothing of that.
import { NO_INPUTS } from './lib/no-inputs';
import { NO_FILTERS } from './lib/view-options';
import type { Api, ContentsOf, FolderPaths } from './protocol/api';
import type { ViewRequest } from './protocol/view';

const FILES = import.meta.glob<string>('./**/*.tf', {
  base: '/example/shop',
  query: '?raw',
  import: 'default',
  eager: true,
});
const ROUNDS = 12;
const VIEW: ViewRequest = {
  ...NO_FILTERS,
  lens: { kind: 'all' },
  grouping: 'auto',
  referrers: false,
  stage: { width: 830, height: 750 },
};

export async function warmUp(api: Api<[FolderPaths, ContentsOf]>, isIdle: () => boolean): Promise<void> {
  const request = { project: 'example', root: '.', inputs: NO_INPUTS };
  const folder = { name: '', paths: Object.keys(FILES).map((path) => path.slice('./'.length)), links: [] };
  const contentsOf: ContentsOf = async (paths) => paths.map((path) => new Blob([FILES[`./${path}`] ?? '']));
  const round = [
    () => api.addProject(request.project, [folder, contentsOf]),
    () => api.rootSummary(request),
    () => api.drawView(request, VIEW),
  ];
  for (const step of Array.from({ length: ROUNDS }, () => round).flat()) {
    await new Promise((resolve) => setTimeout(resolve));
    if (!isIdle()) break;
    await step();
  }
  await api.dropProject(request.project);
}
