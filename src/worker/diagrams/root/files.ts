// Groups by file, and names that tell files apart.
import { basename } from 'pathe';
import type { Graph, GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import type { Limits } from '../../view/diagram';
import { byKey, byPrefix, type Division, limited } from '../../view/tree/partition';

export const pathOf = ({ declaration }: GraphNode): string => declaration.definition.file.path;

const ending = (path: string, folders: number): string =>
  path
    .split('/')
    .slice(-1 - folders)
    .join('/');

/** With as many folders as set it apart from the others of its name. */
function tellApart(path: string, namesakes: readonly string[]): string {
  let others = namesakes.filter((other) => other !== path);
  let folders = 0;
  while (others.length > 0) {
    const own = ending(path, ++folders);
    others = others.filter((other) => ending(other, folders) === own);
  }
  return ending(path, folders);
}

const namesakes = new WeakMap<Graph, Map<string, string[]>>();

/** Such as `vpc/main.tf`, where the root has blocks in another `main.tf`. */
export function fileNameIn(graph: Graph, node: GraphNode): string {
  const byName = remembered(namesakes, graph, () => {
    const blocks = graph.nodes.filter(({ kind }) => kind === 'resource' || kind === 'module');
    return groupBy(new Set(blocks.map(pathOf)), (path) => basename(path));
  });
  return tellApart(pathOf(node), byName.get(basename(pathOf(node))) ?? []);
}

/** One module has files of one name only where Terragrunt puts it together from two folders. */
function keysAmong(nodes: readonly GraphNode[]): (node: GraphNode) => string {
  const byName = groupBy(new Set(nodes.map(pathOf)), (path) => basename(path));
  const keys = new Map([...byName.values()].flatMap((paths) => paths.map((path) => [path, tellApart(path, paths)])));
  return (node) => keys.get(pathOf(node)) ?? basename(pathOf(node));
}

/** A group for each file, or past `most` of those, for the files whose names start alike. */
export function filesOrPrefixes(nodes: GraphNode[], most: number): Division<GraphNode> {
  const keyOf = keysAmong(nodes);
  const files = byKey(nodes, 'file', keyOf);
  return files.parts.length <= most ? files : byPrefix(nodes, 'files', keyOf);
}

export function byFile(graph: Graph, nodes: GraphNode[], limits: Limits): Division<GraphNode> {
  const division = limited(filesOrPrefixes(nodes, limits.parts), 'files', limits);
  for (const part of division.parts)
    if (part.basis === 'file' && part.nodes[0]) part.title = fileNameIn(graph, part.nodes[0]);
  return division;
}
