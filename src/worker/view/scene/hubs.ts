// Finds the few boxes that very many read. Each gets a sign, which its readers carry.
import { groupBy } from '../../lib/group-by';
import type { Figure, Scene, Tie } from './scene';

const LEAST_READERS = 5;
/** More signs than this cannot be told apart at a glance. */
const MOST_HUBS = 6;
const LEAST_SHARE_OF_LEVEL = 0.2;

/** What did not fit any other group. Many read it only because it is many things. */
export const isMiscellany = ({ item }: Figure): boolean => item.basis === 'other' || item.basis === 'range';

const weightOf = (ties: Tie[]): number => ties.reduce((sum, { weight }) => sum + weight, 0);

/** For each label its first letter. Those that start alike add the first later letter that tells them apart. */
function signsFor(labels: string[]): string[] {
  const spellings = labels.map((label) => label.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? ['#']);
  const signs: string[] = [];
  for (const own of spellings) {
    const [first = '', ...later] = own;
    const alike = spellings.filter((other) => other !== own && other[0] === first);
    const telling = later.filter((letter, at) => alike.some((other) => other[at + 1] !== letter));
    const endings = alike.length === 0 ? [''] : [...telling, ...later];
    const free = endings.map((ending) => first.toUpperCase() + ending).find((sign) => !signs.includes(sign));
    signs.push(free ?? `${first.toUpperCase()}${signs.length + 1}`);
  }
  return signs;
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
  const labels = hubs.map(([{ item, nodes }]) => tree.describe(item, nodes).label);
  const signs = signsFor(labels);
  hubs.forEach(([figure], at) => {
    const readers = ties.filter(({ to, kind }) => to === figure && kind !== diagram.hintKind).length;
    figure.hub = { sign: signs[at] ?? '', label: labels[at] ?? '', readers };
  });
}
