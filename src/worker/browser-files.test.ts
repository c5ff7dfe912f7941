import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/engines';
import { browserSource } from './browser-files';
import { contentsIn } from './lib/folder-contents';

const textOf = (bytes) => new TextDecoder().decode(bytes);

/** `answers` are what the page sent. */
function sourceOf(blobs) {
  const contentsOf = contentsIn(Object.entries(blobs).map(([path, content]) => ({ path, content })));
  const answers = [];
  const source = browserSource({ name: '', paths: Object.keys(blobs), links: [] }, async (...args) => {
    const answer = await contentsOf(...args);
    answers.push(answer);
    return answer;
  });
  return { source, answers };
}

test('files that are asked for together share reads, and each gets its own bytes', async () => {
  const texts = Array.from({ length: 100 }, (_, index) => 'é'.repeat(index % 7) + (index % 5 ? index : ''));
  const { source, answers } = sourceOf(Object.fromEntries(texts.map((text, at) => [`f${at}`, new Blob([text])])));
  expect((await Promise.all(source.paths.map(source.read))).map(textOf)).toEqual(texts);
  expect(source.paths.map(source.size)).toEqual(texts.map((text) => Buffer.byteLength(text)));
  expect(answers).toHaveLength(2);
});

test('a large file is weighed without being read, and no file is handed over twice', async () => {
  const large = 'x'.repeat(300_000);
  const { source, answers } = sourceOf({ a: new Blob(['one']), large: new Blob([large]), z: new Blob(['two']) });
  await source.prepare(['a', 'large']);
  expect([source.size('large'), answers[0].joined.size]).toEqual([large.length, 3]);
  await source.prepareAll();
  expect(answers.map(({ contents }) => contents.length)).toEqual([2, 1]);
  expect((await Promise.all(source.paths.map(source.read))).map(textOf)).toEqual(['one', large, 'two']);
});

test('a file that has changed fails alone', async () => {
  const folder = scratchFolder({ a: 'first', b: 'second', c: 'third' });
  const entries = ['a', 'b', 'c'].map(async (name) => [name, await fs.openAsBlob(path.join(folder, name))]);
  const { source } = sourceOf(Object.fromEntries(await Promise.all(entries)));
  fs.writeFileSync(path.join(folder, 'b'), 'longer than it was');
  const results = await Promise.all(source.paths.map((name) => source.read(name).then(textOf, String)));
  expect(results).toEqual(['first', expect.stringContaining('has changed or gone'), 'third']);
});
