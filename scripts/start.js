// npm start, and npm run cli: sets up and builds whatever is missing, then runs the product.
import { launch } from './launch.js';
import { ensureBuild, prepareCheckout } from './setup/build.js';

prepareCheckout();
ensureBuild();
// npm runs scripts in the project's folder; paths are relative to the caller's.
launch(process.argv.slice(2), process.env.INIT_CWD ?? process.cwd());
