import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'test/e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // The windows share one display, and so one keyboard focus.
  workers: 1,
  reporter: 'list',
  forbidOnly: true,
});
