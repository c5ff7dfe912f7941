// How many instances each box has, and what is switched off.
import { counted } from '../../lib/wording';
import type { BoxMark, Layer, LegendItem } from '../../protocol/picture';
import type { DiagramNode, Summary } from '../diagram';
import type { Figure, Scene } from '../scene/scene';
import { layerOf } from './layer';

/** Null where it is not known, or means nothing. */
export type Instances = (node: DiagramNode) => number | null;

/** Evaluation of a large root gives way this often, so that a click is answered meanwhile. */
const SLICE_MS = 20;
const SWITCHED_OFF = 0.72;

const MANY: LegendItem = {
  label: 'Instances',
  meaning: 'How many there are, by count or for_each',
  badge: { text: '×n' },
};

const NONE: LegendItem = {
  label: 'No instances',
  meaning: 'Switched off: its count or for_each is empty under the present values',
  badge: { text: 'off' },
};

/** Where more than this share of the boxes is switched off, one sentence says it better than a mark on each box. */
const NEARLY_ALL = 0.8;
/** In a picture of fewer boxes, each can have its mark. */
const FEW_BOXES = 8;

interface Count {
  own: number | null;
  off: number;
  unknown: number;
  resources: number;
  summary: Summary | undefined;
}

const isOff = ({ own, off, resources }: Count): boolean => own === 0 || (off > 0 && off === resources);

function markOf({ children }: Figure, count: Count, isQuiet: boolean): BoxMark | undefined {
  const { own, off, unknown } = count;
  const summary = isQuiet ? undefined : count.summary;
  if (isOff(count)) {
    const said = { facts: ['Switched off: it has no instances'], words: ['off'] };
    if (isQuiet) return said;
    return { ...said, isDashed: true, opacity: children ? undefined : SWITCHED_OFF, topRight: [{ text: 'off' }] };
  }
  const facts = [
    ...(off > 0 ? [`${off} switched off`] : []),
    ...(summary && unknown > 0 ? [`${counted(unknown, 'block')} with an unknown count or for_each, counted once`] : []),
  ];
  if (own !== null && own !== 1) {
    const text = `×${own.toLocaleString('en')}`;
    return { ...summary, topRight: [{ text }], facts: [counted(own, 'instance'), ...facts], words: [text] };
  }
  return summary || (off > 0 && !children) ? { ...summary, facts } : undefined;
}

const nearlyAllOff = (off: number, resources: number): LegendItem => ({
  label: `${off.toLocaleString('en')} of ${counted(resources, 'resource')} are off under these values`,
  meaning: 'Their count or for_each is empty. The boxes say what the root can build, and Values takes a variable file',
  badge: NONE.badge,
});

export async function instancesLayer(scene: Scene, instances: Instances): Promise<Layer> {
  const counts = new Map<Figure, Count>();
  const { diagram, changes } = scene.setting;
  const remaining: Instances = (node) => (changes?.gone?.has(node) ? 0 : instances(node));
  let sliceEnd = performance.now() + SLICE_MS;
  for (const figure of scene.figures) {
    const { item, nodes, children } = figure;
    const resources = nodes.filter(({ kind }) => kind === 'resource');
    let [off, unknown] = [0, 0];
    for (const resource of resources) {
      const count = instances(resource);
      if (count === 0) off++;
      else if (count === null) unknown++;
      if (performance.now() < sliceEnd) continue;
      await new Promise((resume) => setTimeout(resume));
      sliceEnd = performance.now() + SLICE_MS;
    }
    const own = item.node && item.node.kind !== 'output' ? instances(item.node) : null;
    const summary = children ? undefined : diagram.recount?.(item, nodes, remaining);
    counts.set(figure, { own, off, unknown, resources: resources.length, summary });
  }
  const closed = [...counts].flatMap(([{ children }, count]) => (children || count.resources === 0 ? [] : count));
  const isQuiet = closed.length > FEW_BOXES && closed.filter(isOff).length > NEARLY_ALL * closed.length;
  const total = (field: 'off' | 'resources'): number => closed.reduce((sum, count) => sum + count[field], 0);
  const marks = new Map([...counts].map(([figure, count]) => [figure, markOf(figure, count, isQuiet)]));
  const texts = [...marks.values()].flatMap((mark) => mark?.topRight ?? []).map(({ text }) => text);
  return layerOf(scene, {
    box: (figure) => marks.get(figure),
    legend: () => [
      ...(texts.some((text) => text !== 'off') ? [MANY] : []),
      ...(isQuiet ? [nearlyAllOff(total('off'), total('resources'))] : texts.includes('off') ? [NONE] : []),
    ],
  });
}
