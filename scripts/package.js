// npm run package [-- --linux|--win|--mac] [--out FOLDER]: builds the app, and this system's installer, into dist/.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { ensureBuild, prepareCheckout } from './setup/build.js';
import { root } from './setup/shell.js';

const { values } = parseArgs({
  options: { linux: { type: 'boolean' }, win: { type: 'boolean' }, mac: { type: 'boolean' }, out: { type: 'string' } },
});
const output = values.out ? resolve(process.env.INIT_CWD ?? '.', values.out) : join(root, 'dist');
const electron = prepareCheckout();
ensureBuild();

// These need the packages that were just installed.
const { build, Platform } = await import('electron-builder');
const { configure } = await import('./packaging/configuration.js');
const { makeDeb } = await import('./packaging/deb.js');
const { stage } = await import('./packaging/stage.js');

const asked = values.win ? Platform.WINDOWS : values.mac ? Platform.MAC : values.linux && Platform.LINUX;
const platform = asked || Platform.current();
const projectDir = stage(join(output, 'stage'));
const config = configure({ output, electron, isThisSystem: platform === Platform.current() });
await build({ projectDir, config, targets: platform.createTarget(), publish: 'never' });
if (platform === Platform.LINUX) console.log(makeDeb(output));
