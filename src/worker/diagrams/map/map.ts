// A project's map as a diagram, with its waves and its faults as a layer.
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import { byText } from '../../lib/text-order';
import { counted } from '../../lib/wording';
import type { Affected } from '../../protocol/affected';
import type { MapLink, MapRoot, ModuleReach, ProjectMap } from '../../protocol/map';
import type { ArrowKind, Badge, Layer, LegendItem } from '../../protocol/picture';
import { layerOf } from '../../view/layers/layer';
import { arrowId, type DiagramSource, figureOf, type Scene } from '../../view/scene/scene';
import { mapChanges, removedBoxes, removedReads } from './changes';
import { type RootBox, type RootNode, rootsDiagram } from './roots';

function kindOf({ kind, certain, outputs, wholeUses }: MapLink): ArrowKind {
  if (kind === 'by-name') return 'by-name';
  if (!certain) return 'uncertain';
  return kind === 'terragrunt' && outputs.length + wholeUses.length === 0 ? 'order' : 'read';
}

const lacksOutput = ({ outputs }: MapLink): boolean => outputs.some(({ isMissing }) => isMissing);

interface Fault extends LegendItem {
  badge: Badge;
  /** A root stands here once for each time that it has the fault. */
  roots: string[];
  said(count: number): string;
}

const faultsOf = ({ roots, links, unresolved }: ProjectMap): Fault[] => [
  {
    label: 'Missing output',
    meaning: 'It reads an output that the other root lacks',
    badge: { text: '!', hue: 'danger', isSolid: true },
    roots: links.flatMap(({ from, outputs }) => outputs.filter(({ isMissing }) => isMissing).map(() => from)),
    said: (count) => `Reads ${counted(count, 'missing output')}`,
  },
  {
    label: 'Leads nowhere',
    meaning: 'It reads a state that no root of this folder is known to have',
    badge: { text: '?', hue: 'warning' },
    roots: unresolved.map(({ from }) => from),
    said: (count) => `${counted(count, 'read leads', 'reads lead')} nowhere`,
  },
  {
    label: 'Incomplete',
    meaning: 'Kerf could not read all of it, so it may have further arrows',
    badge: { text: '…', hue: 'warning' },
    roots: roots.flatMap(({ folder, problem }) => (problem ? folder : [])),
    said: () => 'Not read in full',
  },
];

function faultsLayer(scene: Scene, map: ProjectMap): Layer {
  const faults = faultsOf(map).map((fault) => ({ ...fault, counts: groupBy(fault.roots, String) }));
  const seen = new Set<LegendItem>();
  const figureAt = (address: string): ReturnType<typeof figureOf> => {
    const node = scene.setting.diagram.nodeAt(address);
    return node && figureOf(scene.ownerOf(node));
  };
  const broken = new Set(
    map.links.filter(lacksOutput).flatMap((link) => {
      const [from, to] = [figureAt(link.from), figureAt(link.to)];
      return from && to ? arrowId(from, to) : [];
    }),
  );
  return layerOf(scene, {
    box({ nodes, children }) {
      const own = faults
        .map((fault) => ({
          fault,
          count: nodes.reduce((sum, { address }) => sum + (fault.counts.get(address)?.length ?? 0), 0),
        }))
        .filter(({ count }) => count > 0 && !children);
      for (const { fault } of own) seen.add(fault);
      const facts = own.map(({ fault, count }) => fault.said(count));
      const bottomLeft = own.map(({ fault: { badge }, count }) =>
        count > 1 ? { ...badge, text: `${badge.text} ${count}` } : badge,
      );
      return own.length > 0 ? { bottomLeft, facts, words: facts } : undefined;
    },
    arrow: (_, id) =>
      broken.has(id)
        ? {
            hue: 'danger',
            isStrong: true,
            isRaised: true,
            sign: { text: '!', hue: 'danger' },
            words: ['missing output'],
          }
        : undefined,
    legend: () =>
      faults.filter((fault) => seen.has(fault)).map(({ label, meaning, badge }) => ({ label, meaning, badge })),
  });
}

function wavesLayer(scene: Scene, waveOf: ReadonlyMap<string, number>): Layer {
  const layer = layerOf(scene, {
    box({ nodes, children }) {
      const waves = nodes.flatMap(({ address }) => waveOf.get(address) ?? []).map((wave) => wave + 1);
      if (children || waves.length === 0 || nodes.every((node) => (node as RootNode).ties === 0)) return undefined;
      const text = [...new Set([Math.min(...waves), Math.max(...waves)])].join('–');
      return { topRight: [{ text, hue: 'accent' }], facts: [`Applied in wave ${text}`], words: [`wave ${text}`] };
    },
  });
  const meaning = 'The order of applies. The roots of one wave read only those of earlier waves';
  return {
    ...layer,
    legend: layer.boxes.size > 0 ? [{ label: 'Wave', meaning, badge: { text: 'n', hue: 'accent' } }] : [],
  };
}

function reachLayer(scene: Scene, { users, downstream }: ModuleReach): Layer {
  const sorts = [
    { label: 'Uses the module', roots: new Set(users), badge: { text: 'uses', hue: 'carve', isSolid: true } },
    { label: 'Downstream', roots: new Set(downstream), badge: { text: 'reads', hue: 'inbound' } },
  ] as const;
  return layerOf(scene, {
    box({ nodes, children, item }) {
      const held = sorts
        .map((sort) => ({ ...sort, count: nodes.filter(({ address }) => sort.roots.has(address)).length }))
        .filter(({ count }) => count > 0 && !children);
      const topLeft = held.map(({ badge, count }) =>
        item.node ? badge : { ...badge, text: `${badge.text} ${count}` },
      );
      const facts = held.map(({ label, count }) => (item.node ? label : `${label}: ${count}`));
      return held[0] && { hue: held[0].badge.hue, topLeft, facts, words: facts };
    },
    legend: () =>
      sorts
        .filter(({ roots }) => roots.size > 0)
        .map(({ label, badge }) => ({ label, badge, meaning: 'A change to the module can reach it' })),
  });
}

const sizeOf = ({ resources, problem }: MapRoot): string =>
  resources === 0 && problem ? 'size not known' : counted(resources, 'resource');

function sourceOf(map: ProjectMap, affected: Affected | undefined): DiagramSource {
  const waveOf = new Map(map.waves.flatMap((wave, at) => wave.map((folder) => [folder, at] as const)));
  const boxes = map.roots.map(
    (root): RootBox => ({
      address: root.folder,
      kind: root.kind === 'terragrunt' ? 'unit' : 'root',
      detail: sizeOf(root),
      resources: root.resources,
      wave: waveOf.get(root.folder) ?? 0,
    }),
  );
  const reads = map.links.map((link) => ({ from: link.from, to: link.to, kind: kindOf(link) }));
  const diagram = rootsDiagram(
    [...boxes, ...(affected ? removedBoxes(affected) : [])].sort((one, other) => byText(one.address, other.address)),
    [...reads, ...(affected ? removedReads(affected) : [])],
    map.rings,
  );
  const showsWaves = (scene: Scene): boolean => map.waves.length > 1 && scene.setting.request.grouping !== 'wave';
  return {
    diagram,
    changes: affected && mapChanges(diagram, affected),
    layers: (scene: Scene) => [...(showsWaves(scene) ? [wavesLayer(scene, waveOf)] : []), faultsLayer(scene, map)],
  };
}

const sources = new WeakMap<ProjectMap, WeakMap<Affected | ProjectMap, DiagramSource>>();

export function mapSource(map: ProjectMap, reach?: ModuleReach, affected?: Affected): DiagramSource {
  const ofMap = remembered(sources, map, () => new WeakMap());
  const source = remembered(ofMap, affected ?? map, () => sourceOf(map, affected));
  return reach
    ? { ...source, layers: (scene) => [...(source.layers?.(scene) ?? []), reachLayer(scene, reach)] }
    : source;
}
