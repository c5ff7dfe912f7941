// The roots that a split would make, and the values that pass between them: the map as it will be.
import { partAddress, partHue, partLetter } from '../drawing/parts';
import type { GraphNode } from '../graph/model';
import { counted, someOf } from '../lib/wording';
import type { PartRead, PartSummary, RootsToBe } from '../protocol/parts';
import type { ArrowMark, Badge, BoxMark, Layer } from '../protocol/picture';
import type { PartKey } from '../protocol/split';
import { layerOf } from '../view/layers/layer';
import type { DiagramSource, Scene } from '../view/scene/scene';
import { type RootRead, rootsDiagram } from './map/roots';
import { summaryOfBlocks } from './root/summary';

const NAMED_VALUES = 8;

/** The roots of a ring have no order. They get the one in which few values are read too early: those close the ring. */
function inOrder(wave: readonly PartKey[], reads: readonly PartRead[]): PartKey[] {
  const left = new Set(wave);
  const between = (end: 'from' | 'to', key: PartKey): number =>
    reads
      .filter((read) => read.isInRing && read[end] === key && left.has(read.from) && left.has(read.to))
      .reduce((sum, { values }) => sum + values.total, 0);
  const haste = (key: PartKey): number => between('from', key) / (between('to', key) + 0.5);
  return wave.map(() => {
    const next = [...left].reduce((best, key) => (haste(key) < haste(best) ? key : best));
    left.delete(next);
    return next;
  });
}

/** A root in a ring has no wave, and its top right corner takes the arrow that closes the ring. */
function boxMark({ key, folder }: PartSummary, wave: number | undefined): BoxMark {
  const order =
    folder === null ? 'Released: it gets no root' : wave === undefined ? 'In a ring' : `Applied in wave ${wave + 1}`;
  const badge: Badge =
    folder === null ? { text: 'released', hue: 'warning' } : { text: `wave ${(wave ?? 0) + 1}`, hue: 'accent' };
  const facts = folder === null || folder === '.' ? [order] : [folder, order];
  const mark = {
    topRight: wave === undefined ? [] : [badge],
    isDashed: folder === null,
    isStrong: true,
    facts,
    words: [order],
  };
  if (key === 'rest') return mark;
  return { ...mark, hue: partHue(key), topLeft: [{ text: partLetter(key), hue: partHue(key), isSolid: true }] };
}

function arrowMark({ to, kind, values }: PartRead, closesRing: boolean): ArrowMark | undefined {
  if (kind === 'order') return undefined;
  const hue = closesRing ? 'danger' : to === 'rest' ? undefined : partHue(to);
  return {
    hue,
    isStrong: true,
    opacity: 1,
    isRaised: true,
    sign: { text: values.total.toLocaleString('en'), hue, isSolid: closesRing },
    words: [someOf(values.items.slice(0, NAMED_VALUES), values.total)],
    tags: closesRing ? { ring: 'closing' } : undefined,
  };
}

const VALUES = { label: 'Values read', meaning: 'Click an arrow to list them', badge: { text: 'n' } };
const WAVE = {
  label: 'Order of applies',
  meaning: 'A root reads only those of earlier waves',
  badge: { text: 'wave', hue: 'accent' },
} as const;
const CLOSING = {
  label: 'Closes a ring',
  meaning: 'A root reads one that has to come after it',
  badge: { text: 'n', hue: 'danger', isSolid: true },
} as const;

export function splitSource(
  { parts, rest, reads, waves }: RootsToBe,
  blocksOf: (key: PartKey) => Iterable<GraphNode>,
): DiagramSource {
  const touching = (key: PartKey): PartRead[] => reads.filter(({ from, to }) => from === key || to === key);
  const order = waves.flatMap((wave) => inOrder(wave, reads));
  const placeOf = (key: PartKey): number => order.indexOf(key);
  const roots = [...parts, rest]
    .filter(({ key, blocks }) => blocks > 0 || touching(key).length > 0)
    .sort((first, second) => placeOf(first.key) - placeOf(second.key));
  const waveOf = (key: PartKey): number => waves.findIndex((wave) => wave.includes(key));
  const isInRing = (key: PartKey): boolean => touching(key).some((read) => read.isInRing);
  const closesRing = (read: PartRead): boolean => read.isInRing && placeOf(read.from) < placeOf(read.to);
  const boxes = roots.map(({ key, name, blocks }) => {
    const detail = (blocks > 0 ? counted(blocks, 'block') : 'only outputs') + (isInRing(key) ? ' · in a ring' : '');
    const { contents = [], ...summary } = summaryOfBlocks(blocksOf(key), key === 'rest' ? '' : name);
    return {
      address: partAddress(key),
      kind: 'root' as const,
      label: key === 'rest' ? partAddress(key) : name,
      detail,
      summary: { ...summary, contents: [...contents.slice(0, 1), detail] },
      resources: blocks,
      wave: waveOf(key),
    };
  });
  const links = reads.map(
    ({ from, to, kind }): RootRead => ({
      from: partAddress(from),
      to: partAddress(to),
      kind: kind === 'order' ? kind : 'read',
    }),
  );
  const layer = (scene: Scene): Layer =>
    layerOf(scene, {
      box({ item }) {
        const part = roots.find(({ key }) => partAddress(key) === item.id);
        return part && boxMark(part, isInRing(part.key) ? undefined : waveOf(part.key));
      },
      arrow(tie) {
        const read = reads[links.findIndex(({ from, to }) => from === tie.from.item.id && to === tie.to.item.id)];
        return read && arrowMark(read, closesRing(read));
      },
      legend: () => [VALUES, WAVE, ...(reads.some(closesRing) ? [CLOSING] : [])],
    });
  const key = 'Apply them from the top down. An arrow points from a root to one that it reads.';
  return {
    diagram: { ...rootsDiagram(boxes, links, []), key },
    layers: (scene) => [layer(scene)],
    stairs: boxes.map(({ address }) => address),
  };
}
