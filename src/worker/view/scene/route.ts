// How one node depends on another.
import type { Changes, Diagram, DiagramLink, DiagramNode } from '../diagram';
import { shortestWay } from './reach';

export interface FoundRoute {
  links: DiagramLink[];
  isCertain: boolean;
}

/** A shortest route over links that are sure. If there is none, hints and the links of a baseline count too. */
export function findRoute(
  diagram: Diagram,
  changes: Changes | undefined,
  starts: DiagramNode[],
  ends: DiagramNode[],
): FoundRoute | undefined {
  const isSure = (link: DiagramLink): boolean => {
    const kind = diagram.kindOfLink(link);
    return kind !== 'uncertain' && (!kind || kind !== diagram.hintKind) && changes?.links.get(link) !== 'removed';
  };
  // By address, because the nodes of a comparison are copies.
  const implied = (from: DiagramNode): DiagramLink[] =>
    (from.impliedReads ?? []).flatMap((link) => {
      const to = diagram.nodeAt(link.to.address);
      return to ? { ...link, from, to } : [];
    });
  const goals = new Set(ends);
  const sure = shortestWay<DiagramLink>(starts, goals, ({ reads }) => reads.filter(isSure));
  const links = sure ?? shortestWay<DiagramLink>(starts, goals, (node) => [...node.reads, ...implied(node)]);
  return links && { links, isCertain: sure !== undefined };
}
