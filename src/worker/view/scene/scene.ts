// What a view holds before it is laid out: its figures, and the ties between them.
import type { ArrowKind, Hub, Layer, Route } from '../../protocol/picture';
import type { ViewRequest } from '../../protocol/view';
import {
  type Changes,
  type Diagram,
  type DiagramNode,
  hasBox,
  holderOf,
  type Item,
  isListed,
  isPrincipal,
} from '../diagram';
import { nodeItem } from '../tree/tree';
import type { Filtered } from './filter';
import type { Extract } from './lenses';
import { resolveLinks, THROUGH } from './resolve';

/** A passage that several read and that leads to more figures than this is drawn, in place of all the pairs. */
const MOST_BEHIND_PASSAGE = 48;
/** Past this it is drawn whoever reads it, which keeps a long chain of passages linear too. */
const MOST_BEHIND_ANY_PASSAGE = 512;
const HINT_WEIGHT = 0.001;

/** What a view is drawn from. */
export interface DiagramSource {
  diagram: Diagram;
  changes?: Changes;
  /** Marks that belong to the diagram itself, and so come with each of its pictures. */
  layers?(scene: Scene): Layer[];
  /** The addresses of all nodes, for a diagram that is to be laid out as stairs. */
  stairs?: readonly string[];
}

/** All that a view depends on, but for which groups are open. */
export interface SceneBasis extends DiagramSource, Extract, Filtered {
  request: ViewRequest;
}

export interface Figure {
  item: Item;
  parent: Figure | undefined;
  depth: number;
  /** The nodes in it that the view shows. */
  nodes: DiagramNode[];
  /** Present if it is open. */
  children?: Figure[];
  /** Filtered out: it is not drawn, but its ties are counted. */
  isGhost?: boolean;
  /** Ties that lead to a ghost or are switched off, and quiet ones from it that nothing else shows. */
  hiddenTies: number;
  /** Quiet ties from it that a longer route implies. */
  impliedTies?: number;
  hub?: Hub;
  /** The hubs that it reads, where no drawn edge is sure to show it. */
  restsOn?: Hub[];
  /** For a foundation, 0 if it lies at the very bottom of its level, and 1 if it is built on such a one. */
  tier?: 0 | 1;
}

export interface Tie {
  from: Figure;
  to: Figure;
  kind: ArrowKind;
  /** How many links it stands for. Hints count for next to nothing. */
  weight: number;
  /** The same with each hint counted in full. */
  links: number;
  before: boolean;
  now: boolean;
  inCycle: boolean;
  quiet: boolean;
  /** The tie back, if the two read each other. */
  opposite?: Tie;
}

export type Owner = Figure | typeof THROUGH | undefined;

export interface Scene {
  setting: SceneBasis;
  top: Figure;
  /** Without the top. Frames come before what they hold. */
  figures: Figure[];
  ties: Tie[];
  ownerOf(node: DiagramNode): Owner;
  edgeCounts: Map<ArrowKind, number>;
  inCycle: ReadonlySet<Figure>;
  /** Its ties run between the frames around their ends, and not into them. */
  isLifted?: boolean;
  /** Once it is laid out: routes for quiet ties that are to show all at once. */
  routeTogether?(ties: readonly Tie[]): Map<Tie, Route>;
}

export const figureOf = (owner: Owner): Figure | undefined => (owner === THROUGH ? undefined : owner);

export const arrowId = (from: Figure, to: Figure): string => `${from.item.id}\n${to.item.id}`;

export function holds(frame: Figure, figure: Figure): boolean {
  let at: Figure | undefined = figure;
  while (at && at.depth > frame.depth) at = at.parent;
  return at === frame;
}

/** The ends of a tie, each lifted to the level where the two are side by side. */
export function siblingsOf({ from, to }: Pick<Tie, 'from' | 'to'>): [Figure, Figure] {
  let [first, second] = [from, to];
  while (first.parent && second.parent && first.parent !== second.parent) {
    if (first.depth >= second.depth) first = first.parent;
    else second = second.parent;
  }
  return [first, second];
}

export function isShown({ diagram, request, pinned, hidden }: SceneBasis, node: DiagramNode): boolean {
  if (pinned?.has(node) || node.address === request.pinned) return hasBox(diagram, node);
  return isListed(diagram, node, request.referrers) && !hidden.has(node);
}

/**
 * The frame of a block stands for the block, for its gate, and for those inlets and outlets that have no tie to
 * anything drawn inside. Their edges would otherwise vanish when it opens.
 */
function ownedByFrame(
  diagram: Diagram,
  block: DiagramNode | undefined,
  all: DiagramNode[],
  shown: DiagramNode[],
): DiagramNode[] {
  if (!block) return [];
  const tied = (backwards: boolean): ((node: DiagramNode) => boolean) => {
    // By id: a set of tens of thousands of nodes takes longer to fill than the walk.
    const isUnreached = new Uint8Array(diagram.nodes.length);
    const reached = shown.filter((node) => node !== block);
    for (const node of all) isUnreached[node.id] = Number(node !== block);
    for (const { id } of reached) isUnreached[id] = 0;
    for (const node of reached) {
      for (const link of backwards ? node.readBy : node.reads) {
        const end = backwards ? link.from : link.to;
        if (!isUnreached[end.id] || !diagram.kindOfLink(link)) continue;
        isUnreached[end.id] = 0;
        reached.push(end);
      }
    }
    return ({ id }) => !isUnreached[id];
  };
  const [isRead, isReading] = [tied(false), tied(true)];
  const isLoose = (node: DiagramNode): boolean => {
    const role = diagram.roleOf(node);
    return role === 'gate' || (role === 'inlet' && !isRead(node)) || (role === 'outlet' && !isReading(node));
  };
  return all.filter((node) => node === block || (node.parent === block && isLoose(node)));
}

class Cast {
  readonly top: Figure;
  readonly figures: Figure[] = [];
  readonly starts: DiagramNode[] = [];
  readonly #owners: (Figure | undefined)[];
  /** For a passage that is not drawn, the frame that it would be drawn in. */
  readonly #homes = new Map<DiagramNode, Figure>();

  constructor(
    readonly setting: SceneBasis,
    isOpen: (item: Item) => boolean,
  ) {
    this.#owners = new Array(setting.diagram.nodes.length).fill(undefined);
    this.top = { item: setting.tree.top, parent: undefined, depth: 0, nodes: [], children: [], hiddenTies: 0 };
    const frames = [this.top];
    for (const frame of frames) {
      for (const item of setting.tree.childrenOf(frame.item)) {
        const figure = this.#place(frame, item, isOpen);
        if (figure?.children) frames.push(figure);
      }
    }
  }

  ownerOf = (node: DiagramNode): Owner => this.#owners[node.id] ?? (this.#passesOn(node) ? THROUGH : undefined);

  promote = (node: DiagramNode, reached: number): Figure | undefined => {
    if (reached <= MOST_BEHIND_PASSAGE || this.setting.diagram.isSpread?.(node)) return undefined;
    const isShared = node.readBy.filter((link) => this.setting.diagram.kindOfLink(link)).length > 1;
    if (!isShared && reached <= MOST_BEHIND_ANY_PASSAGE) return undefined;
    const frame = this.#homes.get(node) ?? this.top;
    this.#owners[node.id] = this.#add(frame, nodeItem(frame.item, node), [node]);
    return this.#owners[node.id];
  };

  #passesOn(node: DiagramNode): boolean {
    const { diagram, isPath } = this.setting;
    return !isPath && (!isPrincipal(diagram, node) || diagram.isSpread?.(node) === true);
  }

  #add(parent: Figure, item: Item, nodes: DiagramNode[]): Figure {
    const figure: Figure = { item, parent, depth: parent.depth + 1, nodes, hiddenTies: 0 };
    parent.children?.push(figure);
    this.figures.push(figure);
    return figure;
  }

  #place(frame: Figure, item: Item, isOpen: (item: Item) => boolean): Figure | undefined {
    const { setting } = this;
    const all = setting.tree.nodesIn(item);
    const shown = all.filter((node) => isShown(setting, node));
    const figure: Figure =
      shown.length > 0
        ? this.#add(frame, item, shown)
        : { item, parent: frame, depth: frame.depth + 1, nodes: [], hiddenTies: 0, isGhost: true };
    const isFrame = shown.some((node) => node !== item.node) && (item.basis === 'side' || isOpen(item));
    if (isFrame) figure.children = [];
    const owned = isFrame ? ownedByFrame(setting.diagram, item.node, all, shown) : all;
    const first = item.node ?? item.members[0];
    const level = first && holderOf(setting.diagram, first);
    for (const node of owned) {
      if (holderOf(setting.diagram, node) !== level || isPrincipal(setting.diagram, node) || isShown(setting, node)) {
        this.#owners[node.id] = figure;
        this.starts.push(node);
      } else this.#homes.set(node, frame);
    }
    return figure;
  }
}

function findTies({ setting, starts, ownerOf, promote }: Cast): { ties: Tie[]; switchedOff: Set<Tie> } {
  const { diagram, changes, request } = setting;
  const { arrowKinds } = diagram;
  const ties: Tie[] = [];
  const switchedOff = new Set<Tie>();
  const known = new Map<Figure, Map<Figure, Tie>>();
  resolveLinks<Figure>(starts, { diagram, ownerOf, promote, changes: changes?.links }, (from, to, route, start) => {
    // One link was added and another removed: this way is in neither revision.
    if (!route.before && !route.now) return;
    const kind = diagram.roleOf(start) === 'result' ? diagram.kindThrough(start, route.kind) : route.kind;
    const ends = known.get(from) ?? new Map<Figure, Tie>();
    let tie = ends.get(to);
    if (!tie) {
      tie = { from, to, kind, weight: 0, links: 0, before: false, now: false, inCycle: false, quiet: false };
      known.set(from, ends.set(to, tie));
      ties.push(tie);
      switchedOff.add(tie);
    }
    tie.weight += kind === diagram.hintKind ? HINT_WEIGHT : 1;
    tie.links++;
    tie.before ||= route.before;
    tie.now ||= route.now;
    if (request.hiddenEdges.includes(kind)) return;
    if (switchedOff.delete(tie) || arrowKinds.indexOf(kind) < arrowKinds.indexOf(tie.kind)) tie.kind = kind;
  });
  // A route may run over a link that is only possible, which no other view draws.
  for (const link of setting.routes?.flatMap(({ links }) => links) ?? []) {
    const [from, to] = [figureOf(ownerOf(link.from)), figureOf(ownerOf(link.to))];
    if (from && to && !link.from.reads.includes(link) && !known.get(from)?.has(to))
      ties.push({
        from,
        to,
        kind: 'local',
        weight: 1,
        links: 1,
        before: true,
        now: true,
        inCycle: false,
        quiet: false,
      });
  }
  return { ties: ties.filter(({ from, to }) => !holds(from, to) && !holds(to, from)), switchedOff };
}

function markCycles({ setting, ownerOf }: Cast, ties: Tie[]): Set<Figure> {
  const next = new Map<Figure, Set<Figure>>();
  for (const cycle of setting.diagram.cycles) {
    // A loop through an opaque node may well be open inside it.
    if (!setting.isPath && cycle.some(({ from }) => from.opaque)) continue;
    const ring = cycle.flatMap(({ from }) => figureOf(ownerOf(from)) ?? []);
    ring.forEach((figure, at) => {
      next.set(figure, (next.get(figure) ?? new Set<Figure>()).add(ring[(at + 1) % ring.length] ?? figure));
    });
  }
  for (const tie of ties) tie.inCycle = next.get(tie.from)?.has(tie.to) ?? false;
  return new Set(next.keys());
}

/** About how many ties a scene would have, without making them. */
export function countTies(setting: SceneBasis, isOpen: (item: Item) => boolean): number {
  const { starts, ownerOf, promote } = new Cast(setting, isOpen);
  const lastReader = new Map<Figure, Figure>();
  let count = 0;
  resolveLinks<Figure>(starts, { diagram: setting.diagram, ownerOf, promote }, (from, to) => {
    if (lastReader.get(to) !== from) count++;
    lastReader.set(to, from);
  });
  return count;
}

export function buildScene(setting: SceneBasis, isOpen: (item: Item) => boolean): Scene {
  const cast = new Cast(setting, isOpen);
  const found = findTies(cast);
  const { members } = setting;
  const isMember = ({ nodes: [first] }: Figure): boolean => !members || (!!first && members.has(first.top));
  const edgeCounts = new Map(setting.diagram.arrowKinds.map((kind) => [kind, 0]));
  const ties: Tie[] = [];
  for (const tie of found.ties) {
    const { from, to } = tie;
    if (!isMember(from) && !isMember(to)) continue;
    const hasGhost = from.isGhost || to.isGhost;
    if (!hasGhost) edgeCounts.set(tie.kind, (edgeCounts.get(tie.kind) ?? 0) + 1);
    if (hasGhost || found.switchedOff.has(tie)) for (const end of [from, to]) end.hiddenTies++;
    else ties.push(tie);
  }
  const { top, figures, ownerOf } = cast;
  return { setting, top, figures, ties, ownerOf, edgeCounts, inCycle: markCycles(cast, ties) };
}
