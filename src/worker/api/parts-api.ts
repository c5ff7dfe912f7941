import { partitionOf } from '../carve/model/partition';
import { checkJsonSize } from '../export/limits';
import { isBlock } from '../graph/model';
import { decodeText } from '../lib/text';
import type { PartsApi } from '../protocol/parts';
import { comparisonOf } from './comparison';
import { planOf } from './plan';
import { problemsApi } from './problems-api';
import type { Handlers } from './root-context';

export const importCarving = () => import('../carve/carving');
const importRestore = () => import('../export/json-restore');

const textOf = async (file: Blob): Promise<string> => decodeText(new Uint8Array(await file.arrayBuffer()));

/** It needs no root, so the map answers it too. */
export const exportedRoot = async (_: unknown, file: Blob): Promise<string | null> =>
  (await importRestore()).exportedRoot(await textOf(file));

export const partsApi: Handlers<PartsApi> = {
  async partMembers({ root }, parts) {
    return partitionOf(root.graph, parts).parts.map(({ members }) => [...members].map(({ address }) => address));
  },

  async previewSplit({ root }, split, evaluated) {
    const { previewOf, evaluatedModel, SplitModel } = await importCarving();
    if (evaluated) return previewOf(await evaluatedModel(root, split));
    return previewOf(new SplitModel(root, partitionOf(root.graph, split.parts, split.answers)));
  },

  async splitRepairs({ root }, split) {
    const { repairsOf, evaluatedModel } = await importCarving();
    return repairsOf(await evaluatedModel(root, split));
  },

  async assignBlocks({ root: { graph } }, parts, addresses, to, toggle) {
    const { assign, movesTo } = await importCarving();
    const blocks = addresses.flatMap((address) => graph.byAddress.get(address)?.top ?? []).filter(isBlock);
    const partition = partitionOf(graph, parts);
    const areThere = blocks.every((block) => partition.partOf(block).key === to);
    return assign(graph, parts, movesTo(blocks, toggle && areThere ? 'rest' : to));
  },

  mergeParts: async ({ root }, parts, from, into) =>
    (await importCarving()).merge(partitionOf(root.graph, parts), [from], into),

  async exportSplit(context, split) {
    checkJsonSize(context.root.graph);
    const [{ evaluatedModel }, { exportJson }] = await Promise.all([importCarving(), import('../export/json')]);
    const [model, diagnostics, compared, planned] = await Promise.all([
      evaluatedModel(context.root, split),
      problemsApi.codeDiagnostics(context),
      comparisonOf(context),
      planOf(context),
    ]);
    const isReleasing = model.partition.leaving.length === 1 && split.parts.some(({ mode }) => mode === 'release');
    const parts = split.parts.map((part) => ({ ...part, mode: undefined }));
    return exportJson({
      model,
      unreleased: isReleasing ? await evaluatedModel(context.root, { ...split, parts }) : model,
      diagnostics: [...diagnostics, ...(compared?.notes ?? [])],
      comparison: compared?.comparison ?? null,
      plan: planned?.plan,
    });
  },

  restoreSplit: async ({ root }, file) => (await importRestore()).restoreSplit(root, await textOf(file)),

  exportedRoot,
};
