import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const shipped = { minify: true, reportCompressedSize: false, license: { fileName: 'LICENSES.md' } };

export default defineConfig({
  main: {
    build: {
      ...shipped,
      rolldownOptions: {
        input: { index: 'main/index.ts', cli: 'main/cli/index.ts', worker: 'main/worker.ts' },
        output: { keepNames: true },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: { staff: 'preload/staff.ts', customer: 'preload/customer.ts' },
        // A sandboxed preload cannot be an ES module.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      ...shipped,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: {
        input: { staff: 'renderer/staff.html', customer: 'renderer/customer.html' },
        checks: { pluginTimings: false },
      },
    },
  },
});
