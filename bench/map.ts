// The map of a generated repository: against its largest root, and against ten times the roots.
import { scratchFolder } from '../test/support/engines';
import { firstPictureOf, visit } from './browser';
import { timeInNode } from './programs';
import { heading, medianOf, RUNS, row, target, times, whole } from './report';
import { LARGEST_ROOT, repository } from './repository';

const ROOTS = 130;
const MAP = { view: 'map' };

async function measure(roots: number): Promise<{ folder: string; drawn: number; time: number[]; memory: number[] }> {
  const folder = scratchFolder(repository(roots));
  const inNode = timeInNode('map', folder, '.', RUNS);
  const drawn = await medianOf(() => firstPictureOf(folder, MAP));
  const peak = await visit(folder, MAP, ({ peakMegabytes }) => peakMegabytes());
  row(...[roots, inNode.ms, inNode.megabytes, drawn, peak].map(whole));
  return { folder, drawn, time: [inNode.ms, drawn], memory: [inNode.megabytes, peak] };
}

export async function measureMap(): Promise<void> {
  heading('Roots on the map', 'Map, ms', 'Map, MB', 'First picture, ms', 'Page, MB');
  const [small, large] = [await measure(ROOTS), await measure(10 * ROOTS)];
  const alone = await medianOf(() => firstPictureOf(small.folder, { root: LARGEST_ROOT }));
  const found = `${times(small.drawn / alone)} (${whole(small.drawn)} ms against ${whole(alone)} ms)`;
  target(`The map of ${ROOTS} roots, against the largest alone`, 'at most 4×', found, small.drawn <= 4 * alone);
  for (const what of ['time', 'memory'] as const) {
    const growth = Math.max(...large[what].map((figure, at) => figure / (small[what][at] ?? 0)));
    target(`The map's ${what} for 10 times the roots`, 'at most 12×', times(growth), growth <= 12);
  }
}
