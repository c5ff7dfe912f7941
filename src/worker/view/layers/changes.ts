// The marks of a comparison or a plan: a node's own change, and on a closed group the number of each kind in it.
import { CHANGES } from '../../drawing/signs';
import { groupBy } from '../../lib/group-by';
import type { Layer } from '../../protocol/picture';
import type { ChangeKind, Changes, DiagramNode, Item } from '../diagram';
import type { Scene } from '../scene/scene';
import { layerOf } from './layer';

type Counted = ChangeKind & { count: number };

function countIn({ kinds, nodes: changed, counts }: Changes, nodes: readonly DiagramNode[]): Counted[] {
  const sums = new Map<string | undefined, number>();
  for (const node of nodes)
    for (const [name, count] of counts?.get(node) ?? [[changed.get(node), 1] as const])
      sums.set(name, (sums.get(name) ?? 0) + count);
  return kinds.map((kind) => ({ ...kind, count: sums.get(kind.name) ?? 0 })).filter(({ count }) => count > 0);
}

const inWords = (counted: Counted[]): string =>
  counted.map(({ count, name }) => `${count.toLocaleString('en')} ${name}`).join(', ');

/** A call that is spread over groups has no box, so it counts in the innermost group that holds its first block. */
function spreadCalls(
  { figures, setting: { diagram, tree } }: Scene,
  changes: Changes,
): Map<Item | undefined, DiagramNode[]> {
  const shown = new Set(figures.map(({ item }) => item));
  const calls = [...changes.nodes.keys()].filter((node) => diagram.isSpread?.(node));
  return groupBy(calls, ({ address }) => tree.pathTo(address).findLast((item) => shown.has(item)));
}

export function changesLayer(scene: Scene, changes: Changes): Layer {
  const { meaning, kinds, gone } = changes;
  const seen = new Set<string>();
  const spread = spreadCalls(scene, changes);
  return layerOf(scene, {
    box({ item, nodes, children }) {
      const { node } = item;
      const own = countIn(changes, node ? [node] : []);
      const inside = children ? [] : nodes.filter((each) => each !== node);
      const held = countIn(changes, [...inside, ...(spread.get(item) ?? [])]);
      const isGone = (node && gone?.has(node)) || undefined;
      if (own.length + held.length === 0 && !isGone) return undefined;
      for (const { name } of [...own, ...held]) seen.add(name);
      const [first] = own;
      const names = own.map((each) => (each.count > 1 ? inWords([each]) : each.name));
      return {
        hue: first?.hue,
        isDashed: isGone,
        isStruck: isGone,
        bottomLeft: [
          ...own.map(({ sign, count, hue }) => ({
            text: count > 1 ? sign + count.toLocaleString('en') : sign,
            hue,
            isSolid: true,
          })),
          ...held.map(({ sign, count, hue }) => ({ text: sign + count.toLocaleString('en'), hue })),
        ],
        facts: [first ? `${meaning}: ${names.join(', ')}` : '', inWords(held)].filter(Boolean),
        words: [...own.map(({ sign }, at) => `${sign} ${names[at]}`), inWords(held)].filter(Boolean),
        tags: first && { change: first.name },
      };
    },
    arrow({ before, now }) {
      if (before === now) return undefined;
      const change = now ? 'added' : 'removed';
      const { sign, hue } = CHANGES[change];
      seen.add(change);
      return { hue, isStrong: true, sign: { text: sign, hue }, words: [change], tags: { change } };
    },
    legend: () =>
      kinds
        .filter(({ name }) => seen.has(name))
        .map(({ name, sign, hue }) => ({
          label: name.replace(/^./, (first) => first.toUpperCase()),
          meaning,
          badge: { text: sign, hue, isSolid: true },
        })),
  });
}
