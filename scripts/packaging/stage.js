import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runAside } from '../setup/shell.js';

export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/**
 * The licences of the fonts, of the libraries bundled into the build, and of those installed beside it.
 * @param {string} folder
 */
function licencesIn(folder) {
  /** @type {{ packages: Record<string, { version: string, license?: string }> }} */
  const { packages } = JSON.parse(readFileSync(join(folder, 'node_modules/.package-lock.json'), 'utf8'));
  /** @type {(within: string, named: RegExp) => string[]} */
  const texts = (within, named) =>
    readdirSync(join(folder, within), { withFileTypes: true })
      .filter((entry) => entry.isFile() && named.test(entry.name))
      .map(({ name }) => readFileSync(join(folder, within, name), 'utf8'));
  return [
    '# Fonts',
    ...texts('resources/fonts', /LICENSE/),
    ...['out/main', 'out/renderer'].flatMap((build) => texts(build, /LICENSES/)),
    '# Installed libraries',
    ...Object.entries(packages).flatMap(([path, { version, license }]) => [
      `## ${path.split('node_modules/').at(-1)} - ${version} (${license})`,
      ...texts(path, /^(licen[cs]e|copying|notice)/i),
    ]),
  ].join('\n\n');
}

/**
 * Gathers what ships into `folder`: the build, the resources, and the libraries that it loads, at their locked versions.
 * @param {string} folder
 */
export function stage(folder) {
  rmSync(folder, { recursive: true, force: true });
  for (const path of ['out/main', 'out/preload', 'out/renderer', 'resources', 'package-lock.json']) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  // Electron is a dependency for those who install by npm; here it is the app itself.
  const dependencies = { ...manifest.dependencies, electron: undefined };
  const shipped = { ...manifest, dependencies, devDependencies: undefined, scripts: undefined, bin: undefined };
  writeFileSync(join(folder, 'package.json'), JSON.stringify(shipped));
  runAside(['npm', 'install', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd: folder,
    shell: process.platform === 'win32',
  });
  writeFileSync(join(folder, 'LICENSES.md'), licencesIn(folder));
  return folder;
}
