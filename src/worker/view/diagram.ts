// What can be drawn: nodes, links, and the few questions that a view asks about them. Nothing in view/ knows what they
// stand for. A root's graph is a diagram, and so is the map (diagrams/).
import type { ArrowKind, Hue } from '../protocol/picture';
import type { BoxKind, Filters, GroupBasis, Grouping, TreeItem } from '../protocol/view';

/** A model whose nodes and links have these fields is drawn as it is, with no copy. */
export interface DiagramNode {
  /** Its index in `Diagram.nodes`. */
  id: number;
  /** Unique, and what selections and lenses name it by. It does not start with a slash, as a group's id does. */
  address: string;
  kind: BoxKind;
  /** The node that holds it, and the outermost such node or itself. */
  parent: DiagramNode | undefined;
  top: DiagramNode;
  /** Why its contents are not known. */
  opaque: string | undefined;
  reads: readonly DiagramLink[];
  readBy: readonly DiagramLink[];
  /** What it may depend on besides. Only a route follows these, and only if there is no other. */
  impliedReads?: readonly DiagramLink[];
}

/** `from` depends on `to`. */
export interface DiagramLink {
  from: DiagramNode;
  to: DiagramNode;
  /** The node that states it. */
  reader: DiagramNode;
}

/**
 * A `block` is a card, and a frame while it is open. A `result` is a chip. The others are drawn only on request, and
 * otherwise pass dependencies on: a `passage` anywhere, an `inlet` or `outlet` at the border of the block that holds it.
 * A `gate` is an inlet that is never drawn. What is `outside` is a passage that leads to no block, and always a card.
 */
export type DiagramRole = 'block' | 'result' | 'passage' | 'inlet' | 'outlet' | 'gate' | 'outside';

export interface Group<Node = DiagramNode> {
  /** Part of its id. */
  label: string;
  /** Shown in place of the label. */
  title?: string;
  basis: GroupBasis;
  nodes: Node[];
}

export interface Limits {
  /** The most groups of one level. */
  parts: number;
  /** Up to this many nodes need no groups. */
  ungrouped: number;
}

/** A node or group in the tree of a view. */
export interface Item {
  id: string;
  /** Empty for a node, which the diagram names. */
  label: string;
  parent: Item | undefined;
  node?: DiagramNode;
  basis?: GroupBasis;
  /** What it holds directly. */
  members: DiagramNode[];
  /** How many groups lie between it and the node that holds it. */
  depth: number;
  children?: Item[];
}

export type Summary = Pick<TreeItem, 'contents' | 'names' | 'purpose' | 'mix'>;

export type Description = Pick<TreeItem, 'label' | 'detail' | 'resources' | 'blocks'> & Summary;

export interface Diagram<Node extends DiagramNode = DiagramNode, Link extends DiagramLink = DiagramLink> {
  /** What it shows, as in "This root has no …". */
  noun: string;
  /** What an arrow means, as a sentence. */
  key: string;
  /** A node comes after the one that holds it. */
  nodes: readonly Node[];
  cycles: readonly (readonly Link[])[];
  /** What it calls one of them, if not a cycle. */
  cycleName?: string;
  /** What it calls a link, if not a reference. */
  linkName?: string;
  /** The strongest first. An arrow that stands for links of several kinds has the strongest of them. */
  arrowKinds: readonly ArrowKind[];
  /** Its order is its point. A crowded level keeps its hubs' arrows, and quietens all that a longer route implies. */
  isAboutOrder?: boolean;
  /** An arrow of this kind is only a hint: it is the first to be quiet, and decides no order. */
  hintKind?: ArrowKind;
  /** Diagrams of the same nodes share their trees, unless this differs. */
  treeKey?: string;
  nodeAt(address: string): Node | undefined;
  roleOf(node: Node): DiagramRole;
  /** Whether it is a block with contents, of which it may have none. */
  holdsOthers(node: Node): boolean;
  /** Whether such a block has no box: its contents stand at the top, and dependencies pass through it. */
  isSpread?(node: Node): boolean;
  /** Whether it builds nothing, like a random name. It is then no foundation, however many read it. */
  isUtility?(node: Node): boolean;
  /** Undefined for a link that counts for reach and is never drawn. */
  kindOfLink(link: Link): ArrowKind | undefined;
  /** The kind of an arrow that starts at this result, or runs through this passage, and would otherwise be `kind`. */
  kindThrough(node: Node, kind: ArrowKind): ArrowKind;
  /** One level of the tree: `members` of `item`, as groups and as nodes that stand alone, in order. */
  divide(members: Node[], item: Item, grouping: Grouping, limits: Limits): (Group<Node> | Node)[];
  /** `nodes` are those in the item that the view shows. */
  describe(item: Item, nodes: readonly Node[]): Description;
  /** What its description says of its contents, once it is known how many instances each node has. */
  recount?(item: Item, nodes: readonly Node[], instances: (node: DiagramNode) => number | null): Summary | undefined;
  /** "3 resources, 1 output". Empty for none. */
  tally(nodes: readonly Node[]): string;
  /** How much a group of these has to show. A first picture opens the weightiest. */
  weigh(nodes: readonly Node[]): number;
  /** What the filters hide. What is wrong with the filters goes into `notes`. */
  hiddenBy(filters: Filters, notes: string[]): Node[];
}

export interface ChangeKind {
  name: string;
  sign: string;
  hue: Hue;
}

/** What a comparison, or a plan, says of a diagram. Beside its layer, it decides what is open at first, and never quiet. */
export interface Changes {
  /** "Against the baseline". */
  meaning: string;
  kinds: readonly ChangeKind[];
  /** By the name of the kind. */
  nodes: ReadonlyMap<DiagramNode, string>;
  /** For a node that stands for several things, how many have each kind. Any other counts as one of its kind. */
  counts?: ReadonlyMap<DiagramNode, ReadonlyMap<string, number>>;
  /** Those that are drawn though they are no longer there. */
  gone?: ReadonlySet<DiagramNode>;
  /** Links that only one side has. */
  links: ReadonlyMap<DiagramLink, 'added' | 'removed'>;
}

/** What is drawn without being asked for. */
export function isPrincipal(diagram: Diagram, node: DiagramNode): boolean {
  const role = diagram.roleOf(node);
  return role === 'block' || role === 'result';
}

export const hasBox = (diagram: Diagram, node: DiagramNode): boolean =>
  diagram.roleOf(node) !== 'gate' && !diagram.isSpread?.(node);

/** The node in whose box it stands. */
export const holderOf = (diagram: Diagram, { parent }: DiagramNode): DiagramNode | undefined =>
  parent && diagram.isSpread?.(parent) ? undefined : parent;

export const isListed = (diagram: Diagram, node: DiagramNode, withPassages: boolean): boolean =>
  withPassages
    ? hasBox(diagram, node)
    : isPrincipal(diagram, node)
      ? !diagram.isSpread?.(node)
      : diagram.roleOf(node) === 'outside';
