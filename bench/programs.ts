// What is measured outside the browser: Kerf's core and the two baselines.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { installEngines } from '../scripts/install-engines.mjs';
import { installTool } from '../scripts/install-programs.mjs';
import { PROJECT } from '../scripts/run.mjs';
import { engineEnv, scratchFolder, tryRun } from '../test/support/engines';
import type { NodeRun } from './node-run';

/** dot is stopped after this long, which understates its time. */
export const DOT_PATIENCE_MS = 120_000;
const BUNDLE = path.join(PROJECT, '.cache/bench');

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Bundled as the worker is, so that no loader is measured with it. */
export async function bundleNodeRun(): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    build: { ssr: 'bench/node-run.ts', outDir: BUNDLE },
  });
}

export function timeInNode(
  what: 'graph' | 'map' | 'proposal' | 'hcl2json',
  folder: string,
  root: string,
  runs: number,
): NodeRun {
  const once = (): NodeRun =>
    JSON.parse(
      execFileSync(process.execPath, [path.join(BUNDLE, 'node-run.js'), what, folder, root], { encoding: 'utf8' }),
    );
  const results = Array.from({ length: runs }, once);
  return { ms: median(results.map(({ ms }) => ms)), megabytes: median(results.map(({ megabytes }) => megabytes)) };
}

/** `tofu graph | dot -Tsvg` on a copy, offline. Gives the reason if it cannot run. */
export function timeTofuAndDot(folder: string, root: string): number | string {
  if (!installEngines()) return 'tofu is not installed';
  if (!installTool('dot', 'graphviz')) return 'dot is not installed';
  const copy = scratchFolder();
  fs.cpSync(folder, copy, { recursive: true, filter: (file) => path.basename(file) !== '.git' });
  const cwd = path.join(copy, root);
  if (tryRun(cwd, 'tofu', ['init', '-backend=false']).status !== 0) return 'init fails offline';
  const start = performance.now();
  const input = tryRun(cwd, 'tofu', ['graph'], { env: { GOGC: '', GOMAXPROCS: '' } }).stdout;
  if (!input) return 'tofu graph failed';
  const { status, signal } = spawnSync('dot', ['-Tsvg'], {
    input,
    stdio: ['pipe', 'ignore', 'ignore'],
    timeout: DOT_PATIENCE_MS,
  });
  return status === 0 || signal === 'SIGTERM' ? performance.now() - start : 'dot failed';
}

export function timeProcess(cwd: string, command: string, args: string[]): number {
  const start = performance.now();
  const env = { ...engineEnv, GOGC: '', GOMAXPROCS: '' };
  const { status, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${stderr}`);
  return performance.now() - start;
}
