import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadRoot } from '../src/worker/config/load-root';
import { Project } from '../src/worker/config/project';
import { apiWith } from './support/api';
import { FIXTURES, projectAt, projectOf } from './support/projects';
import { request as view } from './view/support';

const WORKER = path.resolve(import.meta.dirname, '../src/worker');
const STATIC_IMPORT = /^(?:import|export) (?!type )[^;]*?from '(\.[^']*)'/gm;

test('the worker starts without the evaluator and the verdict, which a first picture does not need', () => {
  const started = new Set([path.join(WORKER, 'api.worker.ts')]);
  for (const file of started) {
    for (const [, name] of fs.readFileSync(file, 'utf8').matchAll(STATIC_IMPORT)) {
      const imported = `${path.resolve(path.dirname(file), name)}.ts`;
      if (fs.existsSync(imported)) started.add(imported);
    }
  }
  expect(started).toContain(path.join(WORKER, 'resolve/read-root.ts'));
  expect([...started].filter((file) => /[\\/](eval[\\/](evaluate|functions)|verdict)/.test(file))).toEqual([]);
});

/** As in a browser, a file is there only once it has been asked for. `early` are those that were used before that. */
function onRequest({ source }) {
  const [asked, early] = [new Set(), []];
  const checked = (use) => (file) => {
    if (!asked.has(file)) early.push(file);
    return use(file);
  };
  async function prepare(files) {
    await new Promise(setImmediate);
    for (const file of files) asked.add(file);
  }
  const project = new Project({
    ...source,
    prepare,
    prepareAll: () => prepare(source.paths),
    size: checked(source.size),
    readSync: checked(source.readSync),
  });
  return { project, asked, early };
}

const FILES = {
  'app/main.tf': `variable "n" {}
    module "m" { source = "../m" }
    resource "t" "off" { count = var.n }`,
  'app/terraform.tfvars': 'n = 0',
  'computed/main.tf': 'variable "at" {}\nmodule "m" { source = var.at }',
  'computed/terraform.tfvars': 'at = "../m"',
  'm/main.tf': 'resource "t" "inner" {}',
  'README.md': '',
};

test('a first picture and its marks ask for no file but those of the root and its modules', async () => {
  const { project, asked } = onRequest(projectOf(FILES));
  const api = await apiWith(project, 'app');
  await api.drawView(view());
  await api.markParts(view(), [{ patterns: ['module.m'] }]);
  expect([...asked]).toEqual(['app/main.tf', 'm/main.tf']);
});

test("a called module is asked for while its caller's other files are still on their way", async () => {
  const { source } = projectOf({ ...FILES, 'app/slow.tf': '' });
  const events = new EventEmitter();
  const slow = once(events, 'asked');
  const project = new Project({
    ...source,
    prepare: async (files) => files.includes('m/main.tf') && events.emit('asked'),
    read: async (file) => (file === 'app/slow.tf' ? slow.then(() => source.read(file)) : source.read(file)),
  });
  expect((await loadRoot(project, 'app')).modules.map(({ folder }) => folder)).toEqual(['app', 'm']);
});

test.each([
  ['a filter that evaluates', 'app', (api) => api.drawView(view({ hideOff: true }))],
  [
    'the roots to be',
    'app',
    (api) => api.drawView(view({ lens: { kind: 'split', parts: [{ patterns: ['t.off'], answers: {} }] } })),
  ],
  ['a computed source', 'computed', (api) => api.drawView(view())],
  ['the map', 'app', ({ api, request }) => api.projectMap({ project: request.project })],
  ['a preview', 'app', (api) => api.previewSplit({ parts: [{ patterns: ['t.off'], answers: {} }] }, true)],
  ['a unit', 'live/prod/read', (api) => api.drawView(view()), () => projectAt(`${FIXTURES}/terragrunt`)],
])('%s waits for the files that it reads', async (_, root, ask, make = () => projectOf(FILES)) => {
  const { project, early } = onRequest(make());
  expect(await ask(await apiWith(project, root))).toEqual(await ask(await apiWith(make(), root)));
  expect(early).toEqual([]);
});

test('a baseline shares the trees of the files that are the same, and only those', async () => {
  const texts = { 'same.tf': 'resource "t" "same" {}', 'edited.tf': 'resource "t" "old" {}' };
  const [now, before] = [projectOf({ ...texts, 'edited.tf': 'resource "t" "new" {}' }), projectOf(texts)];
  const api = await apiWith(now, '.');
  await api.drawView(view());
  await api.compareWith(before, { root: '.' });
  expect((await api.changeReport()).counts).toEqual({ added: 1, removed: 1, changed: 0, moved: 0 });
  const [ours, theirs] = await Promise.all([now, before].map(({ modules }) => modules.peek('.')));
  expect(ours.files.map((each, at) => each === theirs.files[at])).toEqual([false, true]);
});

test('a comparison waits for the files of both sides', async () => {
  const sides = [FILES, { ...FILES, 'app/terraform.tfvars': 'n = 1' }].map((files) => onRequest(projectOf(files)));
  const api = await apiWith(sides[0].project, 'app');
  await api.compareWith(sides[1].project, { root: 'app' });
  await api.drawView(view());
  expect(sides.map(({ asked, early }) => [asked.has('app/terraform.tfvars'), early])).toEqual([
    [true, []],
    [true, []],
  ]);
});
