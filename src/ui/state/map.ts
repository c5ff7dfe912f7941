// The map of the opened folder. The page keeps its work as it does a root's, so views and selections need nothing more.
import { keyOf } from '../../worker/lib/key-of';
import type { Affected } from '../../worker/protocol/affected';
import type { MapRequest, ProjectMap } from '../../worker/protocol/map';
import { showToast } from '../kit/toast';
import { isMapShown, MAP } from './page/model';
import { mapRequestOf, useProject } from './project';
import { useWorkerQuery } from './query';
import { dispatch, pageNow, usePage, workNow } from './store';

export const useIsMapShown = (): boolean => usePage(isMapShown);

/** Whether the folder has several roots. It is asked after the first picture. */
export function useHasMap(): boolean {
  const project = useProject(({ project, isDrawn }) => (isDrawn ? project : undefined));
  const isShown = useIsMapShown();
  return useWorkerQuery('hasMap', project ? [project] : null).data === true || isShown;
}

/** Undefined unless the folder has a map. Inside a root it names no environment. */
export function useMapRequest(): MapRequest | undefined {
  const project = useProject((state) => state.project);
  usePage((state) => project && keyOf(mapRequestOf(state, project)));
  return useHasMap() && project ? mapRequestOf(pageNow(), project) : undefined;
}

export function useMap(): ProjectMap | undefined {
  const request = useMapRequest();
  return useWorkerQuery('projectMap', request ? [{ ...request, baseline: undefined }] : null).data;
}

/** Undefined unless the map is shown and compared, and until the answer is there. */
export function useAffected(): Affected | undefined {
  const request = useMapRequest();
  return useWorkerQuery('affectedRoots', request?.baseline ? [request] : null).data ?? undefined;
}

/** The map of a comparison has boxes for the roots that are gone. */
function isGone(root: string): boolean {
  const files = useProject.getState().folder?.files ?? [];
  const start = root === '.' ? '' : `${root}/`;
  const isCode = ({ path }: { path: string }): boolean =>
    path.startsWith(start) && /^([^/]*\.(tf|tofu)|terragrunt\.hcl)(\.json)?$/.test(path.slice(start.length));
  return root !== MAP && pageNow().baseline !== undefined && !files.some(isCode);
}

export const showMap = (): void => dispatch({ type: 'open-root', root: MAP });

/** `address` is a node of that root to select. */
export function enterRoot(root: string, address?: string): void {
  if (isGone(root)) {
    showToast({ text: `${root} is only in the baseline, so it cannot be opened.` });
    return;
  }
  dispatch({ type: 'open-root', root });
  if (address) dispatch({ type: 'select', selection: { kind: 'node', address } });
}

/** Goes to the map, with a root selected. */
export const showOnMap = (root: string): void => enterRoot(MAP, root);

export function showModule(folder: string): void {
  dispatch({ type: 'select', selection: undefined });
  dispatch({ type: 'show-lens', lens: { kind: 'module', folder } });
}

/** Undefined shows all at once. The groups of another environment are others, so they open as they fit. */
export function chooseEnvironment(environment: string | undefined): void {
  if (environment === workNow().view.environment) return;
  dispatch({ type: 'select', selection: undefined });
  dispatch({ type: 'set-view', view: { environment, open: undefined }, isMove: true });
}
