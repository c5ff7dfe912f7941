// The names of proposed parts, and the reasons for them.
import type { Graph, GraphNode } from '../../graph/model';
import { groupBy } from '../../lib/group-by';
import { counted } from '../../lib/wording';
import type { Finding } from '../../protocol/split';
import { addressesOf, listed } from '../model/finding';
import { firstFree, slugOf } from '../model/folders';
import { fileNameOf } from '../model/objects';
import type { Part } from '../model/partition';
import type { SplitModel } from '../model/split-model';
import { namesOf } from '../naming/names';
import { SERVICE, topicsAmong } from '../naming/topics';

/** A service is named in a reason if it is this share of the part's main one. */
const NOTABLE = 0.2;
const MOST_SERVICES = 3;

/** Where two parts would have one name, the one that it fits better gets it. */
export function nameParts(graph: Graph, parts: readonly GraphNode[][], taken: readonly string[]): string[] {
  const used = new Set(taken.map(slugOf));
  const names = new Map<number, string>();
  const options = parts
    .flatMap((blocks, part) => namesOf(graph, new Set(blocks)).map((name) => ({ ...name, part })))
    .sort((first, second) => second.merit - first.merit);
  function give(part: number, name: string): string {
    names.set(part, name);
    used.add(name);
    return name;
  }
  for (const { part, text } of options) if (!names.has(part) && !used.has(slugOf(text))) give(part, slugOf(text));
  return parts.map((_, part) => {
    const wanted = slugOf(options.find((option) => option.part === part)?.text ?? 'part');
    return (
      names.get(part) ??
      give(
        part,
        firstFree(wanted, (name) => used.has(name)),
      )
    );
  });
}

function contentsIn(graph: Graph, members: readonly GraphNode[]): string {
  const services = topicsAmong(graph, members, SERVICE);
  const notable = services
    .filter(({ weight }) => weight >= NOTABLE * (services[0]?.weight ?? 0))
    .slice(0, MOST_SERVICES);
  const files = [...groupBy(members, fileNameOf)].sort(([, first], [, second]) => second.length - first.length);
  const source = `${counted(members.length, 'block')} from ${listed(files.map(([file]) => file))}`;
  const mostly = notable.length < services.length ? 'mostly ' : '';
  return notable.length > 0 ? `${source}: ${mostly}${listed(notable.map(({ name }) => name))}.` : `${source}.`;
}

export function reasonFor(model: SplitModel, part: Part): string {
  const { boundary, graph } = model;
  const readBy = ({ reads }: (typeof boundary.sides)[number]): Part[] => reads.map((link) => boundary.targetOf(link));
  const sides = boundary.roots.filter((side) => side.part.members.size > 0);
  const reads = sides.filter((side) => side.part === part).flatMap(readBy);
  const readers = sides.filter((side) => readBy(side).includes(part)).map((side) => side.part);
  const named = (parts: Part[]): string => listed(parts.map((each) => model.describe(each)));
  const takes = reads.length > 0 ? `It reads ${named(reads)}` : 'It reads no other root';
  const gives = readers.length > 0 ? `is read by ${named(readers)}` : 'no other part reads it';
  const waits = boundary.droppedOrders.flatMap((dropped) =>
    boundary.awaitedBy(dropped).map((to) => ({ from: dropped.part, to })),
  );
  const awaited = waits.flatMap(({ from, to }) => (from === part && !reads.includes(to) ? to : []));
  const waiting = waits.flatMap(({ from, to }) => (to === part && !readers.includes(from) ? from : []));
  return [
    contentsIn(graph, [...part.members]),
    `${takes}, and ${gives}.`,
    ...(awaited.length > 0 ? [`Its depends_on names ${named(awaited)}.`] : []),
    ...(waiting.length > 0 ? [`A depends_on in ${named(waiting)} names it.`] : []),
  ].join(' ');
}

export function reasonToStay(staying: ReadonlyMap<GraphNode, Finding>): string | undefined {
  const [first] = staying.values();
  return (
    first && `The old root keeps ${listed(addressesOf(staying.keys()))}, and what belongs there too. ${first.detail}`
  );
}
