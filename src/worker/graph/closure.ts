/** `starts` and all that they lead to, nearest first. */
export function closureOf<Vertex>(starts: Iterable<Vertex>, next: (vertex: Vertex) => Iterable<Vertex>): Set<Vertex> {
  const reached = new Set(starts);
  for (const vertex of reached) for (const further of next(vertex)) reached.add(further);
  return reached;
}
