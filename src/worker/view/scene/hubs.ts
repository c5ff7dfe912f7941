// Finds the few boxes that very many read. Each gets a sign, which its readers carry.
import { groupBy } from '../../lib/group-by';
import type { Figure, Scene, Tie } from './scene';

const LEAST_READERS = 5;
/** More signs than this cannot be told apart at a glance. */
const MOST_HUBS = 6;
const LEAST_SHARE_OF_LEVEL = 0.2;

/** What did not fit any other group. Many read it only because it is many things. */
export const isMiscellany = ({ item }: Figure): boolean => item.basis === 'range';

const weightOf = (ties: Tie[]): number => ties.reduce((sum, { weight }) => sum + weight, 0);

/** Its first letter, or with the first later one that no earlier hub has. */
function signFor(label: string, taken: ReadonlySet<string>): string {
  const [first = '#', ...later] = label.match(/[\p{L}\p{N}]/gu) ?? [];
  const initial = first.toUpperCase();
  const signs = [initial, ...later.map((letter) => initial + letter.toLowerCase())];
  return signs.find((sign) => !taken.has(sign)) ?? `${initial}${taken.size + 1}`;
}

export function markHubs({ ties, setting }: Scene): void {
  const { diagram, subjects, tree } = setting;
  const counted = ties.filter(({ kind }) => kind !== 'output' && kind !== diagram.hintKind);
  const leaving = groupBy(
    counted.filter(({ to }) => !isMiscellany(to)),
    ({ from }) => from,
  );
  const isHub = (figure: Figure, into: Tie[]): boolean => {
    const { children, item, parent } = figure;
    if (children || isMiscellany(figure) || (item.node && subjects?.has(item.node))) return false;
    if (into.length < Math.max(LEAST_READERS, (parent?.children?.length ?? 0) * LEAST_SHARE_OF_LEVEL)) return false;
    // One that reads about as much as it is read is part of a tangle, and nothing rests on it.
    const out = leaving.get(figure) ?? [];
    return into.length >= 2 * out.length || weightOf(into) >= 3 * weightOf(out);
  };
  const hubs = [...groupBy(counted, ({ to }) => to)]
    .filter(([figure, into]) => isHub(figure, into))
    .sort(([, first], [, second]) => second.length - first.length)
    .slice(0, MOST_HUBS);
  const signs = new Set<string>();
  for (const [figure] of hubs) {
    const { label } = tree.describe(figure.item, figure.nodes);
    const sign = signFor(label, signs);
    signs.add(sign);
    figure.hub = { sign, label, readers: ties.filter(({ to }) => to === figure).length };
  }
}
