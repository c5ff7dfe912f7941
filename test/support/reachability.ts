import { isDependency } from '../../src/worker/graph/model';

/** Every "a -> b" among `ends` that `links` connect by any path, sorted. Terraform prints a reduced graph. */
export function reachablePairs(ends, links) {
  const wanted = new Set(ends);
  const next = new Map();
  for (const [from, to] of links) next.set(from, (next.get(from) ?? new Set()).add(to));
  return [...wanted]
    .flatMap((start) => {
      const seen = new Set([start]);
      for (const node of seen) for (const to of next.get(node) ?? []) seen.add(to);
      return [...seen].filter((node) => node !== start && wanted.has(node)).map((node) => `${start} -> ${node}`);
    })
    .sort();
}

/** What `terraform graph` would show of Kerf's graph. */
export function resourcesAndPairs(graph) {
  const nodes = graph.nodes.filter((node) => node.kind === 'resource' || node.opaque).map((node) => node.address);
  const links = graph.links.filter(isDependency).map(({ from, to }) => [from.address, to.address]);
  return { nodes: nodes.sort(), pairs: reachablePairs(nodes, links) };
}
