import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { asNode, ensureElectron } from './setup/electron.js';
import { isRoot, root } from './setup/shell.js';
import { ELECTRON_LIBRARIES, ensureSystemPackages } from './setup/system.js';

/**
 * Runs the built product in `cwd`: a command if the arguments hold one, else the app.
 * @param {string[]} args
 * @param {string} cwd
 */
export function launch(args, cwd) {
  const { executable } = ensureElectron();
  const { positionals, values } = parseArgs({ args, options: { 'data-dir': { type: 'string' } }, strict: false });
  const isCommand = positionals.length > 0 || values.help || values.h;
  if (!isCommand) ensureSystemPackages(ELECTRON_LIBRARIES);

  // Chromium cannot sandbox itself as root.
  const argv = isCommand ? [join(root, 'out/main/cli.js')] : [root, ...(isRoot ? ['--no-sandbox'] : [])];
  const env = isCommand ? asNode() : process.env;
  const { status, error } = spawnSync(executable, [...argv, ...args], { cwd, env, stdio: 'inherit' });
  if (error) throw error;
  process.exit(status ?? 1);
}
