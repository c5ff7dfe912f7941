import { getExpressionAst } from '@cdktf/hcl2json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { syntaxChecker } from '../../launcher/node-host';
import { parseExpressionText, parseNative } from '../../src/worker/syntax/parse';
import { SourceFile } from '../../src/worker/syntax/source-file';
import { verifyFiles } from '../../src/worker/syntax/verify';
import { forEachFreeTraversal } from '../../src/worker/syntax/walk';
import { apiWith } from '../support/api';
import { open, projectOf } from '../support/projects';
import { expression, mutated, RUNS } from './random-source';

/** The traversals in hcl2json's tree, less those that a `for` around them binds. */
function theirTraversals({ type, meta, children }, bound) {
  if (type === 'scopeTraversal') {
    const names = meta.traversal.map(({ segment }) => segment);
    return bound.includes(names[0]) ? [] : [names.slice(0, 2).join('.')];
  }
  const inner = type === 'for' ? [...bound, meta.keyVar, meta.valVar] : bound;
  return (children ?? []).flatMap((child, index) => theirTraversals(child, index === 0 ? bound : inner));
}

test("references are the free traversals of hcl2json's expression tree", async () => {
  const agrees = async (source) => {
    const ours = [];
    forEachFreeTraversal(parseExpressionText(source), [], ({ root, steps }) => {
      ours.push([root, ...steps.slice(0, 1).map(({ name }) => name)].join('.'));
    });
    expect(ours.sort()).toEqual(theirTraversals(await getExpressionAst('x', source), []).sort());
  };
  await fc.assert(fc.asyncProperty(expression, agrees), { seed: 3, numRuns: 300 * RUNS });
});

test('mutated source never throws, and is accepted exactly when hcl2json accepts it', async () => {
  const agrees = async (text) => {
    await open(text);
    const verdict = await syntaxChecker.parse('x', text);
    const { diagnostics } = parseNative(new SourceFile('x', text));
    // "unverified" is a file that hcl2json parses and then cannot convert.
    expect(diagnostics.length > 0, JSON.stringify([verdict, diagnostics])).toBe(verdict.kind === 'invalid');
  };
  await fc.assert(fc.asyncProperty(mutated, agrees), { seed: 11, numRuns: 1200 * RUNS, endOnFailure: true });
});

test("a syntax error is given in HashiCorp's words once hcl2json has read the file", async () => {
  const engine = await apiWith(projectOf('locals {\n  a = [1 2]\n}\n'));
  expect(await engine.diagnostics()).toMatchObject([
    { detail: 'Expected a comma to mark the beginning of the next item.', place: { line: 2 }, excerpt: '  a = [1 2]' },
  ]);
});

test('a block that only one parser sees is reported, also far into a large file', async () => {
  const blocks = Array.from({ length: 1500 }, (_, index) => `r "t" "n${index}" {\n  a = "${'x'.repeat(100)}"\n}\n`);
  const parsed = parseNative(new SourceFile('main.tf', blocks.join('')));
  const findings = async () => (await verifyFiles([{ ...parsed }], syntaxChecker, () => true)).findings;
  expect(await findings()).toEqual([]);
  parsed.body.blocks.pop();
  expect(await findings()).toMatchObject([{ summary: 'The two parsers disagree' }]);
});

test('hcl2json works again after a file overflows its stack', async () => {
  expect(await syntaxChecker.parse('x', `a = ${'['.repeat(5000)}${']'.repeat(5000)}\n`)).toMatchObject({
    kind: 'unverified',
  });
  expect(await syntaxChecker.parse('x', 'a = 1\n')).toEqual({ kind: 'valid', json: '{"a":1}' });
});
