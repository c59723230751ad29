import { spawnSync } from 'node:child_process';
import { isRoot, onPath, runAside } from './shell.js';

export const ELECTRON_LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];
export const TEST_PROGRAMS = ['xvfb', 'xauth', 'poppler-utils', 'openssl', 'postgresql', 'redis-server'];

/**
 * Installs those of the Debian packages that are missing. Other systems are left to their owner.
 * @param {string[]} names
 */
export function ensureSystemPackages(names) {
  if (!onPath('apt-get')) return;
  const { stdout } = spawnSync('dpkg-query', ['-W', '-f', '${db:Status-Abbrev}${Package} ${Provides}\n'], {
    encoding: 'utf8',
  });
  // A renamed package, such as libasound2t64, provides its earlier name.
  const present = new Set(stdout.split('\n').flatMap((line) => (line.startsWith('ii') ? line.split(/[ ,]/) : [])));
  const missing = names.filter((name) => !present.has(name));
  if (missing.length === 0) return;

  const apt = [...(isRoot ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  runAside([...apt, 'update']);
  runAside([...apt, 'satisfy', '-y', '--no-install-recommends', ...missing]);
}

/**
 * Puts a virtual display round a command where there is no real one.
 * @param {string[]} command
 */
export function withDisplay(command) {
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  return hasDisplay ? command : ['xvfb-run', '-a', '-s', '-screen 0 1920x1080x24', ...command];
}
