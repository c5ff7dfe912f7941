import { describe, expect, test } from 'vitest';
import { conform, readConstraint } from '../../src/worker/eval/conversion/constraint';
import { Failure } from '../../src/worker/eval/failure';
import { scopeOf } from '../../src/worker/eval/scope';
import { displayValue } from '../../src/worker/eval/values/print';
import { NUMBER, STRING, typeName } from '../../src/worker/eval/values/types';
import { causesOf, FAILED, partialObject, waitingFor } from '../../src/worker/eval/values/unknown';
import { integerValue, stringValue, typeOf } from '../../src/worker/eval/values/value';
import { parsed, run, shown } from './kerf';

const NAMES = {
  any: waitingFor('data.a.b'),
  text: waitingFor('var.text', STRING),
  id: waitingFor('a.b.id', undefined, { primitive: true, notNull: true }),
  bucket: partialObject('a.bucket', (name) => (name === 'name' ? stringValue('logs') : undefined)),
  broken: FAILED,
};

describe('what stays known beside an unknown', () => {
  test.each([
    ['[any, 1][1]', '1'],
    ['length([any, any])', '2'],
    ['keys({ a = any })', '["a"]'],
    ['{ for key, item in { a = any } : upper(key) => item }', '{ A = (unknown) }'],
    ['merge({ a = any }, { b = 1 })', '{ a = (unknown), b = 1 }'],
    ['merge(any, { b = 1 }).b', '1'],
    ['lookup({ a = 1, b = any }, "a", any)', '1'],
    ['length(flatten([[id], [id, text]]))', '3'],
    ['length(slice(any, 0, 3))', '3'],
    ['length(cidrsubnets(any, 4, 4))', '2'],
    ['false && any', 'false'],
    ['any || true', 'true'],
    ['any ? 0 : 0', '0'],
    ['keys(coalesce({ a = any }, {}))', '["a"]'],
    ['try([for item in [] : item if item.a], 1)', '[]'],
    ['(true ? length("ab") : any) * length("abc")', '6'],
    ['"x-${any}" == ""', 'false'],
    ['upper(any) == null', 'false'],
    ['contains([any, "a"], "a")', 'true'],
    ['coalesce("a", any)', '"a"'],
    ['true ? "a" : any', '"a"'],
    ['(true ? 1 : any) + 1', '2'],
    ['keys(true ? { a = 1 } : any)', '["a"]'],
    ['length(false ? any : [])', '0'],
    ['try({ a = any }, {})', '{ a = (unknown) }'],
    ['try({ a = any }.b, 1)', '1'],
    ['can([any][0])', 'true'],
    ['try(bucket.name, "")', '"logs"'],
    ['[bucket, bucket][*].name', '["logs", "logs"]'],
    ['bucket == null', 'false'],
  ])('%s is %s', (text, expected) => expect(shown(text, NAMES)).toBe(expected));
});

describe('what an unknown could change', () => {
  test.each([
    'true ? 1 : any',
    'tolist(coalesce(["a"], any))',
    'can([for item in [] : item if anytrue([any, true])])',
    '(true ? length("a") : any) / length("abc")',
    '(true ? pow(0.1, 1) : any) + 0',
    'true ? ["b", "a", "a"] : any',
    'length(toset([any, "a"]))',
    'length(flatten([any]))',
    'merge({ b = 1 }, any).b',
    'any == null',
    'text == ""',
    'try(any.a, 1)',
    'can(tonumber(text))',
    'can(bucket.arn)',
    'keys(bucket)',
    '[for item in [1] : item if any]',
    'issensitive(true ? "a" : any)',
    'provider::aws::arn_parse("a")',
    'any ? [][0] : {}.a',
    'any && [][0]',
    'upper(broken.a)',
  ])('%s is unknown, with no diagnostic', (text) => {
    const { value, diagnostics } = run(text, NAMES);
    expect([value.kind, diagnostics]).toEqual(['unknown', []]);
  });
});

test.each([
  ['length(any)', 'number'],
  ['"a${any}"', 'string'],
  ['any ? 1 : "a"', 'string'],
  ['split(",", any)', 'list of string'],
])('the unknown %s is a %s', (text, type) => expect(typeName(typeOf(run(text, NAMES).value))).toBe(type));

test.each([
  ['length(any) + length(text) + length(any)', ['reference data.a.b', 'reference var.text']],
  ['[for item in [any] : item if text != "a"]', ['reference var.text']],
  ['timestamp()', ['function timestamp']],
  ['"${any}${broken}"', ['failed an error', 'reference data.a.b']],
  ['file("a")', ['file a file that is not in the opened folder']],
])('%s says what it waits for', (text, causes) => {
  expect(causesOf([run(text, NAMES).value]).map(({ kind, subject }) => `${kind} ${subject}`)).toEqual(causes);
});

test('a constraint gives its defaults and types to the known parts of a value', () => {
  const { expression, context } = parsed('map(object({ name = string, port = optional(number, "80") }))');
  const value = conform(run('{ a = bucket, b = { name = any } }', NAMES).value, readConstraint(expression, context));
  expect(displayValue(value).replace(/\s+/g, ' ')).toBe(
    '{ a = { name = "logs", port = (unknown) } b = { name = (unknown), port = 80 } }',
  );
});

test('the quoted types of Terraform 0.11 hold strings', () => {
  const { expression, context } = parsed('"list"');
  expect(displayValue(conform(run('[1]').value, readConstraint(expression, context)))).toBe('["1"]');
});

test('a faulty type is reported at the part that is wrong', () => {
  const { expression, context, diagnostics } = parsed('list(strin)');
  readConstraint(expression, context);
  expect(diagnostics).toMatchObject([{ summary: 'Invalid type', place: { start: 5, end: 10 } }]);
});

describe('symbol tables', () => {
  function tables() {
    const asked = [];
    const table = (path) => ({
      kind: 'table',
      lookup(name) {
        asked.push(`${path}.${name}`);
        if (name === 'missing') return new Failure('No such output', '');
        return name === 'size' ? integerValue(3) : table(`${path}.${name}`);
      },
      whole() {
        asked.push(`all of ${path}`);
        return waitingFor(path, NUMBER);
      },
    });
    return { asked, scope: scopeOf(new Map([['top', table('top')]])) };
  }

  test('are asked step by step, also for a computed key, and for nothing else', () => {
    const { asked, scope } = tables();
    expect(shown('top.a[lower("K")][0].size', scope)).toBe('3');
    expect(asked).toEqual(['top.a', 'top.a.k', 'top.a.k.0', 'top.a.k.0.size']);
  });

  test('give their whole value where the reference ends', () => {
    const { asked, scope } = tables();
    run('top.a + 1', scope);
    expect(asked).toEqual(['top.a', 'all of top.a']);
  });

  test('can fail in a way that try sees', () => {
    expect(run('top.missing', tables().scope).diagnostics).toMatchObject([{ summary: 'No such output' }]);
    expect(shown('try(top.missing, 1)', tables().scope)).toBe('1');
  });

  test('are hidden by the names of a for', () => {
    expect(shown('[for top in [1] : top]', tables().scope)).toBe('[1]');
  });
});
