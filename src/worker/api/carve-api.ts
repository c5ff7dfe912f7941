import { splitPatterns } from '../address/pattern';
import { partitionOf } from '../carve/model/partition';
import type { CarveApi } from '../protocol/carve';
import { importCarving, partsApi } from './parts-api';
import type { Handlers } from './root-context';

export const carveApi: Handlers<CarveApi> = {
  ...partsApi,

  async readPatterns({ root: { graph } }, text) {
    const { problemsOf } = await importCarving();
    const patterns = splitPatterns(text);
    const { members, reports } = partitionOf(graph, [{ patterns }]).partAt(0);
    return { patterns, blocks: members.size, problems: problemsOf(graph, reports) };
  },

  async proposeSplit({ root }, request) {
    const [{ proposeSplit }, { knowledgeOf }] = await Promise.all([
      import('../carve/propose/propose'),
      importCarving(),
    ]);
    return proposeSplit(root, await knowledgeOf(root), request);
  },

  async suggestCarves({ root }) {
    const { suggestCarves, knowledgeOf } = await importCarving();
    return suggestCarves(root, await knowledgeOf(root));
  },

  async easiestBlocks({ root }) {
    const { easiestBlocks, knowledgeOf } = await importCarving();
    return easiestBlocks(root, await knowledgeOf(root));
  },
};
