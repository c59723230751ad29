// npm test [-- STAGE [ARGS]]: every stage in order, or one stage with arguments for its tool.
import { join } from 'node:path';
import { ensureBuild, prepareCheckout } from './setup/build.js';
import { asNode } from './setup/electron.js';
import { installed, root, run } from './setup/shell.js';
import { ELECTRON_LIBRARIES, ensureSystemPackages, TEST_PROGRAMS, withDisplay } from './setup/system.js';

ensureSystemPackages([...ELECTRON_LIBRARIES, ...TEST_PROGRAMS]);
const { executable } = prepareCheckout();

/**
 * @param {string} project
 * @param {string[]} args
 */
function playwright(project, args) {
  ensureBuild();
  run(withDisplay([process.execPath, installed('@playwright/test/cli.js'), 'test', `--project=${project}`, ...args]));
}

/** @type {Record<string, (args: string[]) => void>} */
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
  e2e: (args) => playwright('e2e', args),
  install: (args) => playwright('install', args),
};

const [only, ...args] = process.argv.slice(2);
if (only && !(only in stages)) {
  console.error(`Unknown stage "${only}". The stages are ${Object.keys(stages).join(', ')}.`);
  process.exit(2);
}
for (const [name, stage] of Object.entries(stages)) {
  if (!only || only === name) stage(args);
}
