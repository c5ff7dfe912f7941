import { expect, test } from 'vitest';
import { digest } from './digest';
import { textTree } from './from-syntax';
import { fingerprint } from './tree';

test('digests are equal just where fingerprints are', () => {
  const leaves = ['1', '1.0', '"1"', '""', '"ab"', '"ba"', 'a.b', '"${a.b}"', 'a.b.c', 'null', '[]', '{}', '[[]]'];
  const forms = [
    '[A, B]',
    '[[A], B]',
    '[[A, B]]',
    'f(A, B)',
    '{ x = A, y = B }',
    '{ y = B, x = A }',
    '{ (a.x) = A, y = B }',
    '{ y = B, (a.x) = A }',
  ];
  const trees = forms.flatMap((form) =>
    leaves.flatMap((one) => leaves.map((other) => textTree(form.replace('A', one).replace('B', other)))),
  );
  const firstWith = (keyOf) => trees.map(keyOf).map((key, _, keys) => keys.indexOf(key));
  expect(firstWith((tree) => digest('', tree))).toEqual(firstWith(fingerprint));
});

test('the label counts', () => {
  expect(digest('a/', textTree('1'))).not.toBe(digest('b/', textTree('1')));
});
