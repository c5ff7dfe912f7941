// docs/measurements.md says how to run this, and what it measures.
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { projectOnDisk } from '../launcher/disk-project';
import { chooseRoot } from '../src/worker/config/roots';
import { scratchFolder } from '../test/support/engines';
import { measureAffected } from './affected-command';
import { entryKilobytes, firstPictureOf, settleDown, timeClicks, timeFrames, timeOpening, visit } from './browser';
import { revised, SHAPES } from './estates';
import { measureExport } from './export-command';
import { measureMap } from './map';
import { bundleNodeRun, DOT_PATIENCE_MS, timeInNode, timeTofuAndDot } from './programs';
import { realRootsIn } from './real-roots';
import { faster, heading, medianOf, notRun, printTargets, RUNS, row, target, times, whole } from './report';
import { sideBySide } from './side-by-side';

const TOP = { root: '.' };
const SIZES = [1000, 5000, 10_000, 50_000];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    root: { type: 'string' },
    'no-dot': { type: 'boolean' },
    part: { type: 'string', multiple: true },
    against: { type: 'string' },
    repositories: { type: 'string' },
    providers: { type: 'string' },
    turns: { type: 'string', default: '5' },
  },
});

async function againstBaselines(folder: string, root: string): Promise<void> {
  const theirs = timeInNode('hcl2json', folder, root, RUNS).ms;
  const picture = await medianOf(() => firstPictureOf(folder, { root }));
  faster('Files to first picture, against hcl2json', 10, picture, theirs);
  const dot = values['no-dot'] ? 'left out by --no-dot' : timeTofuAndDot(folder, root);
  const measure = 'Files to first picture, against `tofu graph` and `dot`';
  if (typeof dot === 'number')
    faster(measure + (dot > DOT_PATIENCE_MS ? ', stopped unfinished' : ''), 50, picture, dot);
  else notRun(measure, '50× faster', dot);
}

async function scaling(): Promise<void> {
  heading('Shape', 'Resources', 'Graph, ms', 'Graph, MB', 'First picture, ms', 'Longest task, ms', 'Page, MB');
  const worst = { time: 0, memory: 0, peak: 0 };
  for (const [shape, generate] of Object.entries(SHAPES)) {
    const bySize = new Map<number, { time: number[]; memory: number[] }>();
    for (const size of SIZES) {
      const folder = scratchFolder(generate(size));
      const graph = timeInNode('graph', folder, '.', RUNS);
      const page = await visit(folder, TOP, async (seen) => ({ ...seen, peak: await seen.peakMegabytes() }));
      row(shape, ...[size, graph.ms, graph.megabytes, page.firstPictureMs, page.longestTaskMs, page.peak].map(whole));
      const now = { time: [graph.ms, page.firstPictureMs], memory: [graph.megabytes, page.peak] };
      bySize.set(size, now);
      for (const what of ['time', 'memory'] as const) {
        const growth = bySize.get(size / 10)?.[what].map((tenth, at) => (now[what][at] ?? 0) / tenth) ?? [];
        worst[what] = Math.max(worst[what], ...growth);
      }
      worst.peak = Math.max(worst.peak, page.peak);
    }
  }
  target('Time for 10 times the resources, worst shape', 'at most 12×', times(worst.time), worst.time <= 12);
  target('Peak memory for 10 times the resources, worst shape', 'at most 12×', times(worst.memory), worst.memory <= 12);
  target('Memory at 50,000 resources, worst shape', 'under 1 GB', `${whole(worst.peak)} MB`, worst.peak < 1000);
}

async function interaction(): Promise<void> {
  const measure = (size: number): Promise<{ click: number; frame: number }> =>
    visit(scratchFolder(SHAPES.flat(size)), TOP, async ({ page }) => {
      await settleDown(page);
      return { click: await timeClicks(page), frame: await timeFrames(page) };
    });
  const [small, large] = [await measure(400), await measure(10_000)];
  target('Click to carve highlight, 10,000 resources', 'under 100 ms', `${whole(large.click)} ms`, large.click < 100);
  for (const [what, name] of [
    ['click', 'Click to carve highlight'],
    ['frame', 'Pan and zoom frame'],
  ] as const) {
    const found = `${times(large[what] / small[what])} (${whole(large[what])} ms against ${whole(small[what])} ms)`;
    target(`${name}, 10,000 against 400 resources`, 'at most 2×', found, large[what] <= 2 * small[what]);
  }
}

function proposing(): void {
  const shapes = [SHAPES.flat, SHAPES['one file'], SHAPES.gathering];
  const worst = Math.max(...shapes.map((shape) => timeInNode('proposal', scratchFolder(shape(2000)), '.', RUNS).ms));
  target('Proposing a split of 2,000 blocks, worst shape', 'under 2 s', `${whole(worst)} ms of CPU time`, worst < 2000);
}

async function comparing(folder: string, baseline: string): Promise<void> {
  const ratio = await medianOf(() =>
    visit(folder, TOP, async ({ page, firstPictureMs }) => {
      await settleDown(page);
      const { start, end } = await timeOpening(page, 'open-baseline', baseline);
      return (firstPictureMs + end - start) / firstPictureMs;
    }),
  );
  target('Opening and comparing two roots, against opening one', 'at most 3×', times(ratio), ratio <= 3);
}

await build({ logLevel: 'warn' });
await build({ configFile: 'launcher/vite.config.ts', logLevel: 'warn' });
await bundleNodeRun();
console.log(`${os.cpus().length} cores of ${os.cpus()[0]?.model}, Node ${process.version}`);
const fromHere = (given: string): string => path.resolve(process.env.INIT_CWD ?? '.', given);
const given = positionals.map((each) => {
  const [folder = '', root = values.root] = each.split('#');
  return { folder: fromHere(folder), root: chooseRoot(projectOnDisk(fromHere(folder)), root) };
});
const providers = values.providers && fromHere(values.providers);
const against = values.against && fromHere(values.against);
if (against && !values.repositories) {
  const subjects = given.map(({ folder, root }) => ({ folder, root, name: path.join(path.basename(folder), root) }));
  if (given.length === 0)
    subjects.push({ folder: scratchFolder(SHAPES.flat(10_000)), ...TOP, name: '10,000 resources' });
  await sideBySide(
    against,
    subjects.map((subject) => ({ ...subject, sooner: 1 })),
    Number(values.turns),
  );
} else if (values.part?.includes('export') && given.length > 0) {
  for (const { folder, root } of given) await measureExport(folder, root, providers);
} else if (given.length > 0) {
  for (const { folder, root } of given) await againstBaselines(folder, root);
} else {
  const files = SHAPES.flat(10_000);
  const folder = scratchFolder(files);
  const real = values.repositories ? realRootsIn(fromHere(values.repositories)) : [];
  const parts = {
    real: () =>
      against && real.length > 0
        ? sideBySide(against, real, Number(values.turns))
        : notRun('First pictures of real roots', 'sooner than 1.0.0', 'needs --against and --repositories'),
    async export() {
      const exported = real.find(({ name }) => name === 'cool-assessment-terraform');
      if (exported) await measureExport(exported.folder, exported.root, providers);
      else notRun('`kerf export`', '5× faster', 'needs --repositories or a folder');
    },
    baselines: () => againstBaselines(folder, '.'),
    scaling,
    interaction,
    map: measureMap,
    affected: measureAffected,
    proposing,
    comparing: () => comparing(folder, scratchFolder(revised(files))),
  };
  for (const [name, measure] of Object.entries(parts)) if (values.part?.includes(name) ?? true) await measure();
}
target(
  'JavaScript before the empty page is usable',
  'under 250 kB gzipped',
  `${whole(entryKilobytes())} kB`,
  entryKilobytes() < 250,
);
printTargets();
