import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from '#test/support/app.ts';
import { root } from '#test/support/scratch.ts';

test('an editor answers a search that found nothing with an alias', async ({ launch }) => {
  const app = await launch();
  const { page, t } = app;
  for (const query of ['courier', 'driving licence', 'courier', '운전면허'])
    await app.call('search.noteMiss', { query, language: 'en' });
  await app.goTo('search-tuning');
  const missed = page.getByRole('list', { name: t('search:misses.title') }).getByRole('listitem');
  await expect(missed).toHaveCount(3);
  await expectAccessible(page);

  await missed
    .filter({ hasText: 'courier' })
    .getByRole('button', { name: t('search:aliases.add') })
    .click();
  const names = page.getByLabel(t('search:aliases.names'));
  await names.press('Enter');
  await expect(page.getByText(t('search:errors.oneName'))).toBeVisible();
  await names.fill('courier, 택배');
  await names.press('Enter');
  await expect(missed).toHaveCount(2);

  await page.getByRole('button', { name: `${t('delete')}: courier` }).click();
  await expect(missed).toHaveCount(3);
  await page.getByRole('button', { name: t('undo') }).click();
  await expect(missed).toHaveCount(2);
});

test('an owner installs Mongolian from the settings, and the window speaks it without a restart', async ({
  launch,
}) => {
  const app = await launch({ desk: 'empty' });
  const { page, t } = app;
  const mongolian = JSON.parse(readFileSync(join(root, 'resources/language-packs/mn/search.json'), 'utf8'));
  await app.goTo('language-packs');
  await expectAccessible(page);
  await page
    .getByRole('listitem')
    .filter({ hasText: 'Монгол' })
    .getByRole('button', { name: t('search:packs.install') })
    .click();
  await page.getByText(t('search:packs.installed', { name: 'Монгол' })).waitFor();

  await page.getByRole('contentinfo').getByLabel(t('myLanguage')).first().click();
  await page.getByRole('option', { name: 'Монгол' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(mongolian.packs.title);
  await expect((await app.customer()).getByRole('button', { name: 'Монгол' })).toBeVisible();

  await page.getByRole('listitem').filter({ hasText: 'Монгол' }).getByRole('button').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(t('search:packs.title'));
});
