import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{core,faults}/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Sources are erasable TypeScript, so the product's own runtime loads them as they are.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
