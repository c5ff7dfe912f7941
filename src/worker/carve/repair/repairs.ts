// One-click cures for the blockers of a carve. Each is judged before it is offered.

import type { Facts } from '../../facts/facts';
import { closureOf } from '../../graph/closure';
import { type Graph, type GraphNode, isBlock } from '../../graph/model';
import { capped } from '../../protocol/capped';
import type { Repair, RepairMethod } from '../../protocol/carve';
import type { Finding } from '../../protocol/split';
import { withCompanions } from '../preview/companions';
import { type Carve, inSourceOrder, patternsFor } from '../preview/members';
import { FINDING_LIMIT } from '../preview/preview';
import { judgeCarve } from '../verdict/judge';
import type { Opened } from '../verdict/opened';
import { differenceOf, fewestChanges, sizeOf } from './fewest-changes';
import { blocksAmong, tiesOf } from './ties';

interface Option {
  method: RepairMethod;
  members: ReadonlySet<GraphNode>;
}

/** What it reads, and the companions of that which need nothing further: a bucket should not leave its versioning. */
function withDependencies(graph: Graph, { members, excluded }: Carve): Set<GraphNode> {
  const { dependencies } = tiesOf(graph);
  const needed = closureOf(members, dependencies);
  const taken = blocksAmong(needed);
  const adopts = (companion: GraphNode): boolean => {
    if (excluded.has(companion)) return false;
    const near = closureOf([companion], (node) =>
      node === companion || !isBlock(node) ? dependencies(node).filter((other) => !needed.has(other)) : [],
    );
    if (blocksAmong(near).size > 1) return false;
    for (const node of near) needed.add(node);
    return true;
  };
  return withCompanions(taken, adopts);
}

function oneWayOptions(graph: Graph, carve: Carve): Option[] {
  const fewest = fewestChanges(graph, carve.members);
  const options: Option[] = [
    { method: 'dependents', members: blocksAmong(closureOf(carve.members, tiesOf(graph).dependents)) },
    { method: 'dependencies', members: withDependencies(graph, carve) },
  ];
  return fewest ? [{ method: 'fewest', members: fewest }, ...options] : options;
}

function namedOptions(graph: Graph, { members, companions, excluded }: Carve, { add, remove }: Finding): Option[] {
  const blocksAt = (addresses: string[]): GraphNode[] => addresses.flatMap((each) => graph.byAddress.get(each) ?? []);
  const taken = withCompanions(blocksAt(add), (companion) => !excluded.has(companion));
  const left = withCompanions(blocksAt(remove), (companion) => companions.has(companion));
  const options: Option[] = [];
  if (taken.size > 0) options.push({ method: 'take', members: new Set([...members, ...taken]) });
  if (left.size > 0) options.push({ method: 'leave', members: new Set([...members].filter((it) => !left.has(it))) });
  return options;
}

const isSame = (first: Finding, second: Finding): boolean =>
  first.code === second.code && (first.code === 'two-way' || first.detail === second.detail);

const costOf = ({ added, removed }: Repair): number => added.total + removed.total;

function repairsFor(opened: Opened, carve: Carve, finding: Finding, blocker: number, facts?: Facts): Repair[] {
  const { graph } = opened;
  const options = finding.code === 'two-way' ? oneWayOptions(graph, carve) : namedOptions(graph, carve, finding);
  const offered = new Map<Option, Repair>();
  for (const option of options) {
    const { method, members } = option;
    if (members.size === 0 || members.size === graph.blocks.length) continue;
    const twin = [...offered].find(([other]) => sizeOf(differenceOf(other.members, members)) === 0);
    if (twin) {
      twin[1].methods.push(method);
      continue;
    }
    const { blockers } = judgeCarve(opened, members, { facts });
    if (blockers.some((other) => isSame(finding, other))) continue;
    const { added, removed } = differenceOf(carve.members, members);
    offered.set(option, {
      blocker,
      methods: [method],
      patterns: patternsFor(members),
      added: capped(inSourceOrder(added), ({ address }) => address),
      removed: capped(removed, ({ address }) => address),
      size: members.size,
      remaining: blockers[0]?.summary,
    });
  }
  return [...offered.values()].sort((first, second) => costOf(first) - costOf(second));
}

export function repairsOf(opened: Opened, carve: Carve, facts?: Facts): Repair[] {
  const { blockers } = judgeCarve(opened, carve.members, { facts });
  return blockers.slice(0, FINDING_LIMIT).flatMap((finding, index) => repairsFor(opened, carve, finding, index, facts));
}
