import { describe, expect, test } from 'vitest';
import { conform, readConstraint } from '../../src/worker/eval/conversion/constraint';
import { isWhollyKnown } from '../../src/worker/eval/values/value';
import { lacksEngines } from '../support/engines';
import { disagreements } from './console';
import { literalText, parsed, run } from './kerf';
import { knownCases, unknownCases } from './random-cases';
import { randomConversion, randomExpression, randomSource, randomType } from './random-expressions';
import { randomTextCall } from './random-text';

/** Runs this many times as many cases, from further seeds. */
const seeds = Array.from({ length: Number(process.env.KERF_EVAL_ROUNDS ?? 1) }, (_, round) => round + 1);

function expectAgreement(engine, cases, leastKnownShare, files) {
  expect(disagreements(engine, cases, files).slice(0, 10).join('\n')).toBe('');
  expect(cases.filter(({ result }) => isWhollyKnown(result.value)).length / cases.length).toBeGreaterThan(
    leastKnownShare,
  );
}

describe.skipIf(lacksEngines).each(seeds)('seed %i', (seed) => {
  test.each(['tofu', 'terraform'])('random expressions have the value that %s gives', (engine) => {
    expectAgreement(engine, knownCases(seed, 2000), 0.8);
  });

  test('random numbers, formats, patterns, addresses, dates, CSV and YAML are read as the engine reads them', () => {
    expectAgreement('tofu', knownCases(seed, 2000, randomTextCall), 0.7);
  });

  test('what is known despite unknowns holds for any values in their place', () => {
    expectAgreement('tofu', unknownCases(seed, 3000, 3), 0.1);
  });

  test('conversions to random types give what the engine gives, also with unknowns', () => {
    const cases = [...knownCases(seed, 600, randomConversion), ...unknownCases(seed, 600, 3, randomConversion)];
    expectAgreement('terraform', cases, 0.15);
  });

  test('a variable gets the defaults and the type of its constraint', () => {
    const random = randomSource(seed);
    const cases = [];
    let variables = '';
    while (cases.length < 200) {
      const [type, given] = [randomType(random, 3), literalText(run(randomExpression(random, 3)).value)];
      const { expression, context } = parsed(type);
      const value = given && conform(run(given).value, readConstraint(expression, context));
      if (!value || value.kind === 'failure' || !type.includes('(')) continue;
      variables += `variable "v${cases.length}" {\n  type = ${type}\n  default = ${given}\n}\n`;
      cases.push({ text: `var.v${cases.length}`, result: { value, diagnostics: [] } });
    }
    expectAgreement('tofu', cases, 0.9, { 'variables.tf': variables });
  });
});
