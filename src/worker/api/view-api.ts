import { partitionOf } from '../carve/model/partition';
import { comparisonChanges } from '../diagrams/comparison';
import { listProviders } from '../diagrams/root/filters';
import { readersLayer } from '../diagrams/root/readers';
import { rootDiagram } from '../diagrams/root/root';
import type { Graph } from '../graph/model';
import { capped } from '../lib/capped';
import { environmentIn } from '../lib/environment';
import { keyOf } from '../lib/key-of';
import { lastAnswer } from '../lib/last-answer';
import { NO_FILTERS } from '../lib/view-options';
import type { PartKey } from '../protocol/split';
import type { Lens, OutlineRequest, PartToMark, ViewApi, ViewRequest } from '../protocol/view';
import type { ResolvedRoot } from '../resolve/resolved-root';
import type { Changes } from '../view/diagram';
import { type Instances, instancesLayer } from '../view/layers/instances';
import { type MarkedPart, partsLayer } from '../view/layers/parts';
import { edgeContents, locate } from '../view/queries';
import { linksOfTie } from '../view/references';
import type { DiagramSource } from '../view/scene/scene';
import { outlineChildren, outlinePath } from '../view/tree/outline';
import { drawView, type View } from '../view/view';
import { comparisonOf } from './comparison';
import { listRoutes, rootHops } from './hops';
import { importCarving } from './parts-api';
import { planOf } from './plan';
import type { Handlers, RootContext } from './root-context';

/** By address, because a comparison draws a graph of its own. */
async function instancesIn(root: ResolvedRoot): Promise<Instances> {
  const facts = await root.facts();
  return ({ address }) => {
    const node = root.graph.byAddress.get(address);
    return node ? facts.instances(node) : null;
  };
}

const markedParts = ({ graph }: ResolvedRoot, parts: readonly PartToMark[]): MarkedPart[] =>
  partitionOf(
    graph,
    parts.map(({ name, patterns }) => ({ name, patterns: [...patterns] })),
  ).parts.map(({ request: { name = '' }, members }) => ({
    name,
    members: [...members].map(({ address }) => address),
  }));

const membersOf = (root: ResolvedRoot, patterns: readonly string[]): string[] =>
  markedParts(root, [{ patterns }]).flatMap(({ members }) => members);

/** What the canvas draws for a request. The roots to be are a diagram of their own, with no groups and no filters. */
async function drawnFor(context: RootContext, request: ViewRequest): Promise<[DiagramSource, ViewRequest]> {
  const { root } = context;
  const { lens, stage, hiddenEdges } = request;
  if (lens.kind === 'split') {
    const [{ rootsToBe, SplitModel }, { splitSource }] = await Promise.all([
      importCarving(),
      import('../diagrams/split'),
    ]);
    const partition = partitionOf(root.graph, lens.parts);
    const blocksOf = (key: PartKey) => (key === 'rest' ? partition.rest : partition.parts[key])?.members ?? [];
    const source = splitSource(rootsToBe(new SplitModel(root, partition)), blocksOf);
    return [source, { ...NO_FILTERS, hiddenEdges, lens, stage, grouping: 'module', referrers: false }];
  }
  const members = lens.kind === 'carve' && { lens: { ...lens, members: membersOf(root, lens.members) } };
  return [await sourceOf(context, request), { ...request, ...members }];
}

/** A plan and a comparison use the same signs for different things, so a picture has the marks of one. */
async function changesOf(context: RootContext): Promise<{ graph: Graph; changes?: Changes }> {
  const { baseline, marksBaseline } = context.request;
  const plan = baseline && marksBaseline ? undefined : await planOf(context);
  if (plan) return { graph: plan.graph, changes: (await import('../diagrams/plan')).planChanges(plan) };
  const overlay = (await comparisonOf(context))?.overlay;
  return { graph: overlay?.graph ?? context.root.graph, changes: overlay && comparisonChanges(overlay) };
}

/** A lens that picks blocks shows module calls whole, whatever the grouping. */
async function sourceOf(context: RootContext, request: OutlineRequest & { lens?: Lens }): Promise<DiagramSource> {
  const { hideOff, grouping, parts = [], lens = { kind: 'all' } } = request;
  const { root } = context;
  const options = {
    parts: grouping === 'part' ? markedParts(root, parts) : [],
    across: lens.kind === 'all' || lens.kind === 'changes' ? grouping : undefined,
  };
  const { graph, changes } = await changesOf(context);
  return { diagram: rootDiagram(graph, hideOff ? await instancesIn(root) : undefined, options), changes };
}

/** Marks, counts and clicks all ask about the view that was drawn last. */
const lastView = lastAnswer<ResolvedRoot, View>();

async function viewOf(context: RootContext, request: ViewRequest): Promise<View> {
  const { baseline, plan, marksBaseline } = context.request;
  const drawn = await drawnFor(context, request);
  return lastView(context.root, keyOf([request, baseline, plan, marksBaseline]), () => drawView(...drawn));
}

export const viewApi: Handlers<ViewApi> = {
  drawView: async (context, request) => (await viewOf(context, request)).picture,
  drawMatrix: async (context, request) =>
    (await import('../view/matrix/matrix')).matrixOf((await viewOf(context, request)).scene),
  markParts: async (context, request, parts) =>
    partsLayer((await viewOf(context, request)).scene, markedParts(context.root, parts)),
  markInstances: async (context, request) =>
    instancesLayer((await viewOf(context, request)).scene, await instancesIn(context.root)),
  async markReaders(context, request) {
    const { project, folder, inputs } = context.root;
    const map = await (await import('../map/map')).mapOf(project, undefined, { typed: environmentIn(inputs.typed) });
    return readersLayer((await viewOf(context, request)).scene, map, folder);
  },
  locateInView: async (context, request, id) => locate((await viewOf(context, request)).scene, id),
  edgeContents: async (context, request, from, to) => edgeContents((await viewOf(context, request)).scene, from, to),
  async edgeReferences(context, request, from, to, limit) {
    const { scene } = await viewOf(context, request);
    const hopOf = await rootHops(context, scene);
    return capped(
      linksOfTie(scene, from, to),
      ({ link, target }) => ({ ...hopOf(link), target: target.address }),
      limit,
    );
  },
  async listRoutes(context, request, limit) {
    const { scene } = await viewOf(context, request);
    return listRoutes(scene, await rootHops(context, scene), limit);
  },
  listProviders: async ({ root }) => listProviders(root.graph),
  treeChildren: async (context, request, id) =>
    outlineChildren((await sourceOf(context, request)).diagram, request, id),
  treePath: async (context, request, id) => outlinePath((await sourceOf(context, request)).diagram, request, id),

  async exportPicture(context, request, { parts, ...options }) {
    const { root } = context;
    const { exportPicture } = await import('../export/picture/export-picture');
    const [instances, marked] = [await instancesIn(root), markedParts(root, parts)];
    const lens = options.extent === 'root' ? ({ kind: 'all' } as const) : request.lens;
    return exportPicture(...(await drawnFor(context, { ...request, lens })), {
      ...options,
      title: root.folder === '.' ? root.project.name : `${root.project.name}/${root.folder}`,
      layersOver: async (scene) => [
        await instancesLayer(scene, instances),
        // On the page, fading leads the eye for a moment. In a file it would only make text hard to read.
        partsLayer(scene, marked, false),
      ],
    });
  },
};
