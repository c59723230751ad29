import { spawn } from 'node:child_process';
import { once } from 'node:events';
// npm test [-- STAGE [ARGS]]: every stage, or one stage with arguments for its tool.
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ensureBuild, prepareCheckout } from './setup/build.js';
import { asNode } from './setup/electron.js';
import { installed, root, run } from './setup/shell.js';
import { ELECTRON_LIBRARIES, ensureSystemPackages, TEST_PROGRAMS, withDisplay } from './setup/system.js';

ensureSystemPackages([...ELECTRON_LIBRARIES, ...TEST_PROGRAMS]);
const { executable } = prepareCheckout();

/** @param {string[]} args */
function playwright(args) {
  ensureBuild();
  run(withDisplay([process.execPath, installed('@playwright/test/cli.js'), 'test', ...args]));
}

/** @satisfies {Record<string, (args: string[]) => void>} */
const stages = {
  lint(args) {
    run([process.execPath, installed('oxlint/bin/oxlint'), '--deny-warnings', ...args]);
    run([process.execPath, installed('oxfmt/bin/oxfmt'), '--check', ...args]);
    run([process.execPath, installed('knip/bin/knip.js'), '--no-progress', '--no-config-hints']);
  },
  types() {
    run([process.execPath, installed('typescript/bin/tsc'), '--build']);
  },
  core(args) {
    // The command line starts hundreds of times, and would strip the types from its sources each time.
    const env = { ...asNode(), NODE_COMPILE_CACHE: join(root, 'test-results/compiled') };
    run([executable, installed('vitest/vitest.mjs'), 'run', ...args], { env });
  },
  e2e: (args) => playwright(['--project=e2e', ...args]),
  install: (args) => playwright(['--project=install', ...args]),
  windows: playwright,
};

/**
 * The core tests take one processor, and the windows another. What the core tests print is shown at the end, and is
 * brief, so that the failures of both stand in the last lines.
 */
async function runEveryStage() {
  stages.lint([]);
  stages.types();
  const core = spawn(process.execPath, [import.meta.filename, 'core', '--reporter=dot', '--no-color'], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const windows = spawn(process.execPath, [import.meta.filename, 'windows'], { stdio: 'inherit' });
  const [[coreCode], [windowsCode], ...printed] = await Promise.all([
    once(core, 'exit'),
    once(windows, 'exit'),
    text(core.stdout),
    text(core.stderr),
  ]);
  console.log(printed.join(''));
  process.exitCode = coreCode === 0 && windowsCode === 0 ? 0 : 1;
}

const [only, ...args] = process.argv.slice(2);
if (!only) await runEveryStage();
else if (only in stages) stages[/** @type {keyof typeof stages} */ (only)](args);
else {
  console.error(`Unknown stage "${only}". The stages are ${Object.keys(stages).join(', ')}.`);
  process.exitCode = 2;
}
