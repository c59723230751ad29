import { statSync } from 'node:fs';
import { join } from 'node:path';
import { installed, root, runAside } from './shell.js';

/** Installs the npm packages, unless that was done since the lockfile last changed. */
export function ensurePackages() {
  const installedAt = statSync(installed('.package-lock.json'), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (installedAt >= statSync(join(root, 'package-lock.json')).mtimeMs) return;
  // No package needs its install script, and the project's own would come back here.
  runAside(['npm', 'ci', '--ignore-scripts', '--include=dev', '--loglevel=error'], {
    shell: process.platform === 'win32',
  });
}
