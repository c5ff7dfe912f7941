import { partialObject, waitingFor } from '../../src/worker/eval/values/unknown';
import { typeOf } from '../../src/worker/eval/values/value';
import { claims } from './console';
import { run } from './kerf';
import { randomExpression, randomLeaf, randomSource } from './random-expressions';

/** Errors are easy to come by, so most are passed over. */
const isSurplus = (random, { diagnostics }) => diagnostics.length > 0 && random.chance(0.8);

export function knownCases(seed, count, generate = randomExpression) {
  const random = randomSource(seed);
  const cases = [];
  while (cases.length < count) {
    const text = generate(random, 1 + random.below(4));
    const result = claims(text);
    if (!isSurplus(random, result)) cases.push({ text, result });
  }
  return cases;
}

/** An unknown, and a way to draw values that it may stand for. */
function hide(random, name, sort, text) {
  const { value } = run(text);
  if (random.chance(0.3) && !typeOf(value).open) {
    return { unknown: waitingFor(name, typeOf(value), { notNull: value.kind !== 'null' }), draw: () => text };
  }
  if (sort === 'S' && random.chance(0.2)) {
    return {
      unknown: waitingFor(name, undefined, { primitive: true, notNull: true }),
      draw: () => random.pick(['"a"', '1', 'true']),
    };
  }
  if (sort === 'M' && random.chance(0.3)) {
    const known = randomLeaf(random, 'N');
    const attribute = (key) => (key === 'a' ? run(known).value : undefined);
    return {
      unknown: partialObject(name, attribute),
      draw: () => `{ a = ${known}, ${random.pick(['b', 'id'])} = ${randomLeaf(random, 'S')} }`,
    };
  }
  return { unknown: waitingFor(name), draw: () => randomLeaf(random, sort) };
}

/** Each expression is evaluated once with unknowns, and goes to the engine with several sets of values in their place. */
export function unknownCases(seed, count, substitutions, generate = randomExpression) {
  const random = randomSource(seed);
  const cases = [];
  while (cases.length < count) {
    const hidden = new Map();
    const text = generate(random, 1 + random.below(4), (sort, leaf) => {
      if (!random.chance(0.25)) return leaf;
      const name = `unknown${hidden.size}`;
      hidden.set(name, hide(random, name, sort, leaf));
      return name;
    });
    const result = claims(text, Object.fromEntries([...hidden].map(([name, { unknown }]) => [name, unknown])));
    const { kind, type, hints } = result.value;
    const claimsNothing =
      kind === 'unknown' &&
      type.kind === 'undecided' &&
      !hints.notNull &&
      !result.cannotFail &&
      result.diagnostics.length === 0;
    if (hidden.size === 0 || claimsNothing || isSurplus(random, result)) continue;
    for (let round = 0; round < substitutions; round++) {
      cases.push({ text, result, concrete: text.replace(/unknown\d+/g, (name) => hidden.get(name).draw()) });
    }
  }
  return cases;
}
