// electron-builder downloads a tool for its .deb target, so this one is made with dpkg-deb, which needs no network.
import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, runAside } from '../setup/shell.js';
import { ELECTRON_LIBRARIES } from '../setup/system.js';
import { manifest } from './stage.js';

/**
 * @param {string} output the folder that holds the unpacked Linux app
 * @returns {string} the path of the package
 */
export function makeDeb(output) {
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
  const tree = join(output, 'deb');
  const unpacked = readdirSync(output).find((name) => /^linux.*unpacked$/.test(name)) ?? 'linux-unpacked';
  rmSync(tree, { recursive: true, force: true });

  cpSync(join(output, unpacked), join(tree, 'opt/changgu'), { recursive: true });
  chmodSync(join(tree, 'opt/changgu/chrome-sandbox'), 0o4755);
  cpSync(join(root, 'resources/linux/changgu.desktop'), join(tree, 'usr/share/applications/changgu.desktop'));
  cpSync(join(root, 'resources/icons/icon.svg'), join(tree, 'usr/share/icons/hicolor/scalable/apps/changgu.svg'));
  for (const folder of ['usr/bin', 'DEBIAN']) mkdirSync(join(tree, folder));
  symlinkSync('../../opt/changgu/changgu', join(tree, 'usr/bin/changgu'));

  const control = {
    Package: manifest.name,
    Version: manifest.version,
    Architecture: architecture,
    Maintainer: manifest.author,
    Section: 'misc',
    Priority: 'optional',
    Depends: ELECTRON_LIBRARIES.join(', '),
    Description: manifest.description,
  };
  const lines = Object.entries(control).map(([name, value]) => `${name}: ${value}\n`);
  writeFileSync(join(tree, 'DEBIAN/control'), lines.join(''));

  const deb = join(output, `${manifest.name}_${manifest.version}_${architecture}.deb`);
  runAside(['dpkg-deb', '--root-owner-group', '-Zzstd', '-z3', '--build', tree, deb]);
  rmSync(tree, { recursive: true });
  return deb;
}
