// A lens picks the part of a diagram that a view is about.
import { counted } from '../../lib/wording';
import type { FocusDirection, Grouping, Lens } from '../../protocol/view';
import { type Changes, type Diagram, type DiagramNode, type Group, isPrincipal } from '../diagram';
import { Tree, treeOf } from '../tree/tree';
import { acrossPassages, distancesFrom, isStep } from './reach';
import { type FoundRoute, findRoute } from './route';

const MOST_IN_SMALL_CARVE_VIEW = 16;
/** What fits one of the three columns of the carve view. */
const COLUMN = { parts: 10, ungrouped: 4 };

export interface Extract {
  tree: Tree;
  caption: string;
  /** What the view is about. */
  subjects?: ReadonlySet<DiagramNode>;
  /** Passages that are drawn in any case. */
  pinned?: ReadonlySet<DiagramNode>;
  /** Only links straight between its nodes count. */
  isPath?: boolean;
  /** Between the two subjects: none, one, or one each way. */
  routes?: (FoundRoute & { from: DiagramNode; to: DiagramNode })[];
  /** In the carve view: only edges that touch these blocks count. */
  members?: ReadonlySet<DiagramNode>;
  /** The edges among the members are quiet, so that each side is one column. */
  showsOnlyBoundary?: boolean;
}

function withHolders(nodes: Iterable<DiagramNode>): Set<DiagramNode> {
  const all = new Set(nodes);
  for (const { parent } of all) if (parent) all.add(parent);
  return all;
}

class Lenses {
  constructor(
    readonly diagram: Diagram,
    readonly grouping: Grouping,
  ) {}

  nothing(caption: string): Extract {
    return { tree: this.#treeOver([]), caption };
  }

  focus(node: DiagramNode, direction: FocusDirection, depth: number): Extract {
    const own = this.#withContents(node);
    const needs = distancesFrom(this.diagram, own, false);
    const neededBy = distancesFrom(this.diagram, own, true);
    const shown = new Set(own);
    for (const distances of [direction !== 'needed-by' && needs, direction !== 'needs' && neededBy]) {
      for (const [each, distance] of distances || [])
        if (!this.diagram.holdsOthers(each) && (depth === 0 || distance <= depth)) shown.add(each);
    }
    const caption = `Blast radius: ${this.#tally(neededBy)}. Needs ${this.#tally(needs)}.`;
    return { tree: this.#treeOver(shown, [node]), caption, subjects: new Set([node]), pinned: new Set([node]) };
  }

  path(nodes: DiagramNode[], caption: string, subjects: DiagramNode[] = []): Extract {
    const tree = this.#treeOver(nodes, subjects, 'module');
    return { tree, caption, subjects: new Set(subjects), pinned: new Set(nodes), isPath: true };
  }

  route(first: DiagramNode, second: DiagramNode, changes: Changes | undefined): Extract {
    const [one, other] = [this.#withContents(first), this.#withContents(second)];
    const [forth, back] = [findRoute(this.diagram, changes, one, other), findRoute(this.diagram, changes, other, one)];
    const sentence = (reader: string, read: string, { isCertain, links }: FoundRoute): string =>
      `The ${reader} ${isCertain ? 'depends' : 'may depend'} on the ${read}. This is a shortest route: ${counted(links.length, 'hop')}.`;
    const sentences = [forth && sentence('first', 'second', forth), back && sentence('second', 'first', back)];
    const caption = sentences.filter(Boolean).join(' ') || 'Neither depends on the other.';
    const routes = [
      ...(forth ? [{ ...forth, from: first, to: second }] : []),
      ...(back ? [{ ...back, from: second, to: first }] : []),
    ];
    const passed = routes.flatMap(({ links }) => links.flatMap(({ from, to }) => [from, to]));
    return { ...this.path([first, second, ...passed], caption, [first, second]), routes };
  }

  carve(blocks: DiagramNode[]): Extract {
    if (blocks.length === 0) return this.nothing('There is no carve yet. Pick a block first.');
    const { diagram, grouping } = this;
    const members = new Set(blocks);
    const around = (backwards: boolean): DiagramNode[] =>
      [...acrossPassages(diagram, members, backwards)].filter(
        (node) => isPrincipal(diagram, node) && !members.has(node),
      );
    const readers = new Set(around(true));
    const read = around(false);
    const onlyRead = read.filter((node) => !readers.has(node));
    const sides = Object.entries({ Inbound: [...readers], Carve: blocks, Outbound: onlyRead }).map(
      ([label, nodes]): Group => ({ label, basis: 'side', nodes }),
    );
    const tops = new Set(sides.flatMap(({ nodes }) => nodes));
    const isLarge = tops.size > MOST_IN_SMALL_CARVE_VIEW;
    const both = read.length - onlyRead.length;
    const nodes = diagram.nodes.filter(({ top }) => tops.has(top));
    return {
      tree: new Tree(diagram, nodes, grouping, { sides, limits: isLarge ? COLUMN : undefined }),
      caption: `${counted(blocks.length, 'block')} in the carve. Reading it: ${readers.size}. Read by it: ${read.length}${both > 0 ? `, of which ${both} also read it` : ''}.`,
      members,
      showsOnlyBoundary: isLarge,
    };
  }

  reach(users: DiagramNode[], downstream: DiagramNode[]): Extract {
    if (users.length === 0) return this.nothing(`Nothing in this ${this.diagram.noun} uses it.`);
    const [using, reading] = [users, downstream].map((nodes) => this.diagram.tally(nodes) || 'nothing');
    return { tree: this.#treeOver([...users, ...downstream]), caption: `Used by ${using}. Downstream: ${reading}.` };
  }

  changes({ nodes, links }: Changes): Extract {
    const changed = new Set([...nodes.keys(), ...[...links.keys()].map(({ reader }) => reader)]);
    const { isAboutOrder } = this.diagram;
    if (changed.size === 0) return this.nothing(isAboutOrder ? 'No root changes.' : 'No block changes.');
    // On the map, whatever depends on a change has a mark of its own.
    if (isAboutOrder) return { tree: this.#treeOver(changed), caption: `${this.diagram.tally([...changed])}.` };
    const affected = distancesFrom(this.diagram, [...changed], true);
    // A passage that came or went with the block around it is no news of its own.
    const isNews = (node: DiagramNode): boolean =>
      nodes.get(node) === 'changed' || !node.parent || !nodes.has(node.parent);
    const caption = `Also depending on them: ${this.#tally(affected)}.`;
    return { tree: this.#treeOver(affected.keys()), caption, pinned: new Set([...nodes.keys()].filter(isNews)) };
  }

  #treeOver(nodes: Iterable<DiagramNode>, subjects: DiagramNode[] = [], grouping = this.grouping): Tree {
    const ordered = [...withHolders(nodes)].sort((first, second) => first.id - second.id);
    return new Tree(this.diagram, ordered, grouping, { apart: withHolders(subjects) });
  }

  #withContents(node: DiagramNode): DiagramNode[] {
    const all = new Set([node]);
    for (const each of this.diagram.nodes) if (each.parent && all.has(each.parent)) all.add(each);
    return [...all];
  }

  #tally(distances: Map<DiagramNode, number>): string {
    const steps = [...distances].flatMap(([node, distance]) =>
      distance > 0 && isStep(this.diagram, node) ? node : [],
    );
    return this.diagram.tally(steps) || 'nothing';
  }
}

export function extract(diagram: Diagram, changes: Changes | undefined, lens: Lens, grouping: Grouping): Extract {
  const lenses = new Lenses(diagram, grouping);
  const nodesAt = (addresses: readonly string[]): DiagramNode[] =>
    addresses.flatMap((address) => diagram.nodeAt(address) ?? []);
  const missing = (what: string): Extract => lenses.nothing(`This ${diagram.noun} has no ${what}.`);
  switch (lens.kind) {
    case 'all':
      return { tree: treeOf(diagram, grouping), caption: '' };
    case 'split':
      return { tree: treeOf(diagram, grouping), caption: diagram.key };
    case 'focus': {
      const node = diagram.nodeAt(lens.address);
      return node ? lenses.focus(node, lens.direction, lens.depth) : missing(lens.address);
    }
    case 'route': {
      const [from, to] = [diagram.nodeAt(lens.from), diagram.nodeAt(lens.to)];
      return from && to ? lenses.route(from, to, changes) : missing(from ? lens.to : lens.from);
    }
    case 'carve':
      return lenses.carve(nodesAt(lens.members));
    case 'cycle': {
      const ring = [...new Set(nodesAt(lens.addresses))];
      if (ring.length === 0) return missing('such cycle');
      return lenses.path(
        ring,
        ring.length === 1 ? 'It reads itself.' : `Each of these ${ring.length} waits for another.`,
      );
    }
    case 'module':
      return lenses.reach(nodesAt(lens.users ?? []), nodesAt(lens.downstream ?? []));
    case 'changes':
      return changes ? lenses.changes(changes) : lenses.nothing('Open a plan, or a baseline to compare with.');
  }
}
