// The tree of groups that the canvas and the outline share. Each level is worked out when it is first asked for.
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import type { Grouping, TreeItem } from '../../protocol/view';
import { type Diagram, type DiagramNode, type Group, hasBox, holderOf, type Item, type Limits } from '../diagram';
import { SCREENFUL } from './partition';

interface Shaping {
  /** Parts of the tree that are set apart under a heading. */
  sides?: Group[];
  limits?: Limits;
  /** Nodes that stand beside the groups of their level, and not in one. */
  apart?: ReadonlySet<DiagramNode>;
}

const groupItem = (parent: Item, { label, title = label, basis, nodes }: Group): Item => ({
  id: `${parent.id}/${basis}:${label}`,
  label: title,
  parent,
  basis,
  members: nodes,
  depth: basis === 'side' ? 0 : parent.depth + 1,
});

export const nodeItem = (parent: Item, node: DiagramNode, members: DiagramNode[] = []): Item => ({
  id: node.address,
  label: '',
  parent,
  node,
  members,
  depth: 0,
});

export class Tree {
  readonly top: Item;
  readonly #contents: Map<DiagramNode | undefined, DiagramNode[]>;

  /** `nodes` must hold the parent of each of them. */
  constructor(
    readonly diagram: Diagram,
    nodes: Iterable<DiagramNode>,
    readonly grouping: Grouping,
    readonly shaping: Shaping = {},
  ) {
    this.#contents = groupBy(nodes, (node) => holderOf(diagram, node));
    this.top = { id: '', label: '', parent: undefined, members: this.#contents.get(undefined) ?? [], depth: 0 };
    this.top.children = shaping.sides?.map((side) => groupItem(this.top, side));
  }

  childrenOf(item: Item): Item[] {
    item.children ??= this.#divide(item);
    return item.children;
  }

  /** Its own node and all that it holds, at any depth. */
  nodesIn({ node, members }: Item): DiagramNode[] {
    const nodes = node ? [node] : [...members];
    for (const each of nodes) for (const held of this.#contents.get(each) ?? []) nodes.push(held);
    return nodes;
  }

  /** From the top down to the node or group with that id. Empty if there is none. */
  pathTo(id: string): Item[] {
    const node = this.diagram.nodeAt(id);
    if (node) return this.diagram.isSpread?.(node) ? this.#pathToSpread(node) : this.#pathToNode(node);
    // A group's id starts with the address of the node that it lies in.
    const holder = this.diagram.nodeAt(id.split('/', 1)[0] ?? '');
    const path = holder ? this.#pathToNode(holder) : [];
    for (let item = path.at(-1) ?? this.top; item.id !== id; ) {
      const next = this.childrenOf(item).find((child) => `${id}/`.startsWith(`${child.id}/`));
      if (!next) return [];
      path.push(next);
      item = next;
    }
    return path;
  }

  /** `nodes` are those in the item that the view shows. */
  describe(item: Item, nodes: readonly DiagramNode[]): TreeItem {
    const { id, node, basis } = item;
    return {
      ...this.diagram.describe(item, nodes),
      id,
      kind: node?.kind ?? 'group',
      basis,
      address: node?.address,
      expandable: nodes.some((each) => each !== node),
      opaque: node?.opaque !== undefined,
    };
  }

  #pathToNode(node: DiagramNode): Item[] {
    const holder = holderOf(this.diagram, node);
    const path = holder ? this.#pathToNode(holder) : [];
    if (holder && path.length === 0) return path;
    for (let item: Item | undefined = path.at(-1) ?? this.top; item.node !== node; path.push(item)) {
      item = this.childrenOf(item).find((child) => (child.node ? child.node === node : child.members.includes(node)));
      if (!item) return this.diagram.roleOf(node) === 'gate' ? path : [];
    }
    return path;
  }

  /** To the group of the first block in it. */
  #pathToSpread(spread: DiagramNode): Item[] {
    const within = new Set([spread]);
    for (const node of this.top.members) {
      if (!node.parent || !within.has(node.parent)) continue;
      within.add(node);
      if (this.diagram.roleOf(node) === 'block' && hasBox(this.diagram, node))
        return this.#pathToNode(node).slice(0, -1);
    }
    return [];
  }

  #divide(item: Item): Item[] {
    const { limits = SCREENFUL, apart } = this.shaping;
    const members = item.members.filter((node) => hasBox(this.diagram, node) && !apart?.has(node));
    const divided = members.length > 0 ? this.diagram.divide(members, item, this.grouping, limits) : [];
    return [...divided, ...item.members.filter((node) => apart?.has(node))].map((each) =>
      'basis' in each ? groupItem(item, each) : nodeItem(item, each, this.#contents.get(each)),
    );
  }
}

const trees = new WeakMap<Diagram['nodes'], Map<Grouping, Tree>>();

/** The tree of the whole diagram. */
export function treeOf(diagram: Diagram, grouping: Grouping): Tree {
  const known = remembered(trees, diagram.nodes, () => new Map<Grouping, Tree>());
  if (known.get(grouping)?.diagram.treeKey !== diagram.treeKey) known.delete(grouping);
  return remembered(known, grouping, () => new Tree(diagram, diagram.nodes, grouping));
}
