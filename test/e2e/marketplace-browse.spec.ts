import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, expectNothingClipped, test } from '#test/support/app.ts';
import { root } from '#test/support/scratch.ts';

const MARKUP = '<b>Mug</b> <img src=x onerror="document.title=1">';

const photo = (name) => readFileSync(join(root, `resources/samples/listing-photos/${name}.jpg`));

test('staff post for a seller once, edit beside another, try a rule and read the figures', async ({
  launch,
  scratch,
}) => {
  const app = await launch({ language: 'ru' });
  const { page } = app;
  const t = (key, values?) => app.t(`marketplace:${key}`, values);
  const dialog = page.getByRole('dialog');
  const button = (name) => page.getByRole('button', { name, exact: true });
  const field = (key) => page.getByRole('textbox', { name: t(key) });
  const card = page.getByRole('link', { name: MARKUP, includeHidden: true });
  async function expectPolished() {
    await app.settled();
    await expectAccessible(page);
    await expectNothingClipped(page);
  }
  async function begin(title) {
    await button(t('form.new')).click();
    await field('form.seller').fill('walk-in');
    await field('form.title').fill(title);
    await field('form.price').fill('3000');
  }

  await test.step('a file that is no photo is named, and the picked and dropped ones are kept', async () => {
    await app.goTo('listings');
    await page.getByRole('searchbox').fill('lamp');
    await begin(MARKUP);
    await dialog.locator('input[type=file]').setInputFiles([
      { name: 'notes.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('not a picture') },
      { name: 'wine.jpg', mimeType: 'image/jpeg', buffer: photo('wine') },
    ]);
    await expect(dialog.getByRole('alert')).toContainText('notes.jpg');
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([new Uint8Array(bytes)], 'fan.jpg'));
        return dragged;
      },
      [...photo('fan')],
    );
    await dialog.dispatchEvent('drop', { dataTransfer });
    await expect(dialog.locator('img')).toHaveCount(2);
  });

  await test.step('the draft outlasts closing, and the post shows at once, as text', async () => {
    await page.keyboard.press('Escape');
    await button(t('form.new')).click();
    await expect(field('form.title')).toHaveValue(MARKUP);
    await button(t('form.send')).click();
    await expect(card.locator('img')).toHaveAttribute('src', /^blob:/);
    await expect(card.locator('b')).toHaveCount(0);
    await expectPolished();
  });

  await test.step('a double post is stopped, and leads to the first', async () => {
    await begin(MARKUP.toUpperCase());
    await button(t('form.send')).click();
    await expect(dialog.getByRole('alert')).toContainText(MARKUP);
    await expectPolished();
    await dialog.getByRole('link', { name: t('form.openFirst') }).click();
    await expect(dialog.getByRole('heading', { name: MARKUP })).toBeVisible();
    await expect(card).toHaveCount(1);
  });

  await test.step('an edit that was overtaken says so, and keeps both changes', async () => {
    const key = new URLSearchParams(page.url().split('?')[1]).get('key');
    const stored = async () => (await app.call('marketplace.inspect', { key })).listing;
    await button(app.t('edit')).click();
    await field('form.price').fill('2500');
    const listing = await stored();
    await app.call('marketplace.edit', { key, edition: listing.edition, content: { ...listing, place: 'Ansan' } });
    await expect(button(app.t('save'))).toBeDisabled();
    await button(t('form.keepMine')).click();
    await button(app.t('save')).click();
    await expect.poll(stored).toMatchObject({ price: 2500, place: 'Ansan', photos: listing.photos });
  });

  await test.step('a misspelt search finds a similar listing, which is then marked as sold', async () => {
    await app.goTo('listings');
    await page.getByRole('searchbox').fill('acuostic');
    await expect(page.getByRole('separator', { name: app.t('search:onlySimilar') })).toBeVisible();
    await page.getByRole('link', { name: /Acoustic guitar/ }).click();
    await button(t('markSold')).click();
    await expect(page.getByRole('menu')).toHaveCSS('opacity', '1');
    await expectPolished();
    await page.getByRole('menuitem').click();
    await expect(page.getByRole('link', { name: /Acoustic guitar/, includeHidden: true })).toHaveCount(0);
  });

  await test.step('a rule is tried before it is on, and its figures go when it changes', async () => {
    await app.goTo('listing-rules');
    await button(app.t('add')).click();
    await field('rules.words').fill('mug');
    // By keyboard, since the panel may still be unfolding under the pointer.
    await button(t('rules.try')).press('Enter');
    await expect(card).toBeVisible();
    await expectPolished();
    await field('rules.words').fill('cup');
    await expect(card).toHaveCount(0);
  });

  await test.step('the dashboard counts the queue, and is exported', async () => {
    const { queue } = await app.call('marketplace.dashboard', {});
    await app.goTo('review-figures');
    const waiting = page.getByRole('heading', { name: t('dashboard.waiting'), exact: true }).locator('+ p');
    await expect(waiting).toHaveText(String(queue.size));
    await expectPolished();
    const path = join(scratch, 'figures.xlsx');
    await app.answerDialogs(path);
    await button(app.t('export')).click();
    await expect.poll(() => existsSync(path)).toBe(true);
  });
});

test('a search shows a page of its matches, and more on request', async ({ launch }) => {
  const app = await launch({ desk: 'empty' });
  const rows = Array.from({ length: 30 }, (_, n) => `k${n},seller-${n},Lamp ${n},3000`);
  await app.call('marketplace.import', { source: { content: ['key,seller,title,price', ...rows].join('\n') } });
  await app.goTo('listings');
  await app.page.getByRole('searchbox').fill('lamp');
  const cards = app.page.getByRole('link', { name: /Lamp \d/ });
  const more = app.page.getByRole('button', { name: app.t('more'), exact: true });
  await expect(more).toBeVisible();
  await expect(cards).toHaveCount(24);
  await more.click();
  await expect(cards).toHaveCount(30);
  await expect(more).toHaveCount(0);
});
