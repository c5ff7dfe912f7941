import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { treeOf, under } from '../../../../test/handover/support';
import { run, scratchFolder, tryRun } from '../../../../test/support/engines';
import { formatPatch, patchesOf } from './patch';

const NO_STAGES = { bridge: [], newRoot: [], copies: [], oldRoot: [], cleanup: [] };
const side = (changes, name) =>
  Object.fromEntries(changes.filter((change) => change[name] !== null).map((change) => [change.path, change[name]]));

function gitApply(folder, stages, ...options) {
  const input = patchesOf({ stages: { ...NO_STAGES, ...stages } })
    .map(formatPatch)
    .join('');
  const { status, stderr } = tryRun(folder, 'git', ['apply', '--whitespace=nowarn', ...options], { input });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
}

it('gives patches that git applies and reverses exactly, whatever the names and line ends', () => {
  const piece = fc.constantFrom('a\n', 'b\r\n', '\n', '\r', '\ufeff', 'é', '--- x\n', '++ y\n', '\\ z\n', '@@ \n', ' ');
  const text = fc.option(
    fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join('')),
    { freq: 5 },
  );
  const names = ['a.tf', 'with space.tf', 'ü/naïve.tf', 'a"b\\c.tf', '-x/$(y).tf'];
  const changes = fc
    .sample(fc.tuple(text, text), { seed: 1, numRuns: 300 })
    .concat([
      [null, ''],
      ['', null],
      ['', 'a'],
      ['a', ''],
    ])
    .map(([before, after], index) => ({ path: `${index}/${names[index % names.length]}`, before, after }));
  const folder = scratchFolder(side(changes, 'before'));
  const original = treeOf(folder);
  gitApply(folder, { oldRoot: changes });
  expect(treeOf(folder)).toEqual(treeOf(scratchFolder(side(changes, 'after'))));
  gitApply(folder, { oldRoot: changes }, '-R');
  expect(treeOf(folder)).toEqual(original);
});

it('gives patches that apply in a subfolder of a repository', () => {
  const top = scratchFolder(under('infra', { 'main.tf': 'a\n' }));
  run(top, 'git', 'init', '-q');
  const oldRoot = [{ path: 'main.tf', before: 'a\n', after: 'b\n' }];
  gitApply(path.join(top, 'infra'), { oldRoot, newRoot: [{ path: 'net/main.tf', before: null, after: 'a\n' }] });
  expect(treeOf(top)).toEqual({ 'infra/main.tf': 'b\n', 'infra/net/main.tf': 'a\n' });
});

it('copies text, binary and empty files, and leaves out those that a resource wrote', () => {
  const files = { 'a b.zip': Uint8Array.of(0, 255, 10), empty: Uint8Array.of(), text: Uint8Array.of(97, 13, 10) };
  const folder = scratchFolder({ ...files, key: 'secret' });
  const copies = Object.entries({ ...files, key: null }).map(([from, bytes]) => ({ from, to: `new/${from}`, bytes }));
  gitApply(folder, { copies });
  expect(treeOf(path.join(folder, 'new'))).toEqual(treeOf(scratchFolder(files)));
});

it('gives a file whole when it has too many changes to search', () => {
  const lines = (word) => Array.from({ length: 3100 }, (_, index) => `${word} ${index}\n`).join('');
  const folder = scratchFolder({ 'big.tf': lines('old') });
  gitApply(folder, { oldRoot: [{ path: 'big.tf', before: lines('old'), after: lines('new') }] });
  expect(fs.readFileSync(path.join(folder, 'big.tf'), 'utf8')).toBe(lines('new'));
});
