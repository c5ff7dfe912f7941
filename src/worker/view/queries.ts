// Questions about a view that is already drawn.
import { groupBy } from '../lib/group-by';
import { MOST_PAIRS } from '../lib/limits';
import type { Location, Pair } from '../protocol/view';
import { type DiagramNode, holderOf } from './diagram';
import { resolveLinks, THROUGH } from './scene/resolve';
import { figureOf, isShown, type Scene } from './scene/scene';

export function locate({ setting }: Scene, id: string): Location | undefined {
  const path = setting.tree.pathTo(id);
  const item = path.at(-1);
  if (!item) return undefined;
  const open = path.slice(0, -1).filter(({ basis }) => basis !== 'side');
  const needsPin = item.node !== undefined && !isShown(setting, item.node);
  return { id: item.id, open: open.map((group) => group.id), needsPin };
}

export function edgeContents({ ownerOf, setting: { diagram } }: Scene, fromId: string, toId: string): Pair[] {
  /** What the user would name: the node itself, or the block that a closed box stands for or holds. */
  const named = (node: DiagramNode): DiagramNode => {
    const item = figureOf(ownerOf(node))?.item;
    if (item?.node) return item.node;
    const level = item?.members[0] && holderOf(diagram, item.members[0]);
    let at = node;
    while (at.parent && holderOf(diagram, at) !== level) at = at.parent;
    return at;
  };
  const isIn = (node: DiagramNode, id: string): boolean => figureOf(ownerOf(node))?.item.id === id;
  const behind = <Owner>(node: DiagramNode, id: string, owner: () => Owner): Owner | typeof THROUGH | undefined =>
    ownerOf(node) === THROUGH ? THROUGH : isIn(node, id) ? owner() : undefined;

  // First only who has any such dependency, because all pairs can be quadratic in number.
  const readers = new Set<DiagramNode>();
  const sideOf = (node: DiagramNode): string | typeof THROUGH | undefined =>
    isIn(node, fromId) ? fromId : behind(node, toId, () => toId);
  const starts = diagram.nodes.filter((node) => isIn(node, fromId));
  resolveLinks(starts, { diagram, ownerOf: sideOf }, (_from, _to, _route, start) => readers.add(start));

  const pairs: Pair[] = [];
  for (const [reader, own] of groupBy(readers, named)) {
    if (pairs.length >= MOST_PAIRS) break;
    const read = new Set<DiagramNode>();
    const endOf = (node: DiagramNode): DiagramNode | typeof THROUGH | undefined =>
      isIn(node, fromId) ? reader : behind(node, toId, () => named(node));
    resolveLinks(own, { diagram, ownerOf: endOf }, (_from, to) => read.add(to));
    for (const to of read) pairs.push({ from: reader.address, to: to.address });
  }
  return pairs.slice(0, MOST_PAIRS);
}
