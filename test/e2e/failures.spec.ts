import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '#test/support/app.ts';
import { filesHolding, root } from '#test/support/scratch.ts';

const PASSWORD = 'correct horse battery';

/** Opens a new note on a new student, and gives its field. */
async function openNote(app) {
  const { id } = await app.call('students.add', { name: 'Sita Rai' });
  await app.goTo('students', { id, tab: 'notes' });
  await app.page.getByRole('button', { name: app.t('students:notes.add') }).click();
  const field = app.page.getByLabel(app.t('students:notes.text'), { exact: true });
  await field.waitFor();
  return { id, field, stored: async () => (await app.call('students.notes', { id }))[0].text };
}

/** Gives a function that sets whether the desk's file can grow. SQLite then answers as it does on a full disk. */
async function diskOf(app) {
  const database = await app.electron.evaluateHandle(
    (_, from) => {
      const { prototype } = process.getBuiltinModule('module').createRequire(from)('better-sqlite3');
      const { exec } = prototype;
      const seen = {};
      prototype.exec = function (sql) {
        if (this.name.endsWith('desk.sqlite')) seen.db = this;
        return exec.call(this, sql);
      };
      return seen;
    },
    join(root, 'package.json'),
  );
  await app.call('desk.setLanguage', { language: 'en' });
  return (isFull) =>
    database.evaluate(({ db }, most) => void db.exec(`VACUUM; PRAGMA max_page_count = ${most}`), isFull ? 1 : 1e6);
}

async function lockAndSignIn({ page, t }) {
  await page.keyboard.press('Control+L');
  await page.getByLabel(t('accounts:password'), { exact: true }).fill(PASSWORD);
  await page.keyboard.press('Enter');
}

test('typing that cannot be saved stays in its form, through other screens and the lock', async ({ launch }) => {
  const app = await launch({ desk: 'none' });
  await app.call('accounts.createDesk', { name: 'Kim', password: PASSWORD });
  const { id, field, stored } = await openNote(app);

  await test.step('a full disk is told as such, and the text is saved by itself once there is room', async () => {
    const long = '상담 내용 '.repeat(3000);
    const setFull = await diskOf(app);
    await setFull(true);
    await field.fill(long);
    await app.page.getByText(app.t('errors.diskFull')).first().waitFor();
    await expect(field).toHaveValue(long);
    await app.goTo('preferences');
    expect(await stored()).toBe('');
    await setFull(false);
    await expect.poll(stored).toBe(long);
  });

  await test.step('a note with a registration number waits to be corrected', async () => {
    await app.goTo('students', { id, tab: 'notes' });
    await field.fill('Wants a job in Busan. Card 030229-8123456');
    await lockAndSignIn(app);
    await expect(field).toHaveValue('Wants a job in Busan. Card 030229-8123456');
    await field.fill('Wants a job in Busan.');
  });

  await test.step('closing the window saves the last keystrokes', async () => {
    await Promise.all([
      app.electron.waitForEvent('close'),
      app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close()),
    ]);
    const again = await launch({ folder: app.folder });
    await again.call('accounts.signIn', { password: PASSWORD });
    expect(await again.call('students.notes', { id })).toMatchObject([{ text: 'Wants a job in Busan.' }]);
    await again.close();
  });

  for (const text of ['Sita Rai', 'job in Busan', '8123456']) expect(filesHolding(app.folder, text)).toEqual([]);
  expect(statSync(app.folder).mode & 0o777).toBe(0o700);
});

test('a worker that crashes costs one message: the draft is intact, and the next try works', async ({ launch }) => {
  const app = await launch({ desk: 'empty' });
  const { field, stored } = await openNote(app);
  await field.fill('half a thought');

  await app.electron.evaluate(() => {
    const { prototype } = process.getBuiltinModule('worker_threads').MessagePort;
    const { postMessage } = prototype;
    prototype.postMessage = function (message, transfers) {
      if (message?.task?.name !== 'desk.doctor') return postMessage.call(this, message, transfers);
      prototype.postMessage = postMessage;
      // The thread cannot read this, and dies of an uncaught error.
      postMessage.call(this, null);
    };
  });
  await expect(app.call('desk.doctor')).rejects.toThrow('common.fault');
  await expect.poll(() => app.faults.splice(0).join()).toContain('TypeError');

  await expect(field).toHaveValue('half a thought');
  await expect.poll(stored).toBe('half a thought');
  expect((await app.call('desk.doctor')).findings).toContainEqual({ check: 'database', state: 'ok' });
});

test('someone who never pauses has their typing saved all the same', async ({ launch }) => {
  const app = await launch({ desk: 'empty' });
  const { field, stored } = await openNote(app);
  await field.focus();
  await app.page.evaluate(() => setInterval(() => document.execCommand('insertText', false, 'a'), 20));
  await expect.poll(stored).toMatch(/^a+$/);
});
