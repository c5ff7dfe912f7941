import { describe, expect, it } from 'vitest';
import { lacksEngines } from '../support/engines';
import { randomMonolith } from './random-monolith';
import { Monolith, under } from './support';

// KERF_SEEDS=100-199 runs a longer campaign.
const [first, last] = (process.env.KERF_SEEDS ?? '1-6').split('-').map(Number);
const seeds = Array.from({ length: (last ?? first) - first + 1 }, (_, index) => first + index);

describe.skipIf(lacksEngines)('a random monolith', () => {
  it.each(seeds)('splits with every object and output unchanged, unless the cut is two-way (seed %i)', async (seed) => {
    const { files, root, carve, isBlocked } = randomMonolith(seed);
    const monolith = new Monolith(under(root, files), { root, engine: seed % 2 ? 'tofu' : 'terraform' });
    if (isBlocked) return expect((await monolith.carve(carve)).kind).toBe('blocked');
    const before = await (await monolith.apply()).state();
    await monolith.download(carve);
    await monolith.handOver();
    await monolith.expectSplit(before);
  });
});
