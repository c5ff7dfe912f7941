// Where the new root goes unless the user says otherwise.
import { basename, dirname } from 'pathe';
import type { Estate } from '../../config/estate';
import { inFolder } from '../../config/file-names';
import type { Graph, GraphNode } from '../../graph/model';
import { groupBy } from '../../protocol/group-by';

const PLAIN_FILES = new Set(['main', 'resources', 'modules', 'terraform']);

const occupied = new WeakMap<Estate, Set<string>>();

/** Whether a file or folder is there. Case is ignored, as it is on macOS and Windows. */
export function isOccupied(estate: Estate, path: string): boolean {
  let paths = occupied.get(estate);
  if (!paths) {
    paths = new Set();
    for (const file of estate.source.paths) {
      for (let at = file.toLowerCase(); at !== '.' && !paths.has(at); at = dirname(at)) paths.add(at);
    }
    occupied.set(estate, paths);
  }
  return paths.has(path.toLowerCase());
}

/** The value that more than half of `values` have. */
function majority(values: string[]): string | undefined {
  return [...groupBy(values, (value) => value)].find(([, same]) => same.length * 2 > values.length)?.[0];
}

function nameFor(members: GraphNode[]): string {
  const [first] = members;
  if (!first) return 'carve';
  const stems = members.map(({ declaration }) => basename(declaration.definition.file.path).split('.', 1)[0] ?? '');
  const names = members.map(({ declaration }) => declaration.name);
  const firstWords = (texts: string[]): string[] => texts.map((text) => text.split(/[_-]/, 1)[0] ?? '');
  const byFile = members.length > 1 ? [majority(stems), majority(firstWords(stems))] : [];
  const candidates = [...byFile, majority(names), majority(firstWords(names)), first.declaration.name];
  const telling = candidates.find((name) => name && !PLAIN_FILES.has(name) && name !== 'this');
  return (telling ?? first.address).replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'carve';
}

/** Beside the old root, or inside it when the old one is the opened folder. */
export function defaultNewRoot(estate: Estate, graph: Graph, members: Iterable<GraphNode>): string {
  const name = nameFor([...members].sort((first, second) => first.id - second.id));
  const wanted = inFolder(dirname(graph.root.scope.module.folder), name);
  let path = wanted;
  for (let number = 2; isOccupied(estate, path); number++) path = `${wanted}-${number}`;
  return path;
}
