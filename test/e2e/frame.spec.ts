import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from '#test/support/app.ts';
import { root } from '#test/support/scratch.ts';
import { launchOptions, screensOf, textOf } from '#test/support/window.ts';

test('staff and customer change language separately, at once', async ({ launch }) => {
  const app = await launch({ desk: 'empty', language: 'ko' });
  await app.goTo('preferences');
  await expectAccessible(app.page);
  const customer = await app.customer();
  await customer.getByRole('button', { name: 'Tiếng Việt' }).click();
  await expect(customer.getByRole('heading')).toHaveText(textOf('vi', 'customer.welcome'));
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText(textOf('ko', 'preferences.title'));
});

test('a window runs only its own code, goes nowhere else, and writes only where a person chose', async ({
  launch,
  scratch,
}) => {
  const app = await launch({ desk: 'empty' });
  const customer = await app.customer();
  const reach = () => [typeof require, typeof process, typeof window.changgu, Object.keys(window.counter ?? {})];
  expect(await app.page.evaluate(reach)).toEqual(['undefined', 'undefined', 'object', []]);
  expect(await customer.evaluate(reach)).toEqual(['undefined', 'undefined', 'undefined', ['watch', 'reply']]);

  const tried = await app.page.evaluate(async () => {
    document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    const statusOf = (url) =>
      fetch(url).then(
        ({ status }) => status,
        () => 'blocked',
      );
    const paths = ['../package.json', '%2e%2e/%2e%2e/package.json', 'fonts/..%2f..%2fpackage.json'];
    return {
      ran: window.ran ?? false,
      opened: open('app://changgu/customer.html'),
      statuses: await Promise.all([...paths.map((path) => `app://changgu/${path}`), 'data:,x'].map(statusOf)),
    };
  });
  expect(tried).toEqual({ ran: false, opened: null, statuses: [404, 404, 404, 'blocked'] });

  const path = join(scratch, 'copy.changgu');
  await expect(app.call('accounts.backUp', { path })).rejects.toThrow('common.notAllowed');
  expect(existsSync(path)).toBe(false);

  const prevented = await app.electron.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows().find((each) => each.webContents.getURL().includes('staff'));
    const attempt = new Promise((resolve) => webContents.once('will-frame-navigate', resolve));
    void webContents.executeJavaScript('location.href = "app://changgu/customer.html"');
    return (await attempt).defaultPrevented;
  });
  expect(prevented).toBe(true);
});

test('the IPC entry answers the staff’s window alone', async ({ launch }) => {
  const app = await launch({ desk: 'empty' });
  const outcome = await app.electron.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL('about:blank');
      return other.webContents.executeJavaScript('changgu.call("desk.session")');
    },
    join(root, 'out/preload/staff.cjs'),
  );
  expect(outcome).toMatchObject({ failure: { code: 'common.notAllowed' } });
});

test('a second start on the same desk leaves the first running', async ({ launch }) => {
  const app = await launch({ desk: 'empty' });
  const { executablePath, args, env } = launchOptions([root, `--data-dir=${app.folder}`]);
  expect(spawnSync(executablePath, args, { env, timeout: 60_000 }).status).toBe(0);
  expect(await app.call('desk.session')).toMatchObject({ hasDesk: true });
});

test('with one monitor F2 swaps to the customer’s window and back, and it is sent only what a customer may see', async ({
  launch,
}) => {
  const app = await launch();
  const isShown = () =>
    app.electron.evaluate(
      ({ BrowserWindow }) => BrowserWindow.getAllWindows().filter((each) => each.isVisible()).length === 2,
    );
  const [customer] = await Promise.all([app.electron.waitForEvent('window'), app.page.keyboard.press('F2')]);
  await customer.locator('main').waitFor();
  await expect.poll(isShown).toBe(true);
  await customer.keyboard.press('F2');
  await expect.poll(isShown).toBe(false);

  const view = { type: 'welcome', margin: 120_000 };
  await customer.evaluate(() => window.counter.watch((screen) => (window.received = screen)));
  await app.call('window.showCustomer', { language: 'ru', view });
  await expect
    .poll(() => customer.evaluate(() => window.received))
    .toEqual({ language: 'ru', view: { type: 'welcome' } });
});

test('Ctrl+K finds a guide and a screen, from the keyboard', async ({ launch }) => {
  const app = await launch();
  for (const [query, choice, screen] of [
    ['bank account', /bank account/i, 'guides'],
    ['help', 'Help', 'help'],
  ]) {
    await app.page.keyboard.press('Control+K');
    await app.page.getByRole('dialog').getByRole('combobox').fill(query);
    await expect(app.page.locator('[data-combobox-selected]')).toContainText(choice);
    await app.page.keyboard.press('Enter');
    await expect(app.page.locator('main')).toHaveAttribute('data-screen', screen);
  }
});

test('Enter, an arrow or a shortcut while 한 is being composed keeps the syllable once, in every form', async ({
  launch,
}) => {
  test.slow();
  const app = await launch({ language: 'ko' });
  const { page } = app;
  const input = await page.context().newCDPSession(page);
  const plainFields = 'main :is(input.mantine-TextInput-input, textarea):not([readonly], [disabled]):visible';
  let tried = 0;
  for (const screen of await screensOf(app)) {
    await app.goTo(screen);
    const address = page.url();
    for (const field of (await page.locator(plainFields).all()).slice(0, 2)) {
      await field.fill('');
      await input.send('Input.imeSetComposition', { text: '한', selectionStart: 1, selectionEnd: 1 });
      for (const [key, modifiers] of [
        ['Enter', 0],
        ['ArrowDown', 0],
        ['KeyK', 2],
      ]) {
        await input.send('Input.dispatchKeyEvent', {
          type: 'rawKeyDown',
          key,
          code: key,
          modifiers,
          windowsVirtualKeyCode: 229,
        });
      }
      await input.send('Input.insertText', { text: '한' });
      await expect(field, screen).toHaveValue('한');
      await expect(field, screen).toBeFocused();
      await expect(page.getByRole('dialog'), screen).toHaveCount(0);
      expect(page.url()).toBe(address);
      await field.fill('');
      tried++;
    }
  }
  expect(tried).toBeGreaterThan(5);
});
