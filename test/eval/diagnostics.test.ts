import { describe, expect, test } from 'vitest';
import { BUDGET } from '../../src/worker/eval/budget';
import { evaluate } from '../../src/worker/eval/evaluate';
import { holdsSensitive, markSensitive } from '../../src/worker/eval/values/marks';
import { displayValue } from '../../src/worker/eval/values/print';
import { BOOL, STRING } from '../../src/worker/eval/values/types';
import { causesOf, waitingFor } from '../../src/worker/eval/values/unknown';
import { boolValue, integerValue, listValue, objectValue, stringValue } from '../../src/worker/eval/values/value';
import { filesOf, parsed, run } from './kerf';
import { randomExpression, randomSource } from './random-expressions';

const places = (text) => run(text).diagnostics.map(({ place }) => text.slice(place.start, place.end));

describe('errors', () => {
  test.each([
    ['upper("a${{}.b + 1}")[0].c', ['.b']],
    ['[[][0], {}.a]', ['[0]', '.a']],
    ['[for item in [1, 2, 3] : item.a]', ['.a']],
    ['max(1, "x")', ['"x"']],
    ['true ? 1 : []', ['true ? 1 : []']],
    ['true ? 1 : [][0]', []],
    ['try([][0], 1)', []],
    ['try([][0], {}.a)', ['try([][0], {}.a)']],
    ['nope.a.b', ['nope.a.b']],
    ['{ a.b = 1 }', ['a.b']],
  ])('in %s stand once, at %j', (text, expected) => expect(places(text)).toEqual(expected));

  test('leave a failed value, whose readers stay quiet', () => {
    const { value } = run('[][0]');
    expect(causesOf([value])[0].kind).toBe('failed');
    expect(run('length(failed.a[0]) + 1', { failed: value }).diagnostics).toEqual([]);
  });

  test('are warnings for a missing file, which try still sees', () => {
    const files = filesOf({});
    expect(run('filemd5("a.zip")', {}, { files }).diagnostics).toMatchObject([{ severity: 'warning' }]);
    expect(run('try(file("a"), "none")', {}, { files }).value.value).toBe('none');
  });
});

describe('a secret', () => {
  const SECRET = 'hunter2';
  const names = { secret: markSensitive(stringValue(SECRET)), any: waitingFor('a.b') };
  const output = ({ value, diagnostics }) => JSON.stringify([displayValue(value), diagnostics, causesOf([value])]);

  test.each([
    'tonumber(secret)',
    'file(secret)',
    '[for item in split(",", secret) : {}[item]]',
    '{ for item in [secret, secret] : item => 1 }',
    'lookup(tomap({ a = { (secret) = 1 } }), "b", {})',
    'true ? { (secret) = 1 } : { a = [] }',
    'merge(any, { a = secret }).a',
    'templatestring("$${a}", { a = secret })',
    'true ? { a = secret } : any',
  ])('does not show in what %s gives', (text) => expect(output(run(text, names))).not.toContain(SECRET));

  test('shows in nothing that random expressions give', () => {
    const random = randomSource(1);
    const leaf = (sort, text) => (random.chance(0.1) ? 'any' : sort === 'S' && random.chance(0.5) ? 'secret' : text);
    const texts = Array.from({ length: 5000 }, () => randomExpression(random, 3, leaf)).filter(
      (text) => !text.includes('nonsensitive'),
    );
    expect(texts.filter((text) => output(run(text, names)).toLowerCase().includes(SECRET))).toEqual([]);
  });

  test.each([
    '"${any}${secret}"',
    '[for item in any : secret]',
    '{ (any) = secret }',
    'any ? [secret] : []',
    'unheard_of(secret)',
  ])('is not forgotten by the unknown %s', (text) => expect(holdsSensitive(run(text, names).value)).toBe(true));
});

describe('a runaway expression', () => {
  const doubled = (start, step, times) =>
    Array.from({ length: times }).reduce((inner) => `[for x in [${inner}] : ${step}][0]`, start);
  const expectNote = ({ value, diagnostics }, reason) => {
    expect(causesOf([value])).toMatchObject([{ kind: 'limit' }]);
    expect(diagnostics).toMatchObject([{ severity: 'note', detail: expect.stringContaining(reason) }]);
  };

  test.each([
    ['steps', 'try([for a in range(1000) : [for b in range(1000) : [for c in range(1000) : 1]]], 1)'],
    ['steps', 'setproduct(range(1000), range(1000), range(1000))'],
    ['long a string', doubled('"ab"', '"${x}${x}"', 40)],
    ['long a string', 'indent(1e12, "a\\nb")'],
    ['large a value', doubled('[1]', '[x, x]', 40)],
    [
      'deep a value',
      'jsondecode("${replace(format("%1000s", ""), " ", "[")}${replace(format("%1000s", ""), " ", "]")}")',
    ],
  ])('is an unknown with a note about %s', (reason, text) => expectNote(run(text), reason));

  describe('pays for work that gives a small result', () => {
    const LARGE = 20_000;
    const long = 'a'.repeat(LARGE);
    const names = {
      long: stringValue(long),
      any: waitingFor('a.b'),
      blanks: listValue(STRING, Array(LARGE).fill(stringValue(''))),
      flags: listValue(BOOL, Array(LARGE).fill(boolValue(true))),
      longs: listValue(STRING, Array(100).fill(stringValue(long))),
      wide: objectValue(new Map(Array.from({ length: LARGE }, (_, at) => [`k${at}`, boolValue(true)]))),
      twin: objectValue(new Map(Array.from({ length: LARGE }, (_, at) => [`k${at}`, boolValue(false)]))),
      groups: stringValue('$9'.repeat(1000)),
      duration: stringValue('0s'.repeat(LARGE)),
    };
    test.each([
      ['join("", blanks)', 4000],
      ['compact(blanks)', 4000],
      ['alltrue(flags)', 4000],
      ['zipmap(blanks, blanks)', 4000],
      ['false ? wide : twin', 4000],
      ['wide == twin', 4000],
      ['merge(wide, wide, wide, wide, wide, wide, wide, wide)', 50_000],
      ['templatestring("", wide)', 10_000],
      ['trim("a", long)', 4000],
      ['sort(longs)', 340_000],
      ['strcontains(long, "${substr(long, 0, 1000)}b")', 10_000],
      ['replace(substr(long, 0, 100), "/a/", groups)', 40_000],
      ['regexall("a.*b|a", substr(long, 0, 1000))', 50_000],
      ['timeadd("2024-01-01T00:00:00Z", duration)', 10_000],
    ])('as %s does', (text, steps) => {
      // The first run fills what is remembered.
      run(text, names);
      expectNote(run(text, names, { budget: { steps } }), 'steps');
    });
  });

  test('cannot fill the memory with strings that are each short enough', () => {
    const names = { long: stringValue('a'.repeat(1_000_000)) };
    expectNote(run('[for at in range(100) : "${long}${at}"]', names), 'steps');
  });

  test('can be YAML whose aliases multiply', () => {
    const lines = Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);
    expectNote(run('yamldecode(text)', { text: stringValue(`a0: &a0 [1]\n${lines.join('\n')}`) }), 'large a value');
  });

  test('can be a template that includes itself', () => {
    const files = filesOf({ loop: '${templatefile("loop", {})}' });
    expectNote(run('templatefile("loop", {})', {}, { files }), 'This expression');
  });

  test('can be the end of a long chain of references', () => {
    const { expression, context, diagnostics } = parsed('next + 1');
    const link = (left) =>
      left === 0 ? integerValue(0) : evaluate(expression, { lookup: () => link(left - 1) }, context);
    expect(displayValue(link(100))).toBe('100');
    expectNote({ value: link(BUDGET.stackDepth * 100), diagnostics }, 'This expression');
  });

  test('ends a shared budget with one note', () => {
    const budget = { steps: 100 };
    expectNote(run('range(1000)', {}, { budget }), 'steps');
    expect(run('1', {}, { budget })).toMatchObject({ value: { kind: 'unknown' }, diagnostics: [] });
  });
});
