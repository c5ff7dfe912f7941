// Where the new root goes unless the user says otherwise.
import { basename, dirname } from 'pathe';
import type { Estate } from '../../config/estate';
import { inFolder } from '../../config/file-names';
import type { Graph, GraphNode } from '../../graph/model';
import { groupBy } from '../../protocol/group-by';

const SAYS_NOTHING = new Set(['main', 'resources', 'modules', 'terraform', 'this', 'default']);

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

/** The words that most of `names` start with, as far as those agree. */
function commonStart(names: string[]): string | undefined {
  const byFirstWord = groupBy(
    names.map((name) => name.split(/[_-]/)),
    ([word]) => word,
  );
  const [first, ...others] = [...byFirstWord.values()].find((same) => same.length * 2 > names.length) ?? [];
  const end = first?.findIndex((word, index) => others.some((words) => words[index] !== word)) ?? 0;
  return first?.slice(0, end < 0 ? undefined : end).join('-');
}

function nameFor(members: GraphNode[]): string {
  const stems = members.map(({ declaration }) => basename(declaration.definition.file.path).split('.', 1)[0] ?? '');
  const names = members.map(({ declaration }) => declaration.name);
  const candidates = [members.length > 1 ? commonStart(stems) : undefined, commonStart(names), names[0]];
  const name = candidates.find((each) => each && !SAYS_NOTHING.has(each)) ?? members[0]?.address ?? '';
  return name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'carve';
}

/** Beside the old root, or inside it when the old one is the opened folder. */
export function defaultNewRoot(estate: Estate, graph: Graph, members: Iterable<GraphNode>): string {
  const name = nameFor([...members].sort((first, second) => first.id - second.id));
  const wanted = inFolder(dirname(graph.root.scope.module.folder), name);
  let path = wanted;
  for (let number = 2; isOccupied(estate, path); number++) path = `${wanted}-${number}`;
  return path;
}
