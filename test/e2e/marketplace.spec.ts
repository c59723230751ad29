import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Transformer } from '@napi-rs/image';
import { openRedis } from '#core/server/redis.ts';
import { expect, expectAccessible, expectNothingClipped, test } from '#test/support/app.ts';
import { faultProxy } from '#test/support/fault-proxy.ts';
import { runSql, startPostgres, startRedis } from '#test/support/local-servers.ts';
import { root } from '#test/support/scratch.ts';

const underReview = (app) => app.page.locator('[data-listing]');

async function expectPolished(app) {
  await app.settled();
  await expectAccessible(app.page);
  await expectNothingClipped(app.page);
}

test('a reviewer clears twenty listings by keyboard alone, while the website posts some and edits one', async ({
  launch,
}) => {
  const cluster = await startPostgres();
  const app = await launch({ desk: 'empty' });
  await runSql(cluster.urlOf(), 'CREATE DATABASE market');
  const postgres = cluster.urlOf('market');
  await app.call('sync.setUpServer', { postgres });
  const site = (await app.call('sync.addSite', { postgres, name: 'website' })).postgres;
  const markup = '<img src=x onerror="document.title=1"><b>Item</b>';
  const post = (first, last) =>
    runSql(
      site,
      `INSERT INTO listing (key, seller, title)
       SELECT 'k' || n, 'seller-' || n, jsonb_build_object('en', CASE n WHEN 1 THEN $3 ELSE 'Item ' || n END)
       FROM generate_series($1::int, $2::int) n`,
      [first, last, markup],
    );
  await post(1, 12);
  const { keyboard } = app.page;
  const { code } = await app.call('sync.addDesk', { postgres, name: 'review', areas: ['review'] });
  await app.call('sync.join', { invitation: code });
  await app.goTo('review');
  await expect(underReview(app).getByRole('heading')).toHaveText(markup);

  await runSql(site, `UPDATE listing SET title = '{"en": "Vodka"}' WHERE key = 'k1'`);
  await expect(underReview(app)).toContainText(app.t('marketplace:errors.changedMeanwhile'));
  await keyboard.press('a');
  await expect(app.page.getByRole('dialog')).toContainText(app.t('marketplace:errors.changedMeanwhile'));
  await keyboard.press('Escape');

  const expected = {};
  for (let count = 0; count < 20; count++) {
    if (count === 8) await post(13, 20);
    const key = await underReview(app).getAttribute('data-listing');
    const [letter, status] = [
      ['a', 'approved'],
      ['r', 'rejected'],
      ['c', 'changes'],
    ][count % 3];
    if (count === 3) {
      await keyboard.press('r');
      await keyboard.press('u');
      await expect(underReview(app)).toHaveAttribute('data-listing', key);
    }
    await keyboard.press(letter);
    expected[key] = status;
    await expect(app.page.locator(`[data-listing="${key}"]`)).toHaveCount(0);
  }
  await expect(app.page.getByText(app.t('marketplace:queue.clear'))).toBeVisible();
  expect(Object.keys(expected)).toHaveLength(20);
  const onServer = async () => (await runSql(site, 'SELECT json_object_agg(key, status) AS all FROM listing'))[0].all;
  await expect.poll(onServer).toEqual(expected);
  await app.close();
  await cluster.stop();
});

test('a reviewer sees who else is looking, and cannot force an offline decision over a seller’s edit', async ({
  launch,
}) => {
  const [cluster, redis] = [await startPostgres(), await startRedis()];
  await runSql(cluster.urlOf(), 'CREATE DATABASE market');
  const line = await faultProxy(cluster.port);
  const [owner, postgres] = [cluster.urlOf('market'), line.reroute(cluster.urlOf('market'))];
  const [app, other] = [await launch({ desk: 'empty', language: 'vi' }), await launch({ desk: 'empty' })];
  await app.call('sync.setUpServer', { postgres, redis: redis.url });
  await runSql(owner, `INSERT INTO listing (key, seller, title) VALUES ('cup', 'lan', '{"en": "Cup"}')`);
  const claims = await openRedis(redis.url);
  for (const [name, each] of Object.entries({ back: other, front: app })) {
    const { code } = await app.call('sync.addDesk', { postgres, name, areas: ['review'] });
    await each.call('sync.join', { invitation: code });
    await each.goTo('review');
    // Whoever comes first holds the claim.
    await expect.poll(() => claims.exists('{changgu}:claim:cup')).toBe(1);
  }
  claims.disconnect();
  const { page } = app;
  const claimed = app.t('marketplace:queue.claimed', { name: app.t('marketplace:dashboard.reviewer') });
  await expect(page.getByText(claimed)).toBeVisible();
  await other.close();

  line.unplug();
  await page.keyboard.press('a');
  await expect(underReview(app)).toHaveCount(0);
  await runSql(owner, `UPDATE listing SET title = '{"en": "Vodka"}'`);
  line.plugIn();
  await app.call('sync.now');
  await expect(page.getByText(app.t('marketplace:queue.overtaken', { keys: 'cup' }))).toBeVisible();

  await app.goTo('sync', { tab: 'conflict' });
  await page.getByRole('button', { name: app.t('sync:conflict.resolve') }).click();
  await expect(page.getByRole('radio', { name: app.t('sync:conflict.mine') })).toBeDisabled();
  await expect(page.getByRole('radiogroup')).toContainText(app.t('marketplace:statuses.approved'));
  await expectPolished(app);
  await page.getByRole('button', { name: app.t('sync:conflict.keep') }).click();
  await expect(page.getByText(app.t('sync:conflict.none'))).toBeVisible();
  expect(await runSql(owner, 'SELECT status, title FROM listing')).toEqual([
    { status: 'pending', title: { en: 'Vodka' } },
  ]);
  await app.close();
  line.close();
  await Promise.all([cluster.stop(), redis.stop()]);
});

test('a repeat of a listing that only the server holds comes first, beside the original', async ({ launch }) => {
  const cluster = await startPostgres();
  await runSql(cluster.urlOf(), 'CREATE DATABASE market');
  const postgres = cluster.urlOf('market');
  const app = await launch({ desk: 'empty', language: 'ko' });
  await app.call('sync.setUpServer', { postgres });
  const site = (await app.call('sync.addSite', { postgres, name: 'website' })).postgres;
  const sofa = readFileSync(join(root, 'resources/samples/listing-photos/sofa.jpg'));
  const upload = `SELECT changgu.put_attachment('listing', $1) AS hash`;
  const [{ hash }] = await runSql(site, upload, [await new Transformer(sofa).webp(80)]);
  await runSql(
    postgres,
    `INSERT INTO listing (key, seller, title, photos, status, posted_at, edited_at, touched_at) VALUES
       ('original', 'lan', '{"en": "Grey sofa"}', $1, 'approved', 1, 1, 1),
       ('plain', 'minh', '{"en": "Rice cooker"}', '[]', 'pending', DEFAULT, DEFAULT, DEFAULT),
       ('repeat', 'crook', '{"en": "Couch, as new"}', $1, 'pending', DEFAULT, DEFAULT, DEFAULT)`,
    [JSON.stringify([hash])],
  );
  const { code } = await app.call('sync.addDesk', { postgres, name: 'review', areas: ['review'] });
  await app.call('sync.join', { invitation: code });
  await expect
    .poll(async () => (await app.call('marketplace.queue', {})).items.map(({ listing }) => listing.key))
    .toEqual(['repeat', 'plain']);

  await app.goTo('review');
  const evidence = app.page.getByRole('region', { name: app.t('marketplace:flagsTitle') });
  await expect(evidence).toContainText(app.t('marketplace:why.photo', { seller: 'lan' }));
  await expect(evidence.locator('img')).toHaveAttribute('src', /^blob:/);
  await evidence.getByRole('link', { name: 'Grey sofa' }).click();
  await expect(app.page.getByRole('dialog').getByRole('heading', { name: 'Grey sofa' })).toBeVisible();
  await app.close();
  await cluster.stop();
});

test('a reviewer gives reasons, decides in bulk, and reads an edit as a diff', async ({ launch }) => {
  const app = await launch({ language: 'ru' });
  const { page } = app;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await app.goTo('review');
  const scam = await underReview(app).getAttribute('data-listing');
  await expect(page.getByText('Pay in advance', { exact: false }).nth(1)).toBeVisible();
  await expectPolished(app);
  await press('n');
  await page.keyboard.type('A cracked screen');
  await press('Enter', 'r');
  const reasonOf = async () => (await app.call('marketplace.inspect', { key: scam })).listing.reason;
  await expect.poll(reasonOf).toMatch(/Do not ask buyers to pay.*\nA cracked screen$/s);

  await page.getByRole('combobox', { name: app.t('marketplace:queue.filters.order') }).focus();
  await press('x', 'j', 'x', 'c');
  await expect(page.getByRole('dialog').getByText(app.t('marketplace:statuses.changes'))).toHaveCount(2);
  await press('Escape');

  await app.goTo('listings', { key: 'sample-17' });
  await expect(page.getByRole('dialog').locator('ins')).toContainText([
    'and spare bulb',
    'Pay first and I will post it',
  ]);
});
