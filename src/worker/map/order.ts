// The order of applies, and what lies downstream. Hints by name take no part.
import { stronglyConnected } from '../lib/components';
import { groupBy } from '../lib/group-by';
import type { MapLink, ProjectMap } from '../protocol/map';

type Read = Pick<MapLink, 'from' | 'to'> & Partial<Pick<MapLink, 'kind'>>;

export const withoutHints = <Link extends Read>(links: readonly Link[]): Link[] =>
  links.filter(({ kind }) => kind !== 'by-name');

/** `folders` is sorted, and has both ends of every link. */
export function orderOf(folders: readonly string[], links: readonly Read[]): Pick<ProjectMap, 'waves' | 'rings'> {
  const numbers = new Map(folders.map((folder, at) => [folder, at]));
  const byReader = groupBy(withoutHints(links), ({ from }) => from);
  const reads = folders.map((folder) => byReader.get(folder)?.map(({ to }) => numbers.get(to) as number) ?? []);
  const components = stronglyConnected(folders.length, (vertex, index) => reads[vertex]?.[index]);
  const componentOf = (vertex: number): number => components[vertex] as number;
  const waveOf = new Int32Array(folders.length);
  // What a root reads has a lower component, so its wave is settled by then.
  for (const vertex of [...folders.keys()].sort((first, second) => componentOf(first) - componentOf(second))) {
    const own = componentOf(vertex);
    for (const read of reads[vertex]?.map(componentOf) ?? [])
      if (read !== own) waveOf[own] = Math.max(waveOf[own] as number, (waveOf[read] as number) + 1);
  }
  const component = (folder: string): number => componentOf(numbers.get(folder) as number);
  const waves = [...groupBy(folders, (folder) => waveOf[component(folder)] as number)].sort(
    ([first], [second]) => first - second,
  );
  return {
    waves: waves.map(([, wave]) => wave),
    rings: [...groupBy(folders, component).values()].filter(({ length }) => length > 1),
  };
}

/** The other roots that read one of `folders`, directly or through others. Sorted. */
export function downstreamOf({ links }: ProjectMap, folders: readonly string[]): string[] {
  const byTarget = groupBy(withoutHints(links), ({ to }) => to);
  const reached = new Set(folders);
  for (const folder of reached) for (const { from } of byTarget.get(folder) ?? []) reached.add(from);
  for (const folder of folders) reached.delete(folder);
  return [...reached].sort();
}
