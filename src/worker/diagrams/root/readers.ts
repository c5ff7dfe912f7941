// Marks a root's outputs with the other roots that read them, or as unread.
import { counted } from '../../lib/wording';
import type { ProjectMap } from '../../protocol/map';
import type { Badge, Layer } from '../../protocol/picture';
import { layerOf } from '../../view/layers/layer';
import type { Scene } from '../../view/scene/scene';

const UNREAD: Badge = { text: 'unread' };
const READ: Badge = { text: 'n roots', hue: 'inbound' };

export function readersLayer(scene: Scene, { roots }: ProjectMap, folder: string): Layer {
  const outputs = roots.length > 1 ? roots.find((root) => root.folder === folder)?.outputs : undefined;
  const readersOf = new Map(outputs?.map(({ name, readers }) => [`output.${name}`, readers]));
  // Where no root reads any output, as of an application, that is no news.
  const isAnyRead = [...readersOf.values()].some(({ length }) => length > 0);
  let isShown = false;
  return layerOf(scene, {
    box({ nodes, item, children }) {
      const lists = children
        ? []
        : nodes.flatMap(({ address }) => (readersOf.has(address) ? [readersOf.get(address) ?? []] : []));
      if (lists.length === 0) return undefined;
      const readers = new Set(lists.flat()).size;
      const unread = lists.filter(({ length }) => length === 0).length;
      isShown ||= readers > 0;
      const facts = [
        ...(readers > 0 ? [`Read by ${counted(readers, 'other root')}`] : []),
        ...(unread > 0
          ? [item.node ? 'No root of this folder reads it' : `${unread} that no root of this folder reads`]
          : []),
      ];
      const topRight = [
        ...(readers > 0 ? [{ ...READ, text: counted(readers, 'root') }] : []),
        ...(unread > 0 && item.node && isAnyRead ? [UNREAD] : []),
      ];
      return { topRight, facts, words: topRight.length > 0 ? facts : [] };
    },
    legend: () =>
      isShown ? [{ label: 'Read outside', meaning: 'Other roots of this folder read the output', badge: READ }] : [],
  });
}
