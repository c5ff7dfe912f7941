// The way in: the roots to plan after a change, in the order of applies. In doubt, a root is listed.
import type { Sides } from '../compare/changes/model';
import type { Project } from '../config/project';
import { groupBy } from '../lib/group-by';
import type { RootFolder } from '../map/map-roots';
import { orderOf } from '../map/order';
import type { SurveyOptions } from '../map/survey';
import type { Affected, AffectedRoot, Reason } from '../protocol/affected';
import type { ProjectMap } from '../protocol/map';
import { changedPaths } from './changed-files';
import { findChangedRoots } from './changed-roots';
import { findReads, type PossibleRead } from './reads';

const MOST_REASONS = 20;

const kindOf = ({ unit }: RootFolder): AffectedRoot['kind'] => (unit ? 'terragrunt' : 'terraform');

function readReason({ to, certain, doubt, isPast }: PossibleRead, isGone: boolean): Reason {
  const verb = isPast && !isGone ? (certain ? 'used to read' : 'may have read') : certain ? 'reads' : 'may read';
  const text = `It ${verb} ${to}, which ${isGone ? 'is gone' : 'is to be planned'}.`;
  return { kind: 'root', path: to, certain, text: certain || !doubt ? text : `${text} ${doubt}` };
}

/** One for each path, the certain ones first. */
function telling(reasons: readonly Reason[]): Reason[] {
  const sorted = reasons.toSorted((one, other) => Number(other.certain) - Number(one.certain));
  return [...groupBy(sorted, ({ path }) => path).values()].slice(0, MOST_REASONS).flatMap(([first]) => first ?? []);
}

/** A read that is only possible takes part in the order too, unless that would make a ring. */
function orderAmong(folders: string[], map: ProjectMap, reads: readonly PossibleRead[]): ReturnType<typeof orderOf> {
  const listed = new Set(folders);
  const among = <Read extends PossibleRead>(all: readonly Read[]): Read[] =>
    all.filter(({ from, to, isPast }) => !isPast && listed.has(from) && listed.has(to));
  const [drawn, possible] = [orderOf(folders, among(map.links)), orderOf(folders, among(reads))];
  return possible.rings.flat().length === drawn.rings.flat().length && possible.rings.length === drawn.rings.length
    ? possible
    : drawn;
}

export async function findAffected(projects: Sides<Project>, options: SurveyOptions = {}): Promise<Affected> {
  await Promise.all([projects.before.prepareAll(), projects.after.prepareAll()]);
  const paths = await changedPaths(projects);
  const changed = await findChangedRoots(projects, paths, options.typed);
  const { reasons, reachOutside } = changed;
  const had = new Set(changed.roots.before.map(({ folder }) => folder));
  const present = new Map(changed.roots.after.map((root) => [root.folder, root]));
  const gone = changed.roots.before.filter(({ folder }) => !present.has(folder));
  const add = (folder: string, reason: Reason): void =>
    void reasons.set(folder, [...(reasons.get(folder) ?? []), reason]);

  for (const folder of present.keys()) {
    if (had.has(folder) || reasons.has(folder)) continue;
    add(folder, { kind: 'own', path: folder, certain: true, text: 'It was not a root before.' });
  }
  const reached = new Set([...reasons.keys(), ...gone.map(({ folder }) => folder)]);
  if (reached.size === 0) return { roots: [], waves: [], rings: [], removed: [], reachOutside };

  const { map, reads } = await findReads(changed, options);
  const byTarget = groupBy(
    reads.filter(({ from, to }) => from !== to && present.has(from)),
    ({ to }) => to,
  );
  for (const folder of reached) {
    for (const read of byTarget.get(folder) ?? []) {
      add(read.from, readReason(read, !present.has(folder)));
      reached.add(read.from);
    }
  }

  const { waves, rings } = orderAmong([...reached].filter((folder) => present.has(folder)).sort(), map, reads);
  const roots = waves.flat().map((folder): AffectedRoot => {
    const own = reasons.get(folder) ?? [];
    const change = !had.has(folder) ? 'added' : own.some(({ kind }) => kind !== 'root') ? 'changed' : 'affected';
    return { folder, kind: kindOf(present.get(folder) as RootFolder), change, reasons: telling(own) };
  });
  const removed = gone.map((root) => ({
    folder: root.folder,
    kind: kindOf(root),
    readers: [...new Set(byTarget.get(root.folder)?.map(({ from }) => from))].sort(),
  }));
  return { roots, waves, rings, removed, reachOutside };
}
