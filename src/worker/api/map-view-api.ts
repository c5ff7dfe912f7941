// The calls that the canvas, the outline, search and the source view make, where they are about the map.
import { dirname } from 'pathe';
import { searchMap } from '../inspect/search';
import { keyOf } from '../lib/key-of';
import { lastAnswer } from '../lib/last-answer';
import { NO_INPUTS } from '../lib/no-inputs';
import type { SharedCalls } from '../protocol/api';
import type { MapApi, MapRequest, ModuleReach, ProjectMap } from '../protocol/map';
import type { ViewRequest } from '../protocol/view';
import { edgeContents, locate } from '../view/queries';
import type { DiagramSource } from '../view/scene/scene';
import { outlineChildren, outlinePath } from '../view/tree/outline';
import { drawView, type View } from '../view/view';
import { listRoutes, mapHops } from './hops';
import type { Host } from './host';
import { inspectApi } from './inspect-api';
import { affectedOn } from './map-comparison';
import { exportedRoot } from './parts-api';
import type { Projects } from './projects';

type MapHandlers = {
  [Name in keyof SharedCalls]: (
    map: MapRequest,
    ...args: Parameters<SharedCalls[Name]>
  ) => ReturnType<SharedCalls[Name]>;
};

const lastView = lastAnswer<ProjectMap, View>();

/** The root that knows which values in a file are secret. */
function rootHolding({ roots, links, unresolved }: ProjectMap, file: string): string {
  const folder = dirname(file);
  const root = roots.find((each) => each.folder === folder) ?? roots.find(({ modules }) => modules.includes(folder));
  return root?.folder ?? [...links, ...unresolved].find(({ place }) => place.file === file)?.from ?? folder;
}

export function mapViewApi({ projectMap, moduleReach }: MapApi, projects: Projects, host: Host): MapHandlers {
  const sourceOf = async (map: MapRequest, reach?: ModuleReach): Promise<DiagramSource> =>
    (await import('../diagrams/map/map')).mapSource(
      await projectMap(map),
      reach,
      await affectedOn(map, projects, host),
    );

  async function drawingOf(map: MapRequest, request: ViewRequest): Promise<[DiagramSource, ViewRequest]> {
    const { lens } = request;
    if (lens.kind !== 'module') return [await sourceOf(map), request];
    const reach = await moduleReach(map, lens.folder);
    const filled = { ...lens, users: reach.users, downstream: reach.downstream };
    return [await sourceOf(map, reach), { ...request, lens: filled }];
  }

  async function viewOf(map: MapRequest, request: ViewRequest): Promise<View> {
    const drawing = await drawingOf(map, request);
    return lastView(await projectMap(map), keyOf([request, map.baseline?.project]), () => drawView(...drawing));
  }

  return {
    drawView: async (map, request) => (await viewOf(map, request)).picture,
    drawMatrix: async (map, request) =>
      (await import('../view/matrix/matrix')).matrixOf((await viewOf(map, request)).scene),
    listRoutes: async (map, request, limit) =>
      listRoutes((await viewOf(map, request)).scene, mapHops(await projectMap(map)), limit),
    locateInView: async (map, request, id) => locate((await viewOf(map, request)).scene, id),
    edgeContents: async (map, request, from, to) => edgeContents((await viewOf(map, request)).scene, from, to),
    treeChildren: async (map, request, id) => outlineChildren((await sourceOf(map)).diagram, request, id),
    treePath: async (map, request, id) => outlinePath((await sourceOf(map)).diagram, request, id),
    searchRoot: async (map, query) => searchMap(await projectMap(map), query),

    exportedRoot,

    async exportPicture(map, request, options) {
      const { exportPicture } = await import('../export/picture/export-picture');
      const { name } = projects.get(map.project);
      const isChosen = (await projectMap(map)).environments.includes(map.environment ?? '');
      const title = `The roots of ${name}${isChosen ? `, in ${map.environment}` : ''}`;
      const drawing = await drawingOf(map, options.extent === 'root' ? { ...request, lens: { kind: 'all' } } : request);
      return exportPicture(...drawing, { ...options, title, layersOver: async () => [] });
    },

    async sourceText(map, path) {
      const request = { project: map.project, root: rootHolding(await projectMap(map), path), inputs: NO_INPUTS };
      const source = await inspectApi.sourceText(
        { request, root: await projects.resolve(request), projects, host },
        path,
        '',
      );
      // A link would select a node, and the map has none of a root's.
      return 'text' in source ? { ...source, links: [], calls: 1 } : source;
    },
  };
}
