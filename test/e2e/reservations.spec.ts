import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, expectNothingClipped, test } from '#test/support/app.ts';
import { pdfText } from '#test/support/pdf.ts';
import { IMEI, inDays } from '#test/support/reservations.ts';

test('the last phone is held with a deposit, refused to the next customer, handed over and counted in the day', async ({
  launch,
  scratch,
}) => {
  const app = await launch({ desk: 'empty', language: 'ko' });
  const { page, t } = app;
  const dialog = page.getByRole('dialog').last();
  const press = (name, within = dialog) => within.getByRole('button', { name: t(name), exact: true }).click();

  await app.goTo('reservations', { tab: 'stock' });
  await press('add', page);
  await dialog.getByRole('combobox', { name: t('catalog:fields.model') }).fill('갤럭시 S25');
  await press('save');
  await expect(page.getByRole('row', { name: /갤럭시 S25/ })).toBeVisible();

  await press('reservations:new', page);
  await dialog.getByRole('combobox', { name: t('customerLanguage') }).click();
  await page.getByRole('option', { name: 'Tiếng Việt' }).click();
  await dialog.getByLabel(t('reservations:paidNow')).fill('50000');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: t('reservations:reserve') }).dblclick();
  await expect
    .poll(() => app.call('reservations.list'))
    .toMatchObject([{ status: 'confirmed', account: { paid: 50_000 } }]);
  const [{ id, code }] = await app.call('reservations.list');

  await app.goTo('reservations', { new: 'stock' });
  await expect(dialog.getByRole('alert')).toContainText('갤럭시 S25');
  await press('reservations:reserve');
  await expect(dialog).toContainText(t('reservations:notices.refused'));

  await app.goTo('reservations', { id });
  await press('reservations:printReceipt');
  const saved = join(scratch, 'receipt.pdf');
  await app.answerDialogs(saved);
  await press('pdf:savePdf');
  await expect(async () =>
    expect(pdfText(readFileSync(saved))).toMatch(new RegExp(`Phiếu đặt chỗ.*${code}.*50\\.000`, 's')),
  ).toPass();
  await press('close');

  await press('reservations:steps.handOver');
  await page.keyboard.type(IMEI);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText(t('reservations:standings.fulfilled'));

  await app.goTo('closing');
  await expect(page.getByRole('row', { name: new RegExp(code) })).toContainText('50,000');
  await press('reservations:closing.close', page);
  await expect(page.getByRole('button', { name: t('reservations:closing.again') })).toBeVisible();
});

test('a rental is booked from the calendar at the day’s price, and its form outlasts a reload', async ({ launch }) => {
  const app = await launch({ language: 'ru' });
  const { page, t } = app;
  const dialog = page.getByRole('dialog');
  await app.goTo('reservations', { tab: 'calendar' });
  const wifi = page.getByRole('row').filter({ has: page.getByRole('rowheader', { name: '포켓 Wi-Fi' }) });
  await expect(wifi.getByRole('button')).toHaveCount(7);
  await expectAccessible(page);
  await expectNothingClipped(page);

  await wifi.getByRole('button').nth(2).click();
  await dialog.getByRole('textbox', { name: t('reservations:quantity') }).fill('2');
  await expect(dialog.getByRole('status')).toContainText(/109\s680/);
  await expect
    .poll(() => app.call('desk.draft', { name: `reservation:rental,${inDays(2)},sample-wifi` }))
    .toContain('"quantity":2');
  await page.reload();
  await dialog.getByRole('button', { name: t('reservations:reserve') }).click();
  await expect(dialog).toContainText(t('reservations:standings.awaiting'));
  await page.keyboard.press('Escape');
  await expect(wifi.getByRole('button').nth(2)).toContainText('Свободно 0');
});
