// The links that one tie stands for: as many as its count.
import type { DiagramLink, DiagramNode } from './diagram';
import { THROUGH } from './scene/resolve';
import { figureOf, type Scene } from './scene/scene';

export interface TieLink {
  link: DiagramLink;
  /** The nearest node of the other figure that it leads to: its own end, unless that is a passage. */
  target: DiagramNode;
}

export function linksOfTie({ ownerOf, setting: { diagram } }: Scene, fromId: string, toId: string): TieLink[] {
  const nodesIn = (id: string): DiagramNode[] =>
    diagram.nodes.filter((node) => figureOf(ownerOf(node))?.item.id === id);
  const targets = new Map(nodesIn(toId).map((node) => [node, node]));
  for (const [node, target] of targets) {
    for (const link of node.readBy) {
      const { from } = link;
      if (diagram.kindOfLink(link) && ownerOf(from) === THROUGH && !targets.has(from)) targets.set(from, target);
    }
  }
  return nodesIn(fromId)
    .flatMap(({ reads }) => reads)
    .flatMap((link) => {
      const target = diagram.kindOfLink(link) && targets.get(link.to);
      return target ? { link, target } : [];
    });
}
