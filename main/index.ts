// Electron's entry. It stays small, so that the window is on its way before the domain has loaded.
import { mkdirSync } from 'node:fs';
import { enableCompileCache } from 'node:module';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { app, ipcMain, Menu } from 'electron';
import { defaultDataFolder } from './data-folder.ts';
import { registerScheme, servePages } from './protocol.ts';
import { openStaffWindow } from './windows/staff.ts';

const args = process.argv.slice(1);
const { values, positionals } = parseArgs({ args, options: { 'data-dir': { type: 'string' } }, strict: false });
const folder = resolve(typeof values['data-dir'] === 'string' ? values['data-dir'] : defaultDataFolder());

async function runPackagedCommand() {
  const { runCommand } = await import('./cli/program.ts');
  const code = await runCommand(
    args.filter((arg) => !/^--(no-sandbox|ozone-platform|disable-gpu|log-level)/.test(arg)),
  );
  process.stdout.write('', () => app.exit(code));
}

async function openApp() {
  // Made here, or Chromium would make it readable by everyone on the computer.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Chromium's files go with the desk, so each desk has one running instance and two desks can run side by side.
  app.setPath('userData', join(folder, 'window'));
  if (!app.requestSingleInstanceLock()) return app.exit();
  enableCompileCache(join(folder, 'window', 'compiled'));
  // V8 would let each window's short-lived objects take tens of megabytes between collections.
  app.commandLine.appendSwitch('js-flags', '--max-semi-space-size=2');
  registerScheme();
  Menu.setApplicationMenu(null);

  await app.whenReady();
  const hosting = import('./hosting.ts').then(({ hostDesk }) => hostDesk(folder, window));
  servePages(hosting.then(({ languages }) => languages));
  ipcMain.handle('call', async (event, name, input) => (await hosting).answer(event, name, input));
  const window = openStaffWindow();
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
}

void (app.isPackaged && (positionals.length > 0 || values.help || values.h) ? runPackagedCommand() : openApp());
