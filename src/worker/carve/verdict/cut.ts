// Which side of the cut each object of the root goes to. It walks only the carve and its boundary.
import { type Graph, type GraphNode, isBlock, type Link } from '../../graph/model';
import type { CarveMode, Direction } from '../../protocol/split';
import { isOrder, neededBy, needsOf } from './needs';

export class Cut {
  /** The carve and the referrers that go with it, each with the link that first asked for it. */
  readonly taken = new Map<GraphNode, Link | undefined>();
  /** The referrers that read values of the carve, each with its first link on the way there. */
  readonly readers = new Map<GraphNode, Link>();
  /** Links by which what is taken reads the value of a survivor. */
  readonly outbound: Link[] = [];
  /** Links by which a survivor reads the carve, or one of `readers`. */
  readonly inbound: Link[] = [];
  /** Outputs, checks and unused referrers that read the carve, and leave with it or stay and read the bridge. */
  readonly leaving: GraphNode[] = [];
  readonly staying: GraphNode[] = [];
  #stayingReaders: ReadonlySet<GraphNode> | undefined;

  constructor(
    readonly graph: Graph,
    readonly members: ReadonlySet<GraphNode>,
    readonly mode: CarveMode,
  ) {
    this.#take(members);
    this.#findReaders();
    const readsSurvivors = this.outbound.length > 0;
    for (const node of this.readers.keys()) {
      if (!neededBy(graph, node).every(isOrder)) continue;
      const mustLeave = mode === 'split' && readsSurvivors;
      const leaves = mustLeave || (node.kind !== 'output' && !this.#reachesSurvivor(node));
      (leaves ? this.leaving : this.staying).push(node);
    }
    this.#take(this.leaving);
  }

  get direction(): Direction {
    const isRead = this.inbound.length > 0 || this.staying.length > 0;
    if (this.outbound.length > 0) return isRead ? 'two-way' : 'outbound';
    return isRead ? 'inbound' : 'none';
  }

  /** The links by which the old root reads values of the carve. Providers count, as the forget needs them. */
  get intoCarve(): Link[] {
    return [...this.members].flatMap((member) =>
      neededBy(this.graph, member).filter(
        (link) => !isOrder(link) && (this.isSurvivor(link.from.top) || this.stayingReaders.has(link.from.top)),
      ),
    );
  }

  /** Those of `readers` that the old root still needs. */
  get stayingReaders(): ReadonlySet<GraphNode> {
    if (this.#stayingReaders) return this.#stayingReaders;
    const providers = [...this.taken.keys()].filter(({ kind }) => kind === 'provider');
    const starts = [...this.inbound.map(({ to }) => to.top), ...this.staying, ...providers];
    const staying = new Set(starts.filter((node) => this.readers.has(node)));
    for (const node of staying) {
      for (const link of needsOf(this.graph, node)) {
        if (!isOrder(link) && this.readers.has(link.to.top)) staying.add(link.to.top);
      }
    }
    this.#stayingReaders = staying;
    return staying;
  }

  /** What cannot stay in the old root: the carve, and the referrers that read it for no survivor's sake. */
  get gone(): GraphNode[] {
    return [...this.members, ...[...this.readers.keys()].filter((node) => !this.stayingReaders.has(node))];
  }

  /** The depends_on entries of the old root that name what is gone. */
  get ordersOnGone(): Link[] {
    return this.gone.flatMap((node) =>
      neededBy(this.graph, node).filter((link) => isOrder(link) && this.stays(link.from.top, 'forgetting')),
    );
  }

  isSurvivor(top: GraphNode): boolean {
    return isBlock(top) && !this.members.has(top);
  }

  /** The chain from where the taking began up to and including `link`. */
  chainTo(link: Link): Link[] {
    const chain: Link[] = [];
    for (let at: Link | undefined = link; at; at = this.taken.get(at.from.top)) chain.push(at);
    return chain.reverse();
  }

  /** The chain from `link` on to the carve. */
  chainFrom(link: Link): Link[] {
    const chain: Link[] = [];
    for (let at: Link | undefined = link; at; at = this.readers.get(at.to.top)) chain.push(at);
    return chain;
  }

  /** Whether the old root has a use for it. While it forgets the carve, it needs the carve's providers too. */
  stays(top: GraphNode, when: 'forgetting' | 'final'): boolean {
    const above = new Set([top]);
    for (const node of above) {
      if (!this.taken.has(node) || (when === 'forgetting' && node.kind === 'provider')) return true;
      for (const link of isBlock(node) ? [] : neededBy(this.graph, node)) {
        if (!isOrder(link) || !this.readers.has(node)) above.add(link.from.top);
      }
    }
    return false;
  }

  #take(starts: Iterable<GraphNode>): void {
    const queue = [...starts];
    for (const start of queue) this.taken.set(start, undefined);
    for (const node of queue) {
      for (const link of needsOf(this.graph, node)) {
        const { top } = link.to;
        if (this.taken.has(top)) continue;
        if (isBlock(top)) {
          if (!isOrder(link)) this.outbound.push(link);
        } else if (!isOrder(link) || !this.#reachesSurvivor(top)) {
          this.taken.set(top, link);
          queue.push(top);
        }
      }
    }
  }

  #findReaders(): void {
    const queue = [...this.members];
    for (const node of queue) {
      for (const link of neededBy(this.graph, node)) {
        const { top } = link.from;
        if (isOrder(link) || this.members.has(top) || this.readers.has(top)) continue;
        if (isBlock(top)) this.inbound.push(link);
        else {
          this.readers.set(top, link);
          queue.push(top);
        }
      }
    }
  }

  #reachesSurvivor(referrer: GraphNode): boolean {
    const reached = new Set([referrer]);
    for (const node of reached) {
      for (const link of needsOf(this.graph, node)) {
        if (isOrder(link)) continue;
        if (this.isSurvivor(link.to.top)) return true;
        if (!isBlock(link.to.top)) reached.add(link.to.top);
      }
    }
    return false;
  }
}
