// The built app under Playwright, for tests and benchmarks alike.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { _electron, chromium } from 'playwright';
import { root } from './scratch.ts';

export const executablePath = process.env.ELECTRON_EXEC_PATH;

export const launchOptions = (args) => ({
  executablePath,
  args: [...args, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
  env: Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE')),
});

/** The text of `namespace:key` in a language, with `{{placeholders}}` filled as given. */
export function textOf(language, name, values = {}) {
  const [namespace, key] = name.includes(':') ? name.split(':') : ['common', name];
  const texts = JSON.parse(readFileSync(join(root, 'resources/languages', language, `${namespace}.json`), 'utf8'));
  const text = key.split('.').reduce((within, part) => within?.[part], texts);
  if (typeof text !== 'string') throw new Error(`${language} has no text ${name}`);
  return text.replaceAll(/{{(\w+)[^}]*}}/g, (_, hole) => values[hole]);
}

/** Opens the app on a data folder, at 1366×768. `language` is the computer's, which the app starts in. */
export async function openApp(folder, { language = 'en', options = launchOptions([root]) } = {}) {
  const electron = await _electron.launch({
    ...options,
    args: [...options.args, `--data-dir=${folder}`, `--lang=${language}`],
    env: { ...options.env, LANGUAGE: language.replace('-Hans', '_CN') },
    colorScheme: null,
  });
  const faults = [];
  const watch = (window) => window.on('pageerror', (error) => faults.push(error.stack));
  electron.on('window', watch);
  electron.process().stderr.on('data', (chunk) => {
    if (/^\s+at /m.test(chunk)) faults.push(String(chunk));
  });
  const page = await electron.firstWindow();
  page.setDefaultTimeout(30_000);
  await page.locator('main').waitFor();

  const app = {
    electron,
    page,
    folder,
    language,
    /** Uncaught errors of the windows, and faults of the main process. */
    faults,
    t: (name, values?) => textOf(app.language, name, values),

    /** Calls an operation as the window does. */
    async call(name, input?) {
      const outcome = await page.evaluate((args) => window.changgu.call(...args), [name, input]);
      if (outcome.failure) throw new Error(`${name}: ${JSON.stringify(outcome.failure)}`);
      return outcome.value;
    },

    async goTo(screen, params = {}) {
      await page.evaluate((hash) => (location.hash = hash), `${screen}?${new URLSearchParams(params)}`);
      await page.locator(`main[data-screen="${screen}"]`).waitFor();
      await app.settled();
    },

    /** Waits until nothing is loading. */
    async settled() {
      await page.waitForFunction(
        () => !document.querySelector('[aria-busy="true"]') && document.fonts.status === 'loaded',
      );
    },

    async setLanguage(code) {
      await app.call('desk.setLanguage', { language: code });
      await page.locator(`html[lang="${code}"]`).waitFor();
      app.language = code;
    },

    /** Brings up the customer's window, and gives its page. */
    async customer() {
      const open = electron.windows().find((window) => window.url().includes('customer'));
      const [window] = open ? [open] : await Promise.all([electron.waitForEvent('window'), app.call('window.swap')]);
      await window.setViewportSize({ width: 1366, height: 768 });
      await window.locator('main').waitFor();
      return window;
    },

    /** From now on the system's open and save dialogs answer with this path. */
    answerDialogs: (path) =>
      electron.evaluate(({ dialog }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
      }, path),

    close: () => electron.close(),
  };
  return app;
}

/** The ids of the screens that the side bar and the settings lead to. */
export async function screensOf(app) {
  await app.goTo('preferences');
  const links = await app.page.locator('nav a[href^="#"]').evaluateAll((all) => all.map(({ hash }) => hash));
  return [...new Set(links.map((hash) => hash.slice(1).split('?')[0]))];
}

/** The page of an app that was started with `--remote-debugging-port=0`, attached to once `ready` has passed. */
export async function attachTo(child, ready?) {
  const address = await new Promise((resolve, reject) => {
    const lines = createInterface(child.stderr);
    lines.on('line', (line) => line.startsWith('DevTools listening on ') && resolve(line.split(' ').at(-1)));
    child.on('exit', (code) => reject(new Error(`The app left with ${code}`)));
  });
  await ready;
  const [context] = (await chromium.connectOverCDP(address)).contexts();
  return context.pages()[0] ?? context.waitForEvent('page');
}
