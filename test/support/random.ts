import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** A seeded generator: `next(n)` gives a whole number below n. */
export function seeded(seed) {
  const generator = mersenne(seed);
  return (below) => uniformInt(generator, 0, Math.max(0, below - 1));
}
