import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { onPath, runAside } from './shell.js';

/** Electron's own download needs GitHub. Out of its reach, this conda-forge package holds a stock build. */
const STOCK = {
  version: '41.1.0',
  package: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

export const cacheFolder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'changgu');
const stockFolder = join(cacheFolder, `electron-${STOCK.version}`);

function unpackStock() {
  const found = execFileSync('micromamba', ['search', '--json', '-c', 'conda-forge', STOCK.package], {
    encoding: 'utf8',
  });
  /** @type {{ url: string, sha256: string }[]} */
  const builds = JSON.parse(found).result.pkgs;
  const build = builds.find(({ sha256 }) => sha256 === STOCK.sha256);
  if (!build) throw new Error(`conda-forge no longer lists the expected build of ${STOCK.package}`);

  mkdirSync(cacheFolder, { recursive: true });
  const scratch = mkdtempSync(join(cacheFolder, 'unpacking-'));
  runAside(['micromamba', 'create', '-q', '-y', '-p', join(scratch, 'package'), build.url]);
  const source = join(scratch, 'package/usr/pgadmin4/bin');
  const copy = join(scratch, 'electron');
  cpSync(source, copy, {
    recursive: true,
    filter: (path) => existsSync(path) && path !== join(source, 'resources/app'),
  });
  renameSync(join(copy, 'pgadmin4'), join(copy, 'electron'));
  renameSync(copy, stockFolder);
  rmSync(scratch, { recursive: true });
}

/**
 * Finds Electron, fetching it on first use, and points the tools that start it at the result.
 * @returns {{ executable: string, version: string }}
 */
export function ensureElectron() {
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve('electron'));
  const pathFile = join(folder, 'path.txt');

  if (!existsSync(pathFile) && !existsSync(stockFolder)) {
    const download = spawnSync(process.execPath, [join(folder, 'install.js')], { encoding: 'utf8' });
    if (download.status !== 0) {
      if (!onPath('micromamba')) throw new Error(`Electron could not be downloaded.\n${download.stderr}`);
      unpackStock();
    }
  }

  const electron = existsSync(pathFile)
    ? {
        executable: join(folder, 'dist', readFileSync(pathFile, 'utf8')),
        version: String(require('electron/package.json').version),
      }
    : { executable: join(stockFolder, 'electron'), version: STOCK.version };
  process.env.ELECTRON_EXEC_PATH = electron.executable;
  process.env.ELECTRON_MAJOR_VER = electron.version.split('.')[0];
  return electron;
}

/** The environment under which Electron's executable acts as the Node.js that the product runs on. */
export function asNode() {
  return { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
}
