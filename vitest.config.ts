import { defineConfig } from 'vitest/config';

// `npm run test:long` runs test/long, which takes many more engine runs.
export default defineConfig(({ mode }) => ({
  cacheDir: '.cache/vitest',
  test: {
    include: ['{src,test}/**/*.test.ts'],
    exclude: mode === 'test' ? ['test/long/**'] : [],
    globalSetup: 'test/support/scratch-space.ts',
    // Loading the core anew for each file would take a third of the time. So no test may mock a module.
    isolate: mode !== 'test',
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    // Tests drive real engines on small machines. Speed is the benchmark's business.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
}));
