import fs from 'node:fs';
import path from 'node:path';
import { getExpressionAst } from '@cdktf/hcl2json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExpressionText, parseNative } from '../../src/worker/syntax/parse';
import { SourceFile } from '../../src/worker/syntax/source-file';
import { verifyFiles } from '../../src/worker/syntax/verify';
import { forEachFreeTraversal } from '../../src/worker/syntax/walk';
import { authority } from '../support/authority';
import { engineWith } from '../support/engine';
import { estateOf, FIXTURES, open } from '../support/estates';

const RUNS = Number(process.env.KERF_RUNS ?? 1);

const { expression } = fc.letrec((tie) => {
  const inner = tie('expression');
  const form = (count, write) => fc.tuple(...Array(count).fill(inner)).map((parts) => write(...parts));
  return {
    expression: fc.oneof(
      { maxDepth: 4, depthSize: 'medium' },
      fc.constantFrom('a.b', 'var.x', 'm.n[0].o', 'p.q["k"].r', 's.t.0.u', 'v', 'k.w', '1', 'null', '"x.y $${z.z}"'),
      form(2, (a, b) => `(${a}) + (${b})`),
      form(3, (a, b, c) => `(${a}) ? ${b} : ${c}`),
      form(2, (a, b) => `f(${a}, /* c.c */ ${b})`),
      form(2, (a, b) => `[${a}, ${b}]`),
      form(3, (a, b, c) => `{ key = ${a}, (${b}) : ${c} }`),
      form(2, (a, b) => `(${a})[${b}].z`),
      form(1, (a) => `l.m[*].n[${a}]`),
      form(1, (a) => `!(${a})`),
      form(2, (a, b) => `"t \${${a}} u \${~ ${b} ~}"`),
      form(3, (a, b, c) => `[for v in ${a} : ${b} if ${c}]`),
      form(3, (a, b, c) => `{ for k, v in ${a} : ${b} => [${c}]... }`),
      form(3, (a, b, c) => `"%{ if ${a} }\${${b}}%{ else }\${${c}}%{ endif }"`),
      form(2, (a, b) => `"%{ for v in ${a} }\${${b}}%{ endfor }"`),
    ),
  };
});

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

const SOURCES = fs
  .readdirSync(FIXTURES, { recursive: true })
  .filter((file) => file.endsWith('.tf') && /^(graph|carve)/.test(file))
  .sort()
  .map((file) => fs.readFileSync(path.join(FIXTURES, file), 'utf8'));
const SCRAPS = [
  ...'"{}[]()=:,.?*!-<>#/\\$%~ \n\t\r;\'1eé&|',
  ...[
    '${',
    '%{',
    '$${',
    '~}',
    '<<E\n',
    '<<-E\n',
    '\nE\n',
    '/*',
    '*/',
    '...',
    '=>',
    '::',
    '.*',
    '[*]',
    '.0',
    '1.5',
    '\r\n',
  ],
  ...['for ', ' in ', ' if ', '%{ if a }', '%{ else }', '%{ endif }', '%{ endfor }', '\\u00', 'null', '\ufeff'],
];
const edit = fc.record({ at: fc.nat(5000), cut: fc.nat(3), add: fc.constantFrom('', ...SCRAPS) });
const mutated = fc
  .tuple(
    fc.oneof(
      fc.constantFrom(...SOURCES),
      expression.map((each) => `a = ${each}\n`),
    ),
    fc.array(edit, { minLength: 1, maxLength: 2 }),
  )
  .map(([source, edits]) =>
    edits.reduce(
      (text, { at, cut, add }) => text.slice(0, at % text.length) + add + text.slice((at % text.length) + cut),
      source,
    ),
  )
  .filter((text) => text.isWellFormed());

test('mutated source never throws, and is accepted exactly when hcl2json accepts it', async () => {
  const agrees = async (text) => {
    await open(text);
    const verdict = await authority.parse('x', text);
    const { diagnostics } = parseNative(new SourceFile('x', text));
    // "unverified" is a file that hcl2json parses and then cannot convert.
    expect(diagnostics.length > 0, JSON.stringify([verdict, diagnostics])).toBe(verdict.kind === 'invalid');
  };
  await fc.assert(fc.asyncProperty(mutated, agrees), { seed: 11, numRuns: 1200 * RUNS, endOnFailure: true });
});

test("a syntax error is given in HashiCorp's words once hcl2json has read the file", async () => {
  const engine = await engineWith(estateOf('locals {\n  a = [1 2]\n}\n'));
  expect(await engine.diagnostics()).toMatchObject([
    { detail: 'Expected a comma to mark the beginning of the next item.', place: { line: 2 }, excerpt: '  a = [1 2]' },
  ]);
});

test('a block that only one parser sees is reported, also far into a large file', async () => {
  const blocks = Array.from({ length: 1500 }, (_, index) => `r "t" "n${index}" {\n  a = "${'x'.repeat(100)}"\n}\n`);
  const parsed = parseNative(new SourceFile('main.tf', blocks.join('')));
  const findings = async () => (await verifyFiles([parsed], authority, () => true)).findings;
  expect(await findings()).toEqual([]);
  parsed.body.blocks.pop();
  expect(await findings()).toMatchObject([{ summary: 'The two parsers disagree' }]);
});

test('hcl2json works again after a file overflows its stack', async () => {
  expect(await authority.parse('x', `a = ${'['.repeat(5000)}${']'.repeat(5000)}\n`)).toMatchObject({
    kind: 'unverified',
  });
  expect(await authority.parse('x', 'a = 1\n')).toEqual({ kind: 'valid', json: '{"a":1}' });
});
