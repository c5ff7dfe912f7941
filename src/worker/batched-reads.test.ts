import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../test/support/engines';
import { batchedReader } from './batched-reads';

const textOf = (bytes) => new TextDecoder().decode(bytes);

test('files that are asked for together share reads, and each gets its own bytes', async () => {
  let reads = 0;
  const read = batchedReader((blob) => {
    reads++;
    return blob.arrayBuffer();
  });
  const texts = Array.from({ length: 100 }, (_, index) => 'é'.repeat(index % 7) + (index % 5 ? index : ''));
  expect((await Promise.all(texts.map((text) => read(new Blob([text]))))).map(textOf)).toEqual(texts);
  expect(reads).toBe(2);
});

test('a file that has changed fails alone', async () => {
  const folder = scratchFolder({ a: 'first', b: 'second', c: 'third' });
  const blobs = await Promise.all(['a', 'b', 'c'].map((name) => fs.openAsBlob(path.join(folder, name))));
  fs.writeFileSync(path.join(folder, 'b'), 'longer than it was');
  const read = batchedReader((blob) => blob.arrayBuffer());
  const results = await Promise.all(blobs.map((blob) => read(blob).then(textOf, () => 'failed')));
  expect(results).toEqual(['first', 'failed', 'third']);
});
