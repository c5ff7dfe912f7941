// The marks of a carve, or of a split into any number of parts.
import { GLYPHS } from '../../drawing/glyphs';
import { partHue, partLetter } from '../../drawing/parts';
import type { ArrowMark, Badge, BoxMark, Layer } from '../../protocol/picture';
import type { DiagramNode } from '../diagram';
import { arrowId, type Figure, type Scene } from '../scene/scene';
import { type CrossingDirection, crossingsOf } from './crossings';
import { layerOf } from './layer';

export interface MarkedPart {
  /** Empty if it has none. */
  name: string;
  /** The addresses of its blocks. */
  members: readonly string[];
}

interface Part {
  name: string;
  badge: Badge & Required<Pick<Badge, 'hue'>>;
  members: Set<DiagramNode>;
  crossings: Map<string, CrossingDirection>;
}

const FADED = 0.62;
const MOST_BADGES = 3;
const CARVED = { text: '', glyph: GLYPHS.check, hue: 'carve', isSolid: true } as const;

const CROSSINGS: Record<CrossingDirection, ArrowMark> = {
  inbound: { hue: 'inbound', isStrong: true, isRaised: true, words: ['inbound'] },
  outbound: {
    hue: 'outbound',
    isStrong: true,
    isHeadHollow: true,
    hasTailDot: true,
    isRaised: true,
    words: ['outbound'],
  },
  both: { hue: 'inbound', isStrong: true, hasTailDot: true, isRaised: true, words: ['both'] },
  inside: { hue: 'carve', opacity: 0.6 },
};
const BETWEEN_PARTS: ArrowMark = { isStrong: true, hasTailDot: true };

const isWay = (crossing: CrossingDirection | undefined, way: CrossingDirection): boolean =>
  crossing === way || crossing === 'both';

/** Undefined if the figure holds no block of any part. */
function memberMark({ setting }: Scene, { item, nodes, children }: Figure, parts: Part[]): BoxMark | undefined {
  const tops = item.node ? [item.node.top] : new Set(nodes.map(({ top }) => top));
  const blocks = [...tops].filter((top) => setting.diagram.roleOf(top) === 'block');
  const held = parts
    .map((part) => ({ ...part, count: blocks.filter((block) => part.members.has(block)).length }))
    .filter(({ count }) => count > 0)
    .sort((first, second) => second.count - first.count);
  const [most, other] = held;
  if (!most) return undefined;
  const { name, badge } = most;
  if (most.count === blocks.length) {
    const look = { hue: badge.hue, isStrong: !children, opacity: 1, topLeft: children ? [] : [badge] };
    return { ...look, facts: [`In ${name}`], words: [name], tags: { mark: 'member' } };
  }
  const shares = held.map(({ name, count }) => `${count.toLocaleString('en')} of ${blocks.length} in ${name}`);
  const badges: Badge[] = held.slice(0, MOST_BADGES).map(({ badge, count }) => ({
    ...badge,
    isSolid: false,
    text: `${badge.text} ${count.toLocaleString('en')}${other ? '' : `/${blocks.length.toLocaleString('en')}`}`.trim(),
  }));
  if (held.length > MOST_BADGES) badges.push({ text: `+${held.length - MOST_BADGES}` });
  const outline = children || other ? undefined : badge.hue;
  return {
    outline,
    topLeft: item.basis === 'side' ? [] : badges,
    facts: shares,
    words: shares,
    tags: { mark: 'partly' },
  };
}

/** One part: what reads it and what it reads stand out. With `fades`, all else steps back. */
function carveLayer(scene: Scene, part: Part, fades: boolean): Layer {
  const ends = (way: CrossingDirection, end: 'from' | 'to'): Set<Figure> =>
    new Set(
      scene.ties.filter(({ from, to }) => isWay(part.crossings.get(arrowId(from, to)), way)).map((tie) => tie[end]),
    );
  const [readers, read] = [ends('inbound', 'from'), ends('outbound', 'to')];
  return layerOf(scene, {
    box(figure) {
      const near = [
        ...(readers.has(figure) ? [{ text: 'in', hue: 'inbound', isSolid: true } as const] : []),
        ...(read.has(figure) ? [{ text: 'out', hue: 'outbound' } as const] : []),
      ];
      const member = memberMark(scene, figure, [part]);
      if (member || near.length > 0) return member ?? { outline: near[0]?.hue, topLeft: near, tags: { mark: 'near' } };
      return fades && !figure.children ? { opacity: FADED, tags: { mark: 'faded' } } : undefined;
    },
    arrow(_, id) {
      const crossing = part.crossings.get(id);
      return crossing ? { ...CROSSINGS[crossing], tags: { crossing } } : fades ? { isFaded: true } : undefined;
    },
    legend: () => [
      { label: 'Carve', meaning: 'It would move', badge: part.badge },
      { label: 'Inbound', meaning: 'What stays reads the carve', arrow: CROSSINGS.inbound },
      { label: 'Outbound', meaning: 'The carve reads what stays', arrow: CROSSINGS.outbound },
    ],
  });
}

/** Several parts: an arrow between two has the colour of the one that is read. */
const splitLayer = (scene: Scene, parts: Part[]): Layer =>
  layerOf(scene, {
    box: (figure) => memberMark(scene, figure, parts),
    arrow(_, id) {
      const read = parts.filter(({ crossings }) => isWay(crossings.get(id), 'inbound'));
      if (read.length === 0 && !parts.some(({ crossings }) => crossings.get(id) === 'outbound')) return undefined;
      const words = [`reads ${read.map(({ name }) => name).join(', ') || 'the old root'}`];
      return {
        ...BETWEEN_PARTS,
        hue: read.length === 1 ? read[0]?.badge.hue : undefined,
        words,
        tags: { crossing: 'between' },
      };
    },
    legend: () => [
      ...parts.map(({ name, badge }) => ({ label: name, meaning: 'It would move to this root', badge })),
      {
        label: 'Crosses',
        meaning: 'One root would read another. It has the colour of the one that is read',
        arrow: BETWEEN_PARTS,
      },
    ],
  });

export function partsLayer(scene: Scene, marked: readonly MarkedPart[], mayFade = true): Layer {
  const { diagram, subjects } = scene.setting;
  const isSplit = marked.length > 1;
  const parts = marked.flatMap(({ name, members: addresses }, index): Part[] => {
    const members = new Set(addresses.flatMap((address) => diagram.nodeAt(address) ?? []));
    if (members.size === 0) return [];
    const [sign, hue] = [partLetter(index), partHue(index)];
    const badge = isSplit ? { text: sign, hue, isSolid: true } : CARVED;
    return [
      {
        name: name || (isSplit ? `part ${sign}` : 'the carve'),
        badge,
        members,
        crossings: crossingsOf(scene, members),
      },
    ];
  });
  const count = (way: CrossingDirection): number =>
    parts.flatMap(({ crossings }) => [...crossings.values()]).filter((crossing) => isWay(crossing, way)).length;
  const totals = {
    marked: parts.reduce((sum, { members }) => sum + members.size, 0),
    inbound: count('inbound'),
    outbound: count('outbound'),
  };
  const [first] = parts;
  // Parts with nothing in this view leave it as it is. All of an excerpt was asked for, so none of it fades.
  if (!first || !scene.top.children?.some((figure) => memberMark(scene, figure, parts)))
    return { boxes: new Map(), arrows: new Map(), legend: [], totals };
  return { ...(isSplit ? splitLayer(scene, parts) : carveLayer(scene, first, mayFade && !subjects)), totals };
}
