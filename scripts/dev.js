// npm run dev: the window reloads as the renderer is edited, and the app restarts as the rest is.
import { rmSync } from 'node:fs';
import { electronVite, prepareCheckout, STAMP } from './setup/build.js';
import { isRoot, run } from './setup/shell.js';

prepareCheckout();
rmSync(STAMP, { force: true });
run([...electronVite, 'dev', '--watch', ...(isRoot ? ['--noSandbox'] : []), '--', ...process.argv.slice(2)]);
