import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const shipped = { minify: true, reportCompressedSize: false, license: { fileName: 'LICENSES.md' } };

/** Each file that a window loads is a trip through the main process, so what every screen needs comes in three. */
const CHUNKS = [
  {
    name: 'libraries',
    test: /node_modules.(react|scheduler|i18next|zod|lucide|@tanstack|@mantine.(core|hooks|notif))/,
  },
  // A group takes in what it imports, and the customer's window cannot run the controls. So it has these from here.
  { name: 'both-windows', test: /renderer.controls.(language|mount|Logo)\.|core.(refusal|calendar|limits)\./ },
  { name: 'controls', test: /renderer.controls.(?!DayInput)/ },
];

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
        output: { codeSplitting: { groups: CHUNKS } },
        checks: { pluginTimings: false },
      },
    },
  },
});
