import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureElectron } from './electron.js';
import { ensureFonts } from './fonts.js';
import { ensurePackages } from './packages.js';
import { installed, root, runAside } from './shell.js';

const SOURCES = ['core', 'main', 'preload', 'renderer'];
export const STAMP = join(root, 'out/.built');

export const electronVite = [process.execPath, installed('electron-vite/bin/electron-vite.js')];

/** Everything that a checkout needs before its code can run. */
export function prepareCheckout() {
  ensurePackages();
  ensureFonts();
  return ensureElectron();
}

/** Builds into out/, unless nothing has changed since the last build. */
export function ensureBuild() {
  const builtAt = statSync(STAMP, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inputs = SOURCES.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const changed = [...inputs, 'package-lock.json', 'electron.vite.config.ts'].some(
    (path) => statSync(join(root, path)).mtimeMs > builtAt,
  );
  if (!changed) return;
  runAside([...electronVite, 'build', '--logLevel', 'warn']);
  writeFileSync(STAMP, '');
}
