import { splitPatterns } from '../address/pattern';
import { type Boundary, boundaryOf } from '../carve/preview/boundary';
import { type Carve, editPatterns, resolveCarve } from '../carve/preview/members';
import { previewOf } from '../carve/preview/preview';
import { problemsOf } from '../carve/preview/problems';
import { easiestBlocks } from '../carve/preview/ranking';
import { repairsOf } from '../carve/repair/repairs';
import { suggestCarves } from '../carve/suggest/suggestions';
import { judgeCarve } from '../carve/verdict/judge';
import { type ExportedCarve, exportJson } from '../export/json';
import type { Facts } from '../facts/facts';
import { type Graph, type GraphNode, isBlock } from '../graph/model';
import type { CarveApi, CarvePreview } from '../protocol/carve';
import type { OpenedRoot } from './opened-root';
import type { Workbench } from './workbench';

/** A preview is asked for twice, before and after evaluation. */
const lastCut = new WeakMap<Graph, { key: string; carve: Carve; boundary: Boundary }>();

function cutOf(graph: Graph, patterns: string[]): { carve: Carve; boundary: Boundary } {
  const key = JSON.stringify(patterns);
  const last = lastCut.get(graph);
  if (last?.key === key) return last;
  const carve = resolveCarve(graph, patterns);
  const cut = { key, carve, boundary: boundaryOf(carve.members) };
  lastCut.set(graph, cut);
  return cut;
}

function preview(opened: OpenedRoot, patterns: string[], facts?: Facts): CarvePreview {
  const { carve, boundary } = cutOf(opened.graph, patterns);
  return previewOf(carve, boundary, judgeCarve(opened, carve.members, { facts }), facts);
}

const blocksAt = (graph: Graph, addresses: string[]): GraphNode[] =>
  addresses.flatMap((address) => graph.byAddress.get(address)?.top ?? []).filter(isBlock);

function exportedCarve(opened: OpenedRoot, facts: Facts, patterns: string[], chosen?: string): ExportedCarve | null {
  const { carve, boundary } = cutOf(opened.graph, patterns);
  const { members } = carve;
  if (members.size === 0) return null;
  const { blockers, warnings, newRoot } = judgeCarve(opened, members, { facts });
  return { patterns, members, boundary, blockers, warnings, newRoot: chosen ?? newRoot };
}

export function carveApi(workbench: Workbench): CarveApi {
  return {
    async carveMembers(patterns) {
      return [...resolveCarve(workbench.opened.graph, patterns).members].map(({ address }) => address);
    },

    async previewCarve(patterns, evaluated) {
      const { opened } = workbench;
      return preview(opened, patterns, evaluated ? await opened.facts() : undefined);
    },

    async previewAddition(kept, addresses) {
      const { opened } = workbench;
      const { graph } = opened;
      const blocks = blocksAt(graph, addresses);
      const { members } = resolveCarve(graph, kept);
      if (blocks.every((block) => members.has(block))) return null;
      const patterns = editPatterns(graph, [], blocks, true);
      const together = editPatterns(graph, kept, blocks, true);
      const facts = await opened.facts();
      return { patterns, alone: preview(opened, patterns, facts), added: preview(opened, together, facts) };
    },

    async carveRepairs(patterns) {
      const { opened } = workbench;
      return repairsOf(opened, resolveCarve(opened.graph, patterns), await opened.facts());
    },

    async editCarve(patterns, addresses, edit) {
      const { graph } = workbench.opened;
      const blocks = blocksAt(graph, addresses);
      const { members } = resolveCarve(graph, patterns);
      const include = edit === 'toggle' ? blocks.some((block) => !members.has(block)) : edit === 'add';
      return editPatterns(graph, patterns, blocks, include);
    },

    async readPatterns(text) {
      const { graph } = workbench.opened;
      const patterns = splitPatterns(text);
      const { members, reports } = resolveCarve(graph, patterns);
      return { patterns, blocks: members.size, problems: problemsOf(graph, reports) };
    },

    async suggestCarves() {
      const { opened } = workbench;
      return suggestCarves(opened, await opened.facts());
    },

    async easiestBlocks() {
      const { opened } = workbench;
      return easiestBlocks(opened.graph, await opened.facts());
    },

    async exportJson(patterns, newRoot) {
      const { opened, compare } = workbench;
      const [facts, diagnostics, compared] = await Promise.all([
        opened.facts(),
        workbench.diagnostics(),
        compare?.(opened),
      ]);
      const carve = exportedCarve(opened, facts, patterns, newRoot);
      return exportJson({ graph: opened.graph, facts, diagnostics, carve, comparison: compared?.comparison ?? null });
    },

    async restoreCarve(file) {
      const { restoreCarve } = await import('../export/json-restore');
      return restoreCarve(workbench.opened.graph, await file.text());
    },
  };
}
