import { expect, it } from 'vitest';
import { alignTexts, foldEqualRows } from './text-diff';

const stressed = (line) => line.pieces.filter(({ differs }) => differs).map(({ text }) => text);

it('pairs lines that differ, and stresses their words', () => {
  const rows = alignTexts('a = 1\nb = "one two"', 'a    = 1\nb    = "one three"\nlong = 2');
  expect(rows.map(({ before, after, differs }) => [before?.index, after?.index, differs])).toEqual([
    [0, 0, false],
    [1, 1, true],
    [undefined, 2, true],
  ]);
  expect([stressed(rows[1].before), stressed(rows[1].after)]).toEqual([['two'], ['three']]);
});

it('folds long runs of equal lines', () => {
  const lines = Array.from({ length: 20 }, (_, index) => `line${index}`).join('\n');
  const folded = foldEqualRows(alignTexts(lines, lines.replace('line10', 'other')), 1);
  expect(folded.map((row) => row.before?.index ?? `${row} folded`)).toEqual(['9 folded', 9, 10, 11, '8 folded']);
});
