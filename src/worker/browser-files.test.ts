// The worker's side. The page's side needs a FileReader, so e2e/intake.spec.ts has it.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/engines';
import { browserSource } from './browser-files';

const textOf = (bytes) => new TextDecoder().decode(bytes);

/** `asked` are the requests that the page got. */
function sourceOf(contents) {
  const asked = [];
  const source = browserSource({ name: '', paths: Object.keys(contents), links: [] }, async (paths, mayRead) => {
    asked.push([paths, mayRead]);
    return paths.map((name) => contents[name]);
  });
  return { source, asked };
}

test('files that are asked for together share messages, and each gets its own bytes', async () => {
  const texts = Array.from({ length: 100 }, (_, index) => 'é'.repeat(index % 7) + (index % 5 ? index : ''));
  const contentOf = (text, at) => (at % 2 ? new Blob([text]) : new TextEncoder().encode(text));
  const { source, asked } = sourceOf(Object.fromEntries(texts.map((text, at) => [`f${at}`, contentOf(text, at)])));
  expect((await Promise.all(source.paths.map(source.read))).map(textOf)).toEqual(texts);
  expect(source.paths.map(source.size)).toEqual(texts.map((text) => Buffer.byteLength(text)));
  expect(asked).toHaveLength(4);
});

test('no file is handed over twice, and only those that are wanted may be read', async () => {
  const { source, asked } = sourceOf({ a: new Blob(['one']), z: new Blob(['two']) });
  await source.prepare(['a']);
  await source.prepareAll();
  await source.prepare(['a', 'z']);
  expect((await Promise.all(source.paths.map(source.read))).map(textOf)).toEqual(['one', 'two']);
  expect(asked).toEqual([
    [['a'], true],
    [['z'], false],
  ]);
});

test('a file that has changed fails alone', async () => {
  const folder = scratchFolder({ a: 'first', b: 'second', c: 'third' });
  const entries = ['a', 'b', 'c'].map(async (name) => [name, await fs.openAsBlob(path.join(folder, name))]);
  const { source } = sourceOf(Object.fromEntries(await Promise.all(entries)));
  fs.writeFileSync(path.join(folder, 'b'), 'longer than it was');
  const results = await Promise.all(source.paths.map((name) => source.read(name).then(textOf, String)));
  expect(results).toEqual(['first', expect.stringContaining('has changed or gone'), 'third']);
});
