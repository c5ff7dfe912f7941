// The closed set that differs least from a wanted one: a minimum-weight closure, found as a minimum cut.
// Each wanted vertex supplies one unit, each unwanted one takes one, and links carry any amount.

export interface ClosureProblem<Vertex> {
  /** Leaving one of these out costs 1. */
  wanted: ReadonlySet<Vertex>;
  /** Whether taking in a vertex that is not wanted costs 1. Otherwise it is free. */
  costs(vertex: Vertex): boolean;
  /** What a closed set that holds `vertex` must hold too. */
  next(vertex: Vertex): readonly Vertex[];
}

interface Junction<Vertex> {
  vertex: Vertex;
  /** 1 while it has a unit to send, -1 while it can take one. */
  supply: number;
  arcs: Arc<Vertex>[];
  /** The number of the last search that came here; infinite once no taker can be reached from it. */
  seen: number;
  enteredBy: Arc<Vertex> | undefined;
}

/** One direction of a link. `room` is what more it can carry. */
interface Arc<Vertex> {
  to: Junction<Vertex>;
  room: number;
  back: Arc<Vertex>;
}

/** Only what the wanted vertices lead to can be worth taking in, so the rest of the graph is never seen. */
function buildNetwork<Vertex>({ wanted, costs, next }: ClosureProblem<Vertex>): Junction<Vertex>[] {
  const junctions = new Map<Vertex, Junction<Vertex>>();
  const junctionOf = (vertex: Vertex): Junction<Vertex> => {
    const supply = wanted.has(vertex) ? 1 : -Number(costs(vertex));
    const junction = junctions.get(vertex) ?? { vertex, supply, arcs: [], seen: 0, enteredBy: undefined };
    junctions.set(vertex, junction);
    return junction;
  };
  for (const vertex of wanted) junctionOf(vertex);
  for (const from of junctions.values()) {
    for (const to of next(from.vertex).map(junctionOf)) {
      const forward = { to, room: Infinity } as Arc<Vertex>;
      forward.back = { to: from, room: 0, back: forward };
      from.arcs.push(forward);
      to.arcs.push(forward.back);
    }
  }
  return [...junctions.values()];
}

/** Sends the unit of `start` to the nearest taker, if there is one. */
function send<Vertex>(start: Junction<Vertex>, search: number): void {
  if (start.seen === Infinity) return;
  start.seen = search;
  start.enteredBy = undefined;
  const queue = [start];
  for (const junction of queue) {
    for (const arc of junction.arcs) {
      const { to } = arc;
      if (arc.room === 0 || to.seen >= search) continue;
      to.seen = search;
      to.enteredBy = arc;
      queue.push(to);
      if (to.supply >= 0) continue;
      start.supply = to.supply = 0;
      for (let step: Arc<Vertex> | undefined = arc; step; step = step.back.to.enteredBy) {
        step.room--;
        step.back.room++;
      }
      return;
    }
  }
  for (const junction of queue) junction.seen = Infinity;
}

/** Of the cheapest closed sets, the largest: it keeps the most of what was wanted. */
export function nearestClosure<Vertex>(problem: ClosureProblem<Vertex>): Set<Vertex> {
  const junctions = buildNetwork(problem);
  junctions.forEach((junction, index) => {
    if (junction.supply > 0) send(junction, index + 1);
  });
  const outside = new Set(junctions.filter(({ supply }) => supply < 0));
  for (const { arcs } of outside) for (const { to, back } of arcs) if (back.room > 0) outside.add(to);
  return new Set(junctions.filter((junction) => !outside.has(junction)).map(({ vertex }) => vertex));
}
