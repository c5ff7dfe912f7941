import { defineConfig } from 'vitest/config';

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    include: ['{src,test}/**/*.test.ts'],
    globalSetup: 'test/support/scratch-space.ts',
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    // Tests drive real engines on small machines. Speed is the benchmark's business.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
