// Chooses the edges that a crowded view keeps for hover, selection and carves. Each of them is a hub's mark on its
// reader, or is implied by a longer route that is drawn, or else is counted on its reader.
import { groupBy } from '../../lib/group-by';
import { remembered } from '../../lib/remembered';
import { markFoundations } from './foundations';
import { findHubs, isMiscellany, isOutside, signHubs } from './hubs';
import { type Figure, type Scene, siblingsOf, type Tie } from './scene';

/** A view, or one level of it, with this many edges or fewer is drawn in full. */
const FEW_IN_VIEW = 30;
const FEW_IN_LEVEL = 12;
/** A box of outputs that reads this many says little by its edges. */
const MANY_READ_BY_OUTPUTS = 6;
/** Lines for each box: above the first, light ones that a longer route implies go; above the second, any. */
const COMFORTABLE = 1.3;
const CROWDED = 1.7;
const HEAVY = 5;
/** Edges through a frame take a lane past each of its rows, so only the strongest are drawn. */
const MOST_THROUGH_FRAME = 12;
/** The search for implied edges is quadratic, so it looks at no more than this many. */
const MOST_EXAMINED = 300;

const mustShow = ({ inCycle, before, now }: Tie): boolean => inCycle || before !== now;

/** What the drawn ties lead to from a figure. Hints imply nothing. */
function reachedFrom(start: Figure, leaving: Map<Figure, Tie[]>, without: Tie[] = []): Set<Figure> {
  const reached = new Set([start]);
  for (const figure of reached) {
    for (const next of leaving.get(figure) ?? [])
      if (!next.quiet && next.weight >= 1 && !without.includes(next)) reached.add(next.to);
  }
  return reached;
}

function pairOpposites(ties: Tie[]): void {
  const byEnds = new Map<Figure, Map<Figure, Tie>>();
  for (const tie of ties) remembered(byEnds, tie.from, () => new Map()).set(tie.to, tie);
  for (const tie of ties) tie.opposite = byEnds.get(tie.to)?.get(tie.from);
}

/** A mutual pair is one line, which stays or goes whole. */
function linesOf(ties: Tie[]): Tie[][] {
  const lines = new Map<Tie, Tie[]>();
  for (const tie of ties) ((tie.opposite && lines.get(tie.opposite)) ?? remembered(lines, tie, () => [])).push(tie);
  return [...lines.values()];
}

const isMutual = ({ opposite }: Tie): boolean => opposite?.quiet === false;

/** Nearly all read each other. Then any route implies any edge, and two heads on every line would say nothing. */
const isTangle = (ties: Tie[]): boolean =>
  ties.filter(isMutual).length / 2 > new Set(ties.flatMap(({ from, to }) => [from, to])).size;

function thin(all: Tie[]): void {
  const keepsHeaviest = isTangle(all);
  for (const tie of keepsHeaviest ? all.filter(isMutual) : [])
    tie.quiet = !mustShow(tie) && tie.weight < (tie.opposite?.weight ?? 0);
  const ties = all.filter(({ quiet }) => !quiet);
  const lines = linesOf(ties);
  const degree = new Map<Figure, number>();
  const count = ([tie]: Tie[], step: number): void => {
    for (const end of tie ? [tie.from, tie.to] : []) degree.set(end, (degree.get(end) ?? 0) + step);
  };
  for (const line of lines) count(line, 1);
  let left = lines.length;
  const weightOf = (line: Tie[]): number =>
    line.reduce((sum, { weight, to }) => sum + (isMiscellany(to) ? Math.min(1, weight) : weight), 0);
  const weakestFirst = lines
    .filter((line) => !line.some(mustShow))
    .sort((first, second) => weightOf(first) - weightOf(second));
  const quieten = (most: number, may: (tie: Tie, line: Tie[]) => boolean): void => {
    for (const line of weakestFirst) {
      if (left <= Math.max(FEW_IN_LEVEL, most)) return;
      if (!line.every((tie) => !tie.quiet && may(tie, line))) continue;
      for (const tie of line) tie.quiet = true;
      count(line, -1);
      left--;
    }
  };
  const leavesNoneAlone = ({ from, to }: Tie): boolean => degree.get(from) !== 1 && degree.get(to) !== 1;
  quieten(keepsHeaviest ? degree.size * COMFORTABLE : MOST_EXAMINED, leavesNoneAlone);
  const leaving = groupBy(
    ties.filter(({ quiet }) => !quiet),
    ({ from }) => from,
  );
  const isImplied = ({ from, to }: Tie, line: Tie[]): boolean => reachedFrom(from, leaving, line).has(to);
  if (left <= MOST_EXAMINED) {
    quieten(degree.size * COMFORTABLE, (tie, line) => weightOf(line) < HEAVY && isImplied(tie, line));
    quieten(degree.size * CROWDED, isImplied);
  }
  quieten(degree.size * CROWDED, leavesNoneAlone);
}

function thinThroughFrames(ties: Tie[]): void {
  const targets = new Map<Figure, Set<Figure>>();
  const targetsOf = (frame: Figure): Set<Figure> => remembered(targets, frame, () => new Set());
  for (const tie of ties.filter(({ quiet }) => !quiet).sort((first, second) => second.weight - first.weight)) {
    const level = siblingsOf(tie)[0].parent;
    const frames: Figure[] = [];
    for (const end of [tie.from, tie.to]) {
      for (let frame = end.parent; frame && frame !== level; frame = frame.parent) frames.push(frame);
    }
    const isFull = (frame: Figure): boolean =>
      targetsOf(frame).size >= MOST_THROUGH_FRAME && !targetsOf(frame).has(tie.to);
    tie.quiet = !mustShow(tie) && frames.some(isFull);
    if (!tie.quiet) for (const frame of frames) targetsOf(frame).add(tie.to);
  }
}

const isAmongFoundations = (tie: Tie): boolean => siblingsOf(tie).every(({ tier }) => tier !== undefined);

function thinLevels(scene: Scene, hubs: Figure[]): void {
  const { ties, setting } = scene;
  const outputs = groupBy(ties, ({ kind, from }) => (kind === 'output' ? from : undefined));
  const leaving = groupBy(ties, ({ from }) => from);
  for (const tie of ties) {
    const { kind, from, to } = tie;
    const [reader, read] = siblingsOf(tie);
    const isOneOfManyOutputs = kind === 'output' && (outputs.get(from)?.length ?? 0) >= MANY_READ_BY_OUTPUTS;
    // Where the order is the point, a mark stands only for what a longer route shows as well.
    const isMarked =
      kind !== 'output' &&
      hubs.includes(to) &&
      !(isAmongFoundations(tie) && (reader.tier ?? 0) > (read.tier ?? 0) && !isOutside(scene, to)) &&
      (!setting.diagram.isAboutOrder || reachedFrom(from, leaving, [tie]).has(to));
    const leavesFoundations = reader.tier !== undefined && read.tier === undefined;
    tie.quiet = !mustShow(tie) && (isMarked || isOneOfManyOutputs || leavesFoundations);
  }
  const drawn = ties.filter(({ quiet }) => !quiet);
  for (const level of groupBy(drawn, (tie) => siblingsOf(tie)[0].parent).values())
    for (const own of groupBy(level, isAmongFoundations).values()) thin(own);
  thinThroughFrames(ties);
  const isSubject = ({ item: { node } }: Figure): boolean => !!node && !!setting.subjects?.has(node);
  for (const tie of ties) tie.quiet &&= !isSubject(tie.from) && !isSubject(tie.to);
}

function account({ ties, setting }: Scene): void {
  const leaving = groupBy(
    ties.filter(({ quiet }) => !quiet),
    ({ from }) => from,
  );
  const reached = new Map<Figure, Set<Figure>>();
  for (const { from, to, quiet, kind } of ties) {
    if (!quiet || (to.hub && kind !== 'output' && kind !== setting.diagram.hintKind)) continue;
    if (remembered(reached, from, () => reachedFrom(from, leaving)).has(to))
      from.impliedTies = (from.impliedTies ?? 0) + 1;
    else from.hiddenTies++;
  }
}

/** With `keepsAll`, hubs and foundations are found and every edge stays. */
export function quietenTies(scene: Scene, keepsAll = false): void {
  const { ties, setting, top } = scene;
  pairOpposites(ties);
  // Stairs have a corner for every edge.
  if (setting.stairs) return;
  const isCrowded = !setting.isPath && !setting.members && ties.length > FEW_IN_VIEW;
  const hasFoundations = isCrowded || setting.request.lens.kind === 'all';
  const hubs = hasFoundations ? findHubs(scene) : [];
  if (hasFoundations) markFoundations(scene, hubs);
  if (setting.showsOnlyBoundary) for (const tie of ties) tie.quiet = siblingsOf(tie)[0].parent !== top;
  else if (isCrowded && !keepsAll) thinLevels(scene, hubs);
  const hints = ties.filter(({ kind }) => kind === setting.diagram.hintKind);
  // Among many arrows that are sure, a hint shows on hover.
  if (ties.length - hints.length > FEW_IN_LEVEL && !setting.subjects && !keepsAll)
    for (const tie of hints) tie.quiet = true;
  signHubs(scene, hubs);
  account(scene);
}
