// Runs a TypeScript file that needs the built app and local servers, on the product's own runtime.
import { ensureBuild, prepareCheckout } from './setup/build.js';
import { asNode } from './setup/electron.js';
import { run } from './setup/shell.js';
import { ELECTRON_LIBRARIES, ensureSystemPackages, TEST_PROGRAMS } from './setup/system.js';

ensureSystemPackages([...ELECTRON_LIBRARIES, ...TEST_PROGRAMS]);
const { executable } = prepareCheckout();
ensureBuild();
run([executable, ...process.argv.slice(2)], { env: asNode() });
