import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      // The limits are for a hang: property tests take seconds, and more on a busy machine.
      { test: { name: 'unit', include: ['{agent,app,cli,engine,workers}/**/*.test.ts'], testTimeout: 120_000 } },
      {
        test: {
          name: 'programs',
          include: ['tests/**/*.test.ts'],
          // One process for all files, so that clang.wasm warms up once.
          isolate: false,
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
