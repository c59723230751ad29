import { join } from 'node:path';
import { expect, expectAccessible, expectNothingClipped, test } from '#test/support/app.ts';
import { faultProxy } from '#test/support/fault-proxy.ts';
import { runSql, startPostgres } from '#test/support/local-servers.ts';

let cluster;
test.beforeAll(async () => (cluster = await startPostgres()));
test.afterAll(() => cluster.stop());

/** A new database, and the way to it through a proxy that the test can cut. */
async function database(name) {
  await runSql(cluster.urlOf(), `CREATE DATABASE ${name}`);
  const line = await faultProxy(cluster.port);
  return { line, postgres: line.reroute(cluster.urlOf(name)), sql: (text) => runSql(cluster.urlOf(name), text) };
}

const button = (app, key, within = app.page) => within.getByRole('button', { name: app.t(key), exact: true });
const statusOf = (app) => app.page.getByRole('contentinfo').getByTitle(app.t('sync:title'));

async function expectPolished(app) {
  await app.settled();
  await expectAccessible(app.page);
  await expectNothingClipped(app.page);
}

const writeGuide = (app, fields) =>
  app.page.evaluate(
    (line) =>
      window.changgu.call('guides.import', { file: { name: 'guide.jsonl', bytes: new TextEncoder().encode(line) } }),
    JSON.stringify({ slug: 'bank', authored: 'ko', ...fields }),
  );

test('two desks edit while cut off, reconnect, and a person resolves the one true conflict', async ({
  launch,
  scratch,
}) => {
  const { line, postgres, sql } = await database('two_desks');
  const [front, back] = [await launch({ desk: 'empty' }), await launch({ desk: 'empty', language: 'ko' })];
  await expect(statusOf(front)).toHaveText(front.t('sync:state.alone'));
  await writeGuide(front, {
    title: { ko: '은행 계좌', en: 'Opening a bank account', vi: 'Ngân hàng' },
    body: { ko: '여권', en: 'Bring your passport.', vi: 'Hộ chiếu' },
  });

  await test.step('the owner sets up the server and invites both desks', async () => {
    await front.goTo('server');
    await front.page.getByLabel(front.t('sync:server.postgres')).fill(postgres);
    await expectPolished(front);
    await button(front, 'sync:server.setUp').click();
    const dialog = front.page.getByRole('dialog');
    const invite = async (name) => {
      await button(front, 'sync:members.addDesk').click();
      await dialog.getByLabel(front.t('name')).fill(name);
      await dialog.getByLabel(front.t('sync:areas.guides')).check();
      await button(front, 'add', dialog).click();
      return dialog.getByLabel(front.t('sync:join.code')).inputValue();
    };
    const code = await invite('Front desk');
    await button(front, 'done').click();
    await invite('Back office');
    await front.answerDialogs(join(scratch, 'join.json'));
    await button(front, 'sync:members.saveFile').click();
    await front.page.getByText(front.t('savedAs', { name: 'join.json' })).waitFor();
    await expectPolished(front);
    await button(front, 'done').click();
    await expect(front.page.getByRole('main').getByText('Back office')).toBeVisible();
    await expectPolished(front);

    await front.goTo('join');
    await front.page.getByLabel(front.t('sync:join.code')).fill(code.slice(0, 40));
    await button(front, 'sync:join.join').click();
    await expect(front.page.getByText(front.t('sync:errors.badInvitation'))).toBeVisible();
    await expectPolished(front);
    await front.page.getByLabel(front.t('sync:join.code')).fill(code);
    await button(front, 'sync:join.join').click();
    await expect(statusOf(front)).toHaveText(front.t('sync:state.online'));
    await back.goTo('join');
    await back.page.locator('input[type=file]').setInputFiles(join(scratch, 'join.json'));
    await expect(back.page.getByRole('heading', { level: 1 })).toHaveText(back.t('sync:title'));
  });

  await test.step('cut off, each changes a language of its own, and both change the English title', async () => {
    line.unplug();
    await writeGuide(front, { title: { en: 'Opening your first bank account' }, body: { en: 'Bring your passport.' } });
    await writeGuide(front, { title: { vi: 'Mở tài khoản' }, body: { vi: 'Hộ chiếu' } });
    await writeGuide(back, { title: { en: 'Opening a bank account in Korea' }, body: { en: 'Bring your passport.' } });
    await writeGuide(back, { title: { ru: 'Счёт в банке' }, body: { ru: 'Паспорт' } });
    for (const app of [front, back]) await expect(statusOf(app)).toContainText(app.t('sync:state.offline'));
    await expect(front.page.getByRole('list', { name: front.t('sync:pending.title') })).toContainText('bank');
    await expectPolished(front);
  });

  line.plugIn();
  await Promise.all([front, back].map((app) => button(app, 'sync:syncNow').click()));
  // Whichever desk came second is the one that is asked.
  const conflicts = () => Promise.all([front, back].map(async (app) => (await app.call('sync.status')).conflicts));
  await expect.poll(async () => (await conflicts()).toSorted()).toEqual([0, 1]);
  const asked = (await conflicts())[0] === 1 ? front : back;

  await expect(statusOf(asked)).toContainText(asked.t('sync:toDecide', { n: 1 }));
  await statusOf(asked).click();
  await button(asked, 'sync:conflict.resolve').click();
  const clash = asked.page.getByRole('radiogroup');
  await expect(clash).toHaveCount(1);
  await expect(clash).toContainText('Opening your first bank account');
  await expect(clash).toContainText('Opening a bank account in Korea');
  await expect(button(asked, 'sync:conflict.keep')).toBeDisabled();
  await clash.getByRole('radio', { name: asked.t('sync:conflict.combine') }).check();
  await clash.getByRole('textbox').fill('Your first bank account in Korea');
  await expectPolished(asked);
  await button(asked, 'sync:conflict.keep').click();

  const title = { ko: '은행 계좌', en: 'Your first bank account in Korea', vi: 'Mở tài khoản', ru: 'Счёт в банке' };
  await expect.poll(() => sql('SELECT title FROM guide')).toEqual([{ title }]);
  for (const app of [front, back]) {
    for (const [language, text] of Object.entries(title))
      await expect.poll(() => app.call('guides.titles', { language })).toMatchObject([{ title: text }]);
    await expect(statusOf(app)).toHaveText(app.t('sync:state.online'));
  }
  line.close();
});

test('a desk tells refused, starting and revoked apart, and a person corrects or discards what was refused', async ({
  launch,
}) => {
  const { line, postgres, sql } = await database('one_desk');
  const app = await launch({ desk: 'empty', language: 'ru' });
  await app.call('sync.setUpServer', { postgres });
  await app.call('sync.join', {
    invitation: (await app.call('sync.addDesk', { postgres, name: 'Стойка', areas: ['guides'] })).code,
  });
  await sql(`ALTER TABLE guide ADD CONSTRAINT no_shouting CHECK (title::text NOT LIKE '%!%')`);
  for (const slug of ['bank', 'visa']) await writeGuide(app, { slug, title: { ko: '필독!' }, body: { ko: '본문' } });

  await expect(statusOf(app)).toContainText(app.t('sync:toDecide', { n: 2 }));
  await statusOf(app).click();
  const entry = (slug) => app.page.getByRole('listitem').filter({ hasText: slug });
  await expect(entry('bank')).toContainText('no_shouting');
  await expectPolished(app);
  await button(app, 'edit', entry('bank')).click();
  await app.page.getByLabel(`${app.t('sync:fields.title')} · 한국어`).fill('필독');
  await expectPolished(app);
  await button(app, 'sync:refused.sendAgain').click();
  await button(app, 'sync:refused.discard', entry('visa')).click();
  await button(app, 'sync:refused.discard', app.page.getByRole('dialog')).click();
  await expect.poll(() => sql('SELECT slug, title FROM guide')).toEqual([{ slug: 'bank', title: { ko: '필독' } }]);
  await expect(statusOf(app)).toHaveText(app.t('sync:state.online'));

  await app.page.getByRole('tab', { name: app.t('sync:checks.title') }).click();
  for (const mode of ['check', 'rebuild']) await button(app, `sync:checks.${mode}`).click();
  await expect(app.page.getByRole('img', { name: `${app.t('sync:checks.trend')}: 0, 0` })).toBeVisible();

  line.mode = 'starting';
  line.cutAll();
  await expect(statusOf(app)).toContainText(app.t('sync:state.starting', { elapsed: '' }));
  await expect(app.page.getByText(app.t('sync:advice.starting'))).toBeVisible();
  await expectPolished(app);
  line.plugIn();
  await expect(statusOf(app)).toHaveText(app.t('sync:state.online'));

  await app.call('sync.revoke', { postgres, name: 'Стойка' });
  await expect(statusOf(app)).toHaveText(app.t('sync:state.revoked'));
  line.close();
});
