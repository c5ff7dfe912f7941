// How many instances each box has, and what is switched off.
import { counted } from '../../lib/wording';
import type { BoxMark, Layer, LegendItem } from '../../protocol/picture';
import type { DiagramNode } from '../diagram';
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

/** Where more than this share of the resources is switched off, one sentence says it better than a mark on each box. */
const NEARLY_ALL = 0.9;
/** In a picture of fewer boxes, each can have its mark. */
const FEW_BOXES = 8;

interface Count {
  own: number | null;
  off: number;
  unknown: number;
  resources: number;
  contents: string[] | undefined;
}

function markOf(
  { children }: Figure,
  { own, off, unknown, resources, contents }: Count,
  isQuiet: boolean,
): BoxMark | undefined {
  if (own === 0 || (off > 0 && off === resources)) {
    const said = { facts: ['Switched off: it has no instances'], words: ['off'] };
    if (isQuiet) return said;
    return { ...said, isDashed: true, opacity: children ? undefined : SWITCHED_OFF, topRight: [{ text: 'off' }] };
  }
  const facts = [
    ...(off > 0 ? [`${off} switched off`] : []),
    ...(contents && unknown > 0
      ? [`${counted(unknown, 'block')} with an unknown count or for_each, counted once`]
      : []),
  ];
  if (own !== null && own !== 1) {
    const text = `×${own.toLocaleString('en')}`;
    return { contents, topRight: [{ text }], facts: [counted(own, 'instance'), ...facts], words: [text] };
  }
  return contents || (off > 0 && !children) ? { contents, facts } : undefined;
}

const nearlyAllOff = (off: number, resources: number): LegendItem => ({
  label: `${off.toLocaleString('en')} of ${counted(resources, 'resource')} are off under these values`,
  meaning: 'Their count or for_each is empty. The boxes say what the root can build, and Values takes a variable file',
  badge: NONE.badge,
});

export async function instancesLayer(scene: Scene, instances: Instances): Promise<Layer> {
  const counts = new Map<Figure, Count>();
  const whole = { off: 0, resources: 0 };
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
    const contents = children ? undefined : scene.setting.diagram.countContents?.(item, nodes, instances);
    counts.set(figure, {
      own,
      off,
      unknown,
      resources: resources.length,
      contents: contents?.length ? contents : undefined,
    });
    if (!children) Object.assign(whole, { off: whole.off + off, resources: whole.resources + resources.length });
  }
  const isQuiet = scene.figures.length > FEW_BOXES && whole.off > NEARLY_ALL * whole.resources;
  const marks = new Map([...counts].map(([figure, count]) => [figure, markOf(figure, count, isQuiet)]));
  const texts = [...marks.values()].flatMap((mark) => mark?.topRight ?? []).map(({ text }) => text);
  return layerOf(scene, {
    box: (figure) => marks.get(figure),
    legend: () => [
      ...(texts.some((text) => text !== 'off') ? [MANY] : []),
      ...(isQuiet ? [nearlyAllOff(whole.off, whole.resources)] : texts.includes('off') ? [NONE] : []),
    ],
  });
}
