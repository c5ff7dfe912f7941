import type { MapApi, MapRequest, ProjectMap } from '../protocol/map';
import type { Host } from './host';
import { affectedOn, changesOfRoots } from './map-comparison';
import type { Projects } from './projects';

export function mapApi(projects: Projects, host: Host): MapApi {
  async function projectMap({ project, environment, typed }: MapRequest): Promise<ProjectMap> {
    const given = projects.get(project);
    const { mapOf } = await import('../map/map');
    return mapOf(given, environment, { typed, onProgress: (progress) => host.report({ task: 'map', ...progress }) });
  }

  return {
    projectMap,
    affectedRoots: async (request) => (await affectedOn(request, projects, host)) ?? null,
    mapChangesAsMarkdown: (request) => changesOfRoots(request, projects, host),

    hasMap: async (id) => (await (await import('../map/map-roots')).rootFolders(projects.get(id))).length > 1,

    async opensOnMap(id) {
      const project = projects.get(id);
      if (project.hasModule('.')) return false;
      const { rootFolders } = await import('../map/map-roots');
      const roots = await rootFolders(project);
      return roots.length > 1 && roots.every(({ folder }) => folder !== '.');
    },

    async moduleReach(request, module) {
      const [map, { downstreamOf }] = await Promise.all([projectMap(request), import('../map/order')]);
      const users = map.modules.find(({ folder }) => folder === module)?.users ?? [];
      return { users, downstream: downstreamOf(map, users) };
    },

    async exportMap(request) {
      const [map, { mapJson }] = await Promise.all([projectMap(request), import('../export/map-json')]);
      const affected = await affectedOn(request, projects, host);
      return new Blob([mapJson(map, request.environment, affected)], { type: 'application/json' });
    },
  };
}
