import { readFileSync } from 'node:fs';
import { expect, expectAccessible, expectNothingClipped, test } from '#test/support/app.ts';

const fixture = (name) => `test/support/fixtures/price-sheets/${name}`;
const offers = JSON.parse(readFileSync(fixture('offers.json'), 'utf8'));

const paste = (target, text) =>
  target.evaluate((element, cells) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', cells);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);

test('a manager pastes a sheet from Excel, edits it from the keyboard and undoes both', async ({ launch }) => {
  const { page, t, call, goTo } = await launch({ desk: 'empty', language: 'ko' });
  const dialog = page.getByRole('dialog');
  const apply = dialog.getByRole('button', { name: t('sheets:apply'), exact: true });
  const subsidies = async () => (await call('catalog.list')).map(({ shopSubsidy }) => shopSubsidy);
  const cells = readFileSync(fixture('clean.csv'), 'utf8').replaceAll(',', '\t');
  await goTo('catalog');

  await paste(page.locator('main'), cells.replace('49000', '문의'));
  await expect(dialog.getByRole('alert')).toContainText('4행 E열(월정액)');
  await expect(apply).toBeDisabled();
  await paste(dialog, cells);
  await expect(dialog.getByRole('row')).toHaveCount(5);
  await expectAccessible(page);
  await apply.click();
  await expect(dialog).toBeHidden();
  expect(await call('catalog.list')).toMatchObject(offers);

  const grid = page.getByRole('grid');
  await grid.getByRole('gridcell', { name: '100,000' }).click();
  await page.keyboard.type('12.5');
  // Enter that only ends the composition of 만 saves nothing.
  const input = await page.context().newCDPSession(page);
  await input.send('Input.imeSetComposition', { text: '만', selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.press('Enter');
  await input.send('Input.insertText', { text: '만' });
  await expect(grid.getByRole('textbox')).toHaveValue('12.5만');
  await page.keyboard.press('Enter');
  await expect(grid.getByRole('gridcell', { name: '125,000' })).toBeVisible();

  await page.keyboard.type('7');
  await page.keyboard.press('Escape');
  await paste(grid, '60,000\n70,000\n');
  await expect.poll(subsidies).toEqual([125_000, 60_000, 70_000, 0]);
  await page.keyboard.press('Control+z');
  await expect.poll(subsidies).toEqual([125_000, 50_000, null, 0]);
  await expectAccessible(page);

  await goTo('catalog', { tab: 'sheets' });
  await page.getByRole('button', { name: t('catalog:undoImport') }).click();
  await expect.poll(subsidies).toEqual([]);
});

test('a dealer’s matrix is mapped once, and the next day’s needs only the dealer’s name', async ({ launch }) => {
  const { page, t, call, goTo } = await launch({ desk: 'empty', language: 'ru' });
  const dialog = page.getByRole('dialog');
  const apply = dialog.getByRole('button', { name: t('sheets:apply'), exact: true });
  const monday = readFileSync(fixture('dealer-matrix.csv'), 'utf8');
  async function bring(content) {
    await goTo('catalog', { import: '' });
    await dialog
      .locator('input[type=file]')
      .setInputFiles({ name: 'matrix.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });
    await expect(dialog).toContainText(t('catalog:layout.nameTheDealer'));
    await expect(apply).toBeDisabled();
    await dialog.getByRole('combobox', { name: t('catalog:import.dealer') }).fill('서울텔레콤');
    await page.keyboard.press('Tab');
  }

  await bring(monday);
  await dialog.getByLabel(t('catalog:layout.margin')).fill('100000');
  await dialog.getByLabel(/5G 초이스/).fill('90000');
  await expect(dialog).toContainText(/90\s000/);
  await expectAccessible(page);
  await expectNothingClipped(page);
  await apply.click();
  await expect(dialog).toBeHidden();

  await bring(monday.replace('20,35', '23,35'));
  await expect(apply).toBeEnabled();
  await apply.press('Enter');
  await expect(dialog).toBeHidden();
  expect((await call('catalog.list'))[0]).toMatchObject({ source: '서울텔레콤', shopSubsidy: 130_000 });
});
