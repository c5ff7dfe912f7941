import fc from 'fast-check';
import { expect, test } from 'vitest';
import { valueFromJson, valueToJson } from '../../src/worker/eval/values/json';
import { displayValue } from '../../src/worker/eval/values/print';
import { literalText, run, shown } from './kerf';

test('the display form reads back as the same value', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a$%{}~"\\\n\r\t\0\u2028\ufeff😀'), maxLength: 8 });
  const key = fc.oneof(text, fc.constantFrom('for', 'null', 'a-b', '1', '__proto__'));
  const data = fc.dictionary(key, fc.oneof(text, fc.array(text), fc.jsonValue({ maxDepth: 2 })));
  fc.assert(
    fc.property(data, (given) => {
      const value = valueFromJson(JSON.stringify(given));
      expect(valueToJson(run(literalText(value)).value)).toBe(valueToJson(value));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('JSON keeps every digit', () => {
  const text = '[9007199254740993,0.1000000000000000000000001]';
  expect(valueToJson(valueFromJson(text))).toBe(text);
});

test('the display form masks just the sensitive parts', () => {
  expect(shown('{ user = "a", "pass word" = sensitive("b") }')).toBe('{ "pass word" = (sensitive), user = "a" }');
});

test.each(['range(1000)', 'format("%5000s", "")', '{ for at in range(1000) : at => [] }'])(
  'the display form of %s ends at the limit',
  (text) => {
    expect(displayValue(run(text).value, 80)).toMatch(/^.{79}…$/s);
  },
);
