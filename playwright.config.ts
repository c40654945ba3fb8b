import { defineConfig } from '@playwright/test';
import { launchOptions } from './e2e/support/chromium.ts';

export default defineConfig({
  testDir: 'e2e',
  // One worker, so that tests share a page whose compiler is warm.
  workers: 1,
  // Limits for a hang, not measures of speed: a cold clang.wasm on a busy machine takes a while.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  use: { launchOptions: launchOptions() },
});
