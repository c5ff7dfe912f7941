// What is wrong on the map: rings, and reads of outputs that are not there.

import { didYouMean } from '../../src/worker/config/did-you-mean';
import { groupBy } from '../../src/worker/lib/group-by';
import { orderOf, withoutHints } from '../../src/worker/map/order';
import type { MapLink, ProjectMap } from '../../src/worker/protocol/map';
import type { Finding } from './finding';

/** The links of a read that may mean another root are left out. */
function unrivalled(links: readonly MapLink[]): MapLink[] {
  const byRead = groupBy(links, ({ from, address }) => `${from}\n${address}`);
  return [...byRead.values()].flatMap((targets) =>
    targets.filter(({ certain, rivals }) => certain || (targets.length === 1 && rivals.length === 0)),
  );
}

/** The shortest way round that starts with `link`. */
function ringThrough(link: MapLink, byReader: ReadonlyMap<string, MapLink[]>): MapLink[] {
  const ways = new Map([[link.to, [link]]]);
  for (const [folder, way] of ways) {
    for (const next of byReader.get(folder) ?? []) if (!ways.has(next.to)) ways.set(next.to, [...way, next]);
  }
  return ways.get(link.from) ?? [];
}

/** One for each read on a ring, since any of them may be the one to take away. */
function ringsAmong(map: ProjectMap, links: MapLink[], severity: Finding['severity']): Finding[] {
  const folders = map.roots.map(({ folder }) => folder);
  return orderOf(folders, links).rings.flatMap((roots) => {
    const within = links.filter(({ from, to }) => from !== to && roots.includes(from) && roots.includes(to));
    const byReader = groupBy(within, ({ from }) => from);
    return within.map((link) => {
      const ring = ringThrough(link, byReader);
      const doubt = ring.find(({ certain }) => !certain)?.doubt;
      const chain = `${link.from} reads ${ring.map(({ to }) => to).join(', which reads ')}`;
      return {
        severity,
        summary: severity === 'error' ? 'Ring between roots' : 'Possible ring between roots',
        detail: `${chain}, so none of them can be applied first.${doubt ? ` One read is not certain: ${doubt}` : ''}`,
        place: link.place,
        roots: ring.map(({ from }) => from),
      };
    });
  });
}

/** `maps` has one for each environment: reads that never happen in the same one make no ring. */
export function ringFindings(maps: readonly ProjectMap[]): Finding[] {
  const errors = maps.flatMap((map) => ringsAmong(map, unrivalled(withoutHints(map.links)), 'error'));
  const taken = new Set(errors.map(({ place }) => JSON.stringify(place)));
  const doubtful = maps.flatMap((map) => ringsAmong(map, withoutHints(map.links), 'warning'));
  return [...errors, ...doubtful.filter(({ place }) => !taken.has(JSON.stringify(place)))];
}

export function readFindings({ roots, links, unresolved }: ProjectMap): Finding[] {
  const outputsOf = (folder: string): string[] =>
    roots.find((root) => root.folder === folder)?.outputs.map(({ name }) => name) ?? [];
  const missing = links.flatMap(({ from, to, outputs, place: read }) =>
    outputs
      .filter(({ isMissing }) => isMissing)
      .flatMap(({ name, places }) =>
        (places.length > 0 ? places : [read]).map(
          (place): Finding => ({
            severity: 'error',
            summary: 'Missing output',
            detail: `The root ${to} has no output "${name}".${didYouMean(name, outputsOf(to))}`,
            place,
            roots: [from, to],
          }),
        ),
      ),
  );
  const lost = unresolved.map(
    ({ from, place, reason, isBroken }): Finding => ({
      severity: isBroken ? 'error' : 'warning',
      summary: isBroken ? 'Missing unit' : 'This read leads to no root here',
      detail: reason,
      place,
      roots: [from],
    }),
  );
  return [...missing, ...lost];
}
