import { Refusal } from '../config/project';
import { chooseRoot } from '../config/roots';
import { unitFileIn } from '../config/unit-files';
import { NO_INPUTS } from '../lib/no-inputs';
import { worstFirst } from '../lib/worst-first';
import type { ProjectApi, RootRequest } from '../protocol/api';
import type { Refused, RootSummary } from '../protocol/project';
import { listRoots } from '../resolve/read-root';
import type { ResolvedRoot } from '../resolve/resolved-root';
import type { Host } from './host';
import type { Projects } from './projects';

function summarise({ folder, graph }: ResolvedRoot): RootSummary {
  const origin = graph.root.scope.module.unit;
  return {
    root: folder,
    unit: origin && { sourceFolder: origin.sourceFolder },
    blocks: graph.blocks.length,
    resources: graph.nodes.filter(({ kind }) => kind === 'resource').length,
    opaqueCalls: graph.nodes.filter(({ opaque }) => opaque).length,
    files: graph.root.modules.flatMap(({ files, unit }) =>
      [...(unit?.files ?? []), ...files].map(({ file }) => file.path),
    ),
  };
}

async function unlessRefused<Answer>(answer: () => Promise<Answer>): Promise<Answer | Refused> {
  try {
    return await answer();
  } catch (error) {
    if (error instanceof Refusal) return { failure: error.diagnostic };
    throw error;
  }
}

export function projectApi<Folder>(projects: Projects, host: Host<Folder>): ProjectApi<Folder> {
  const resolve = (request: RootRequest): Promise<ResolvedRoot> =>
    projects.resolve(request, (progress) => host.report({ task: 'open', ...progress }));

  return {
    addProject: async (id, folder) => projects.add(id, host.projectOf(folder)),
    dropProject: async (id) => projects.drop(id),
    findRoot: (id, wanted) => unlessRefused(async () => ({ root: chooseRoot(projects.get(id), wanted) })),
    listRoots: async (id) => listRoots(projects.get(id)),

    rootSummary: (request) =>
      unlessRefused(async () => {
        const root = await resolve(request);
        // With nothing to draw, the error that explains it is the whole answer.
        const [worst] = root.graph.nodes.length === 0 ? worstFirst(root.graph.diagnostics) : [];
        if (worst?.severity !== 'error') return { summary: summarise(root) };
        return { failure: (await root.facts()).secrets.cleared(worst) };
      }),

    async expectRoot(id, root) {
      const project = projects.get(id);
      if (project.hasModule(root) && !unitFileIn(project, root))
        await resolve({ project: id, root, inputs: NO_INPUTS });
    },

    identifyFile: async (file) => (await import('../facts/load-state-and-schemas')).identifyFile(file),

    async checkIgnoreRule(rule) {
      const parsed = (await import('../compare/rules/ignored')).parseIgnoreRule(rule);
      return typeof parsed === 'string' ? parsed : null;
    },
  };
}
