// Roots and the reads between them, as a diagram: those of a project, or those that a split would make.
import { basename } from 'pathe';
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import { counted } from '../../lib/wording';
import type { ArrowKind } from '../../protocol/picture';
import type { Description, Diagram, DiagramLink, DiagramNode, Item, Summary } from '../../view/diagram';
import { shortestWay } from '../../view/scene/reach';
import { divide, folderOf, hiddenBy } from './groups';

export interface RootBox {
  /** Its folder. */
  address: string;
  kind: 'root' | 'unit';
  /** In place of its folder. */
  label?: string;
  detail: string;
  resources: number;
  summary?: Summary;
  /** From 0. */
  wave: number;
}

export interface RootRead {
  from: string;
  to: string;
  kind: ArrowKind;
}

export interface RootNode extends DiagramNode, Omit<RootBox, 'kind'> {
  /** How many reads start or end at it, hints aside. */
  ties: number;
  reads: RootLink[];
  readBy: RootLink[];
}

interface RootLink extends DiagramLink {
  from: RootNode;
  to: RootNode;
  kind: ArrowKind;
}

/** A first picture should show reads, so they count for more than roots in choosing what to open. */
const TIE_WEIGHT = 4;
const STRONGEST_FIRST: ArrowKind[] = ['read', 'order', 'uncertain', 'by-name'];

/** For each link within a ring, a shortest cycle through it. */
function cyclesOf(links: readonly RootLink[], rings: readonly (readonly string[])[]): RootLink[][] {
  const ringOf = new Map(rings.flatMap((ring) => ring.map((address) => [address, ring] as const)));
  const isInRing = ({ from, to, kind }: RootLink): boolean =>
    kind !== 'by-name' && ringOf.has(from.address) && ringOf.get(from.address) === ringOf.get(to.address);
  const inRing = ({ reads }: RootNode): RootLink[] => reads.filter(isInRing);
  return links
    .filter(isInRing)
    .map((link) => [link, ...(shortestWay<RootLink>([link.to], new Set([link.from]), inRing) ?? [])]);
}

export function rootsDiagram(
  boxes: readonly RootBox[],
  reads: readonly RootRead[],
  rings: readonly (readonly string[])[],
): Diagram<RootNode, RootLink> {
  const nodes = boxes.map((box, id) => {
    const node = { ...box, id, ties: 0, parent: undefined, opaque: undefined, reads: [], readBy: [] } as Omit<
      RootNode,
      'top'
    >;
    return Object.assign(node, { top: node as RootNode });
  });
  const byAddress = new Map(nodes.map((node) => [node.address, node]));
  const links = reads.flatMap(({ kind, ...ends }): RootLink[] => {
    const [from, to] = [byAddress.get(ends.from), byAddress.get(ends.to)];
    return from && to ? [{ from, to, kind, reader: from }] : [];
  });
  for (const link of links) {
    link.from.reads.push(link);
    link.to.readBy.push(link);
    if (link.kind !== 'by-name') for (const end of [link.from, link.to]) end.ties++;
  }
  const folders = new WeakMap<Item, string>();
  const namesakes = groupBy(nodes, ({ address }) => basename(address));

  const tally = (held: readonly RootNode[]): string =>
    [...groupBy(held, ({ kind }) => kind)].map(([kind, { length }]) => counted(length, kind)).join(', ');

  /** A name leaves out the folder that the frame around it, or the whole view, stands for. */
  function labelOf({ node, label, basis, parent, members }: Item): string {
    if (!node && basis !== 'folder') return label;
    const path = node?.address ?? folderOf(members).slice(0, -1);
    if (path === '.') return 'The opened folder';
    if (node && parent?.basis === 'wave' && namesakes.get(basename(path))?.length === 1) return basename(path);
    let around = parent;
    while (around?.parent && around.basis !== 'folder') around = around.parent;
    const outer = around && remembered(folders, around, () => folderOf(around.members));
    return path.slice(outer?.length) || basename(path);
  }

  function describe(item: Item, held: readonly RootNode[]): Description {
    const node = item.node as RootNode | undefined;
    const resources = held.reduce((sum, each) => sum + each.resources, 0);
    return {
      label: node?.label ?? labelOf(item),
      detail: node?.detail ?? tally(held),
      resources,
      blocks: [],
      ...node?.summary,
    };
  }

  return {
    noun: 'map',
    key: 'An arrow points from a root to one that it reads, which is applied first.',
    nodes,
    cycles: cyclesOf(links, rings),
    cycleName: 'ring',
    linkName: 'read',
    arrowKinds: STRONGEST_FIRST.filter((kind) => links.some((link) => link.kind === kind)),
    isAboutOrder: true,
    hintKind: 'by-name',
    nodeAt: (address) => byAddress.get(address),
    roleOf: () => 'block',
    holdsOthers: () => false,
    kindOfLink: ({ kind }) => kind,
    kindThrough: (_, kind) => kind,
    divide,
    describe,
    tally,
    weigh: (held) => held.reduce((sum, { ties }) => sum + 1 + TIE_WEIGHT * ties, 0),
    hiddenBy: (filters, notes) => hiddenBy(nodes, filters, notes),
  };
}
