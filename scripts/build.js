import { ensureBuild } from './setup/build.js';
import { ensureFonts } from './setup/fonts.js';
import { ensurePackages } from './setup/packages.js';

ensurePackages();
ensureFonts();
ensureBuild();
