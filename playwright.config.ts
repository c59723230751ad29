import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: [
    { name: 'e2e', testDir: 'test/e2e', outputDir: 'test-results/e2e' },
    { name: 'install', testDir: 'test/install', timeout: 400_000, outputDir: 'test-results/install' },
  ],
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // The windows share one display, and so one keyboard focus.
  workers: 1,
  reporter: 'list',
  forbidOnly: true,
});
