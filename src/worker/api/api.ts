import type { Api, RootApi, RootCalls, RootRequest } from '../protocol/api';
import type { MapRequest } from '../protocol/map';
import type { ViewRequest } from '../protocol/view';
import { bundleApi } from './bundle-api';
import { carveApi } from './carve-api';
import { compareApi } from './compare-api';
import { factsApi } from './facts-api';
import type { Host } from './host';
import { inspectApi } from './inspect-api';
import { mapApi } from './map-api';
import { mapViewApi } from './map-view-api';
import { planApi } from './plan-api';
import { problemsApi } from './problems-api';
import { projectApi } from './project-api';
import { Projects } from './projects';
import type { Handlers, RootContext } from './root-context';
import { viewApi } from './view-api';

const ROOT_HANDLERS: Handlers<RootCalls> = {
  ...problemsApi,
  ...factsApi,
  ...viewApi,
  ...inspectApi,
  ...carveApi,
  ...bundleApi,
  ...compareApi,
  ...planApi,
};

type AnyHandler<Subject> = (subject: Subject, ...args: never[]) => Promise<unknown>;

/** The first picture and a click's marks come from the graph alone, so they do not wait for the folder's other files. */
function needsOnlyGraph(name: string, [view]: unknown[]): boolean {
  if (name === 'drawView' || name === 'markParts') return (view as ViewRequest).lens.kind !== 'split';
  return name === 'treeChildren' || name === 'partMembers';
}

export function createApi<Folder>(host: Host<Folder>): Api<Folder> {
  const projects = new Projects();
  const map = mapApi(projects, host);
  const onMap: Record<string, AnyHandler<MapRequest>> = mapViewApi(map, projects, host);
  const withContext =
    (name: string, handler: AnyHandler<RootContext>) =>
    async (request: RootRequest | MapRequest, ...args: never[]) => {
      if (!('root' in request)) return onMap[name]?.(request, ...args);
      const root = await projects.resolve(request);
      if (!needsOnlyGraph(name, args)) await root.project.prepareAll();
      return handler({ request, root, projects, host }, ...args);
    };
  const rootApi = Object.entries(ROOT_HANDLERS).map(([name, handler]) => [name, withContext(name, handler)]);
  return { ...projectApi(projects, host), ...map, ...(Object.fromEntries(rootApi) as RootApi) };
}
