import { stronglyConnected } from './components';
import type { GraphNode, Link } from './model';

/** What every node's lists are until `attachLinks` has run, and afterwards if they are empty. */
export const NO_LINKS: Link[] = [];

/** Each list is made at its final size: one that grew by `push` would be mostly spare room. */
function listsBy(count: number, links: readonly Link[], idOf: (link: Link) => number): Link[][] {
  const left = new Int32Array(count);
  const ids = links.map(idOf);
  for (const id of ids) left[id] = (left[id] ?? 0) + 1;
  const lists: Link[][] = [];
  for (const size of left) lists.push(size > 0 ? new Array<Link>(size) : NO_LINKS);
  for (let index = links.length - 1; index >= 0; index--) {
    const id = ids[index] ?? 0;
    const at = (left[id] ?? 0) - 1;
    left[id] = at;
    (lists[id] as Link[])[at] = links[index] as Link;
  }
  return lists;
}

/** Gives each node its links, in their order, and its component. */
export function attachLinks(nodes: readonly GraphNode[], links: readonly Link[]): void {
  const crossing = links.filter(({ from, to }) => from.top !== to.top);
  const reads = listsBy(nodes.length, links, ({ from }) => from.id);
  const readBy = listsBy(nodes.length, links, ({ to }) => to.id);
  const isFlat = crossing.length === links.length && nodes.every(({ parent }) => !parent);
  const topReads = isFlat ? reads : listsBy(nodes.length, crossing, ({ from }) => from.top.id);
  const topReadBy = isFlat ? readBy : listsBy(nodes.length, crossing, ({ to }) => to.top.id);
  for (const node of nodes) {
    node.reads = reads[node.id] ?? NO_LINKS;
    node.readBy = readBy[node.id] ?? NO_LINKS;
    node.topReads = topReads[node.id] ?? NO_LINKS;
    node.topReadBy = topReadBy[node.id] ?? NO_LINKS;
  }
  const components = stronglyConnected(nodes.length, (id) => reads[id]?.map(({ to }) => to.id) ?? []);
  for (const node of nodes) node.component = components[node.id] ?? 0;
}
