import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, expectNothingClipped, test } from '#test/support/app.ts';
import { blankWords, inkOn, pdfPages, pdfText, pdfWords } from '#test/support/pdf.ts';

const csv = (...lines) => ({ name: 'class.csv', mimeType: 'text/csv', buffer: Buffer.from(lines.join('\r\n')) });
const button = (within, name) => within.getByRole('button', { name, exact: true });
const tab = (app, name) => app.page.getByRole('tab', { name: app.t(`students:tab.${name}`), exact: true }).click();
const previewed = (page) => page.locator('[role=img][aria-description]');

async function saved(app, path, press) {
  await app.answerDialogs(path);
  await press();
  await expect.poll(() => existsSync(path) && readFileSync(path).length).toBeGreaterThan(0);
  return readFileSync(path);
}

async function openSample(app, params = {}) {
  const [{ id }] = (await app.call('students.list', { query: 'nguyen' })).rows;
  await app.goTo('students', { id, ...params });
  await expect(previewed(app.page).first()).toBeVisible();
  return id;
}

test('an advisor goes from a class spreadsheet to a saved PDF', async ({ launch, scratch }) => {
  const app = await launch({ desk: 'empty', language: 'ko' });
  const { page, t } = app;
  const dialog = page.getByRole('dialog');
  await app.goTo('students');
  await button(page, t('import')).first().click();
  await dialog
    .locator('input[type=file]')
    .setInputFiles(
      csv(
        '2027학년도 졸업반',
        '성명,영문명,생년월일,국적,종류,학교,이메일,주소',
        '응우옌 티 마이,Nguyễn Thị Mai,03/04/2003,베트남,d2,예시대학교,mai@example.com,서울',
        '张伟,Zhang Wei,05/06/2001,중국,D-10,예시대학교,,',
      ),
    );

  await dialog.getByRole('combobox', { name: 'E · 종류' }).click();
  await page.getByRole('option', { name: t('students:field.visa'), exact: true }).click();
  await expect(button(dialog, t('sheets:apply'))).toBeDisabled();
  await dialog.getByRole('combobox', { name: t('sheets:dayOrder') }).click();
  await page.getByRole('option', { name: t('sheets:orders.dmy') }).click();
  await expect(dialog.getByText('2003-04-03 · 베트남 · D-2')).toBeVisible();
  await expectAccessible(page);
  await button(dialog, t('sheets:apply')).click();
  await page
    .getByRole('grid')
    .getByRole('row', { name: /응우옌/ })
    .click();

  await button(page, t('pdf:savePdf')).click();
  await button(dialog, t('students:field.phone')).click();
  await expect(page.getByLabel(t('students:field.phone'), { exact: true }).and(page.locator('input'))).toBeFocused();
  await page.keyboard.type('010-0000-0001');
  await expect(previewed(page).first()).toHaveAttribute('aria-description', /010-0000-0001/);

  await tab(app, 'essay');
  await button(page, t('students:application.start')).click();
  await button(page, t('students:question.add')).click();
  await page.getByLabel(t('students:question.answer')).fill('한국에서 일하고 싶습니다.');
  await expect(page.getByText(`${t('students:rule.withSpaces')} 14 / 700`)).toBeVisible();
  await tab(app, 'exports');
  await expect(previewed(page)).toHaveCount(2);

  const pdf = await saved(app, join(scratch, 'mai.pdf'), () => button(page, t('pdf:savePdf')).click());
  for (const text of [
    '응우옌 티 마이',
    'Nguyễn Thị Mai',
    '2003.04.03',
    'D-2',
    '예시대학교',
    '한국에서 일하고 싶습니다.',
  ])
    expect(pdfText(pdf)).toContain(text);
  expect(blankWords(pdf)).toEqual([]);

  await page.getByRole('button', { name: /이력서 자기소개서\.pdf/ }).click();
  expect(await saved(app, join(scratch, 'again.pdf'), () => button(dialog, t('pdf:savePdf')).click())).toEqual(pdf);
  await page.keyboard.press('Escape');

  await button(page, t('back')).click();
  await page.getByRole('button', { name: t('students:classExport.open', { n: 2 }) }).click();
  await app.answerDialogs(join(scratch, 'class'));
  await button(dialog, t('students:classExport.chooseFolder')).click();
  await expect(page.getByText(t('students:classExport.done', { n: 2 }))).toBeVisible();
  expect(readdirSync(join(scratch, 'class')).sort()).toEqual([
    'Zhang Wei 이력서.pdf',
    '응우옌 티 마이 이력서 자기소개서.pdf',
  ]);
});

test('an import can be undone after looking at a student', async ({ launch }) => {
  const app = await launch({ desk: 'empty' });
  const { page, t } = app;
  await app.goTo('students', { dialog: 'import' });
  await page.locator('input[type=file]').setInputFiles(csv('Name', 'Sita Rai'));
  await button(page.getByRole('dialog'), t('sheets:apply')).click();
  await page.getByRole('grid').getByRole('row', { name: /Sita/ }).click();
  await button(page, t('back')).click();
  await button(page, t('undo')).click();
  await expect(page.getByText(t('students:list.empty'))).toBeVisible();
});

test('the preview keeps its place as one types, and a syllable being composed outlasts a change from elsewhere', async ({
  launch,
}) => {
  const app = await launch();
  const { page, t } = app;
  const id = await openSample(app);
  const pane = page.getByRole('group', { name: t('preview') });
  await pane.evaluate((element) => (element.scrollTop = 300));

  const headline = page.getByLabel(t('students:field.headline'));
  await headline.fill('');
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send('Input.imeSetComposition', { text: '똠', selectionStart: 1, selectionEnd: 1 });
  await app.call('students.update', { id, changes: { phone: '010-0000-7777' } });
  await keyboard.send('Input.insertText', { text: '똠' });
  await expect(previewed(page).first()).toHaveAttribute('aria-description', /010-0000-7777.*똠/);
  await expect(headline).toHaveValue('똠');
  expect(await pane.evaluate((element) => element.scrollTop)).toBe(300);
});

test('a photo taken sideways is stored upright, 3×4 and without its metadata', async ({ launch }) => {
  const app = await launch();
  const { page, t } = app;
  const id = await openSample(app);
  // Dark on the left as stored, which the camera's note says is the top.
  const pixels = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 800, height: 500 });
    const pen = canvas.getContext('2d');
    pen.fillRect(0, 0, 800, 500);
    pen.fillStyle = '#fff';
    pen.fillRect(400, 0, 400, 500);
    return canvas.toDataURL('image/jpeg').split(',')[1];
  });
  const turned = Buffer.from(
    'ffd8ffe10022457869660000' + '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000',
    'hex',
  );
  const buffer = Buffer.concat([turned, Buffer.from(pixels, 'base64').subarray(2)]);
  await page.locator('input[type=file]').setInputFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer });
  await button(page.getByRole('dialog'), t('done')).click();
  await expect(page.getByRole('img', { name: t('students:photo.title'), exact: true })).toBeVisible();

  const pdf = Buffer.from((await app.call('students.export', { student: id })).bytes);
  expect(execFileSync('pdfimages', ['-list', '-'], { input: pdf }).toString()).toMatch(/image +450 +600 /);
  expect(pdf.includes('Exif')).toBe(false);
  const { top } = pdfWords(pdf).find(({ text }) => text === '성명');
  const band = (from) => inkOn(pdf)({ left: 55, right: 130, top: top + from, bottom: top + from + 20 });
  expect([band(5), band(70)].map(Math.round)).toEqual([1, 0]);
});

test('printing with and without the dialog gives the same A4 pages as the PDF', async ({ launch, scratch }) => {
  const app = await launch();
  const { page, t, electron } = app;
  await openSample(app);
  // There is no printer here, so Chromium lays out the same job as a PDF.
  await electron.evaluate(({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    globalThis.jobs = [];
    webContents.getPrintersAsync = async () => [{ name: 'Office' }];
    webContents.print = async (settings, done) => {
      const paper = await webContents.printToPDF({ pageSize: settings.pageSize });
      globalThis.jobs.push({ settings, paper: paper.toString('base64') });
      done(true, '');
    };
  });
  const jobs = () => electron.evaluate(() => globalThis.jobs);
  const pdf = await saved(app, join(scratch, 'a.pdf'), () => button(page, t('pdf:savePdf')).click());
  await button(page, t('print')).click();
  await expect.poll(async () => (await jobs()).length).toBe(1);
  await button(page, t('pdf:otherWays')).click();
  await page.getByRole('menuitem', { name: t('pdf:printNow') }).click();
  await expect.poll(async () => (await jobs()).length).toBe(2);

  const [asked, direct] = await jobs();
  expect([asked.settings.silent, { ...asked.settings, silent: true }]).toEqual([false, direct.settings]);
  const lastPage = pdfPages(pdf).length;
  const title = pdfWords(pdf).find((word) => word.page === lastPage);
  for (const { paper } of [asked, direct]) {
    const printed = Buffer.from(paper, 'base64');
    expect(pdfPages(printed)).toEqual(Array(lastPage).fill(''));
    expect(inkOn(printed, lastPage)(title)).toBeCloseTo(inkOn(pdf, lastPage)(title), 1);
  }

  await button(page, t('pdf:otherWays')).click();
  const picture = await saved(app, join(scratch, 'a.png'), () =>
    page.getByRole('menuitem', { name: t('pdf:saveImage') }).click(),
  );
  expect(picture.readUInt32BE(20) / picture.readUInt32BE(16)).toBeCloseTo(lastPage * Math.SQRT2, 1);
});

test("a field drawn on an office's form is filled, and the registration number is not kept", async ({
  launch,
  scratch,
}) => {
  const app = await launch();
  const { page, t } = app;
  const dialog = page.getByRole('dialog');
  await app.goTo('forms');
  const { x, y, width } = await page
    .getByRole('img', { name: t('pdf:page', { page: 1, pages: 1 }) })
    .locator('canvas')
    .boundingBox();
  const scale = width / 595.28;
  await page.mouse.move(x + 100 * scale, y + 350 * scale);
  await page.mouse.down();
  await page.mouse.move(x + 300 * scale, y + 370 * scale);
  await page.mouse.up();
  await page.getByRole('combobox', { name: t('students:forms.holds') }).click();
  await page.getByRole('option', { name: t('students:field.email') }).click();
  await expectAccessible(page);

  const id = await openSample(app);
  await button(page, t('students:forms.fill')).click();
  await dialog.getByLabel(t('students:source.registrationNumber')).fill('0305148123456');
  const pdf = await saved(app, join(scratch, 'form.pdf'), () => button(dialog, t('pdf:savePdf')).click());
  expect(pdfText(pdf)).toContain('030514-8123456');
  expect(pdfWords(pdf).find(({ text }) => text === 'sample1@example.com')).toMatchObject({
    left: expect.closeTo(100, -0.5),
    top: expect.closeTo(354, -0.7),
  });
  const [kept] = await app.call('students.history', { id });
  expect(pdfText((await app.call('students.reopen', { id: kept.id })).bytes)).not.toContain('8123456');
});

test('a class export goes on after the app is killed', async ({ launch, scratch }) => {
  const app = await launch({ desk: 'empty' });
  const out = join(scratch, 'class');
  const names = Array.from({ length: 300 }, (_, number) => `Student${number}`);
  await app.call('students.import', { content: ['Name', ...names].join('\n') });
  await app.answerDialogs(out);
  const job = {
    students: await app.call('students.ids', {}),
    folder: await app.call('window.choosePath', { to: 'folder' }),
  };
  const first = app.call('students.exportClass', job).catch(() => 'killed');
  await expect.poll(() => existsSync(out), { intervals: [10] }).toBe(true);
  app.electron.process().kill('SIGKILL');
  expect(await first).toBe('killed');

  await launch({ folder: app.folder });
  await expect
    .poll(() => readdirSync(out).sort(), { timeout: 30_000 })
    .toEqual(names.map((name) => `${name} 이력서.pdf`).sort());
});

test("every tab of a student's page is accessible, and nothing clips in Russian", async ({ launch }) => {
  const app = await launch({ language: 'ru' });
  await openSample(app);
  for (const name of ['details', 'history', 'application', 'essay', 'notes', 'exports']) {
    await tab(app, name);
    await app.settled();
    await expectAccessible(app.page);
    await expectNothingClipped(app.page);
  }
});
