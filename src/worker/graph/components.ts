/**
 * Tarjan's strongly connected components of vertices 0..count-1, without recursion. Gives each vertex
 * its component's number; whatever a vertex reaches has the same or a lower number.
 */
export function stronglyConnected(count: number, successors: (vertex: number) => readonly number[]): Int32Array {
  const component = new Int32Array(count).fill(-1);
  const order = new Int32Array(count);
  const low = new Int32Array(count);
  const open: number[] = [];
  const path: { vertex: number; next: readonly number[]; at: number }[] = [];
  let visited = 0;
  let components = 0;

  function enter(vertex: number): void {
    order[vertex] = low[vertex] = ++visited;
    open.push(vertex);
    path.push({ vertex, next: successors(vertex), at: 0 });
  }

  function lower(vertex: number, to = 0): void {
    if (to < (low[vertex] ?? 0)) low[vertex] = to;
  }

  for (let start = 0; start < count; start++) {
    if (!order[start]) enter(start);
    for (let frame = path.at(-1); frame; frame = path.at(-1)) {
      const { vertex } = frame;
      const successor = frame.next[frame.at++];
      if (successor !== undefined) {
        if (!order[successor]) enter(successor);
        else if (component[successor] === -1) lower(vertex, order[successor]);
        continue;
      }
      path.pop();
      if (low[vertex] === order[vertex]) {
        while (component[vertex] === -1) component[open.pop() ?? vertex] = components;
        components++;
      }
      const caller = path.at(-1);
      if (caller) lower(caller.vertex, low[vertex]);
    }
  }
  return component;
}
