// The closed set that differs least from a wanted one: a minimum-weight closure, found as a minimum cut.
// Each wanted vertex supplies one unit, each unwanted one takes one, and links carry any amount.
// The network is built as the search reaches it, so the work follows the wanted set and not the whole graph.

interface ClosureProblem<Vertex> {
  /** Leaving one of these out costs 1. */
  wanted: ReadonlySet<Vertex>;
  /** Whether taking in a vertex that is not wanted costs 1. Otherwise it is free. */
  costs(vertex: Vertex): boolean;
  /** What a closed set that holds `vertex` must hold too. */
  next(vertex: Vertex): readonly Vertex[];
}

interface Junction<Vertex> {
  vertex: Vertex;
  /** It can still take a unit, or is known to lead to one that can. */
  isOpen: boolean;
  isExpanded: boolean;
  arcs: Arc<Vertex>[];
  /** The number of the last search that came here; infinite once nothing open can be reached from it. */
  seen: number;
  enteredBy: Arc<Vertex> | undefined;
}

/** One direction of a link. `room` is what more it can carry. */
interface Arc<Vertex> {
  to: Junction<Vertex>;
  room: number;
  back: Arc<Vertex>;
}

class Network<Vertex> {
  readonly #junctions = new Map<Vertex, Junction<Vertex>>();
  #searches = 0;
  /** The vertices from which nothing open can be reached: the near side of the cut. */
  readonly enclosed = new Set<Vertex>();

  constructor(readonly problem: ClosureProblem<Vertex>) {}

  #junctionOf(vertex: Vertex): Junction<Vertex> {
    let junction = this.#junctions.get(vertex);
    if (!junction) {
      const isOpen = !this.problem.wanted.has(vertex) && this.problem.costs(vertex);
      junction = { vertex, isOpen, isExpanded: false, arcs: [], seen: 0, enteredBy: undefined };
      this.#junctions.set(vertex, junction);
    }
    return junction;
  }

  #arcsOf(from: Junction<Vertex>): Arc<Vertex>[] {
    for (const vertex of from.isExpanded ? [] : this.problem.next(from.vertex)) {
      const forward = { to: this.#junctionOf(vertex), room: Infinity } as Arc<Vertex>;
      forward.back = { to: from, room: 0, back: forward };
      from.arcs.push(forward);
      forward.to.arcs.push(forward.back);
    }
    from.isExpanded = true;
    return from.arcs;
  }

  /** The arcs to the nearest open junction, the last one first. If there is none, all it reaches is enclosed. */
  search(vertex: Vertex): Arc<Vertex>[] {
    const start = this.#junctionOf(vertex);
    if (start.isOpen || start.seen === Infinity) return [];
    start.seen = ++this.#searches;
    start.enteredBy = undefined;
    const queue = [start];
    for (const junction of queue) {
      for (const arc of this.#arcsOf(junction)) {
        const { to } = arc;
        if (arc.room === 0 || to.seen >= this.#searches) continue;
        to.seen = this.#searches;
        to.enteredBy = arc;
        queue.push(to);
        if (!to.isOpen) continue;
        const path: Arc<Vertex>[] = [];
        for (let step: Arc<Vertex> | undefined = arc; step; step = step.back.to.enteredBy) path.push(step);
        return path;
      }
    }
    for (const junction of queue) {
      junction.seen = Infinity;
      this.enclosed.add(junction.vertex);
    }
    return [];
  }
}

/** Of the cheapest closed sets, the one that keeps the most of what was wanted. */
export function nearestClosure<Vertex>(problem: ClosureProblem<Vertex>): Set<Vertex> {
  const network = new Network(problem);
  for (const vertex of problem.wanted) {
    for (const arc of network.search(vertex)) {
      arc.to.isOpen = false;
      arc.room--;
      arc.back.room++;
    }
  }
  // The flow is now at its maximum. A wanted vertex that leads to nothing open can be kept at no further cost.
  for (const vertex of problem.wanted) for (const arc of network.search(vertex)) arc.back.to.isOpen = true;
  return network.enclosed;
}
