import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, expectNothingClipped, test } from '../support/app.ts';

const PASSWORD = 'correct horse battery';

/** The things that a person does in these stories, by the words on the screen. */
function handsOn(app) {
  const { page } = app;
  const field = (key) => page.getByLabel(app.t(key), { exact: true });
  const press = (key, within = page) => within.getByRole('button', { name: app.t(key) }).click();
  const check = async (name) => {
    await app.settled();
    await expectAccessible(page);
    await expectNothingClipped(page);
    if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${name}.png`, animations: 'disabled' });
  };
  const setPassword = async (password) => {
    await field('accounts:newPassword').fill(password);
    await field('accounts:onceMore').fill(password);
    await page.keyboard.press('Enter');
  };
  const signIn = async (password) => {
    await field('accounts:password').fill(password);
    await page.keyboard.press('Enter');
  };
  async function putKeyAway() {
    await page.getByLabel(app.t('accounts:key.isSafe')).check();
    await press('done');
  }
  return { field, press, check, setPassword, signIn, putKeyAway, dialog: page.getByRole('dialog') };
}

test('an owner sets up a desk, shares it with a colleague, and gets back in after forgetting the password', async ({
  launch,
  scratch,
}) => {
  const app = await launch({ desk: 'none', language: 'ru' });
  const { page } = app;
  const { field, press, check, setPassword, signIn, putKeyAway, dialog } = handsOn(app);
  await page.getByRole('button', { name: app.t('accounts:welcome.empty') }).waitFor();
  await check('welcome');
  await press('accounts:welcome.empty');
  await field('name').fill('박사장');
  await setPassword('short');
  await expect(page.getByRole('alert')).toHaveText(app.t('accounts:errors.shortPassword', { least: 8 }));
  await check('owner');
  await setPassword(PASSWORD);

  const recoveryKey = await dialog.locator('output').innerText();
  await check('key');
  await app.answerDialogs(join(scratch, 'key.pdf'));
  await press('pdf:savePdf');
  await page.getByText(app.t('savedAs', { name: 'key.pdf' })).waitFor();
  expect(readFileSync(join(scratch, 'key.pdf'), 'latin1')).toMatch(/^%PDF-/);
  await putKeyAway();
  await app.setLanguage('ru');

  await app.goTo('people');
  await press('accounts:people.add');
  await field('name').fill('Lan');
  await dialog.getByLabel(app.t('accounts:roles.counter')).check();
  await check('person');
  await setPassword('lan has her own');
  await page.getByRole('cell', { name: 'Lan', exact: true }).waitFor();
  await check('people');

  await test.step('the colleague sees only her areas, in her own language', async () => {
    await page.keyboard.press('Control+L');
    await page.getByText('Lan', { exact: true }).click();
    await signIn('a guess');
    await expect(page.getByRole('alert')).toHaveText(app.t('accounts:errors.wrongPassword'));
    await check('lock');
    await signIn('lan has her own');
    await expect(page.getByRole('group', { name: app.t('sections.guides') })).toBeVisible();
    await expect(page.getByRole('group', { name: app.t('sections.advising') })).toBeHidden();
    await expect(app.call('students.list', {})).rejects.toThrow('common.notAllowed');
    await app.setLanguage('vi');
  });

  await app.goTo('counter');
  await page.keyboard.press('n');
  await page.locator('[aria-current=step]').waitFor();
  const customer = await app.customer();
  const chooseLanguage = customer.getByRole('button', { name: 'Tiếng Việt' });
  await chooseLanguage.click();
  await expect(chooseLanguage).toBeHidden();

  await test.step('left alone, the desk locks, and the recovery key lets the owner in', async () => {
    await page.clock.setSystemTime(Date.now() + 11 * 60_000);
    await page.mouse.move(300, 300);
    await expect(chooseLanguage).toBeVisible();
    await press('accounts:recover.link');
    await field('accounts:key.title').fill(recoveryKey.toLowerCase());
    await check('recover');
    await setPassword('a new password');
    await page.locator('html[lang=ru]').waitFor();
    app.language = 'ru';
    await app.goTo('audit');
    await expect(page.getByRole('row').filter({ hasText: app.t('accounts:actions.failedSignIn') })).toContainText(
      'Lan',
    );
    await check('audit');
  });
});

test('the sample desk becomes a real one, erases a student, and comes back from damage without her', async ({
  launch,
  scratch,
}) => {
  let app = await launch();
  let hands = handsOn(app);
  for (const name of ['Sita Rai', 'Lan Pham']) {
    await app.call('students.import', { name: 'r.json', content: JSON.stringify({ basics: { name } }) });
  }
  await hands.press('accounts:sample.badge');
  await hands.field('name').fill('Kim');
  await hands.check('claim');
  await hands.setPassword(PASSWORD);
  await hands.putKeyAway();

  await test.step('a registration number is caught in a note, and locking keeps the last keystroke', async () => {
    const { rows } = await app.call('students.list', { query: 'Lan' });
    await app.goTo('students', { id: rows[0].id, tab: 'notes' });
    await hands.press('students:notes.add');
    const note = hands.field('students:notes.text');
    await note.fill('Her card is 030229-8123456');
    await app.page.getByText(app.t('accounts:errors.registrationNumber', { start: '030229' })).waitFor();
    await expect(note).toHaveValue('Her card is 030229-8123456');
    await note.fill('Her card was checked');
    await app.page.keyboard.press('Control+L');
    await hands.signIn(PASSWORD);
    await expect(note).toHaveValue('Her card was checked');
  });

  await app.goTo('backup');
  await app.answerDialogs(scratch);
  await hands.press('accounts:backup.chooseFolder');
  await expect(app.page.getByText(app.t('accounts:backup.last', { madeAt: '' }))).toHaveCount(2);
  await hands.check('backup');

  await app.goTo('privacy');
  await app.page.getByRole('searchbox').fill('sita');
  await app.page.getByRole('button', { name: 'Sita Rai' }).click();
  await hands.check('privacy');
  await app.page.getByRole('menuitem', { name: app.t('accounts:privacy.erase') }).click();
  await hands.check('erase');
  await hands.press('accounts:privacy.erase', hands.dialog);
  await app.page.getByText(app.t('accounts:privacy.erased'), { exact: true }).waitFor();

  const restoreLatest = async () => {
    await hands.press('accounts:backup.daily');
    await hands.signIn(PASSWORD);
    await app.page.getByText(app.t('accounts:restore.done', { madeAt: '' }).slice(0, -1)).waitFor();
    expect((await app.call('students.list', {})).rows).toMatchObject([{ name: 'Lan Pham' }]);
  };
  await app.goTo('backup');
  await hands.press('accounts:restore.action');
  await restoreLatest();

  await app.close();
  writeFileSync(join(app.folder, 'desk.sqlite'), 'not a database any more'.repeat(100));
  app = await launch({ folder: app.folder });
  hands = handsOn(app);
  await app.page.getByRole('heading', { name: app.t('accounts:damaged.title') }).waitFor();
  await hands.check('damaged');
  await restoreLatest();
});
