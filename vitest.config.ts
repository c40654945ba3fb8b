import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['{agent,app,cli,engine,workers}/**/*.test.ts'] } },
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
