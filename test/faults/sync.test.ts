import { cpSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { DAY, HOUR } from '#core/calendar.ts';
import { setUpServer } from '#core/server/administration.ts';
import { joinFileOf } from '#core/server/join-file.ts';
import { heardAt } from '#core/sync/measures.ts';
import { inTurn, twoDesks } from '#test/core/sync/desks.ts';
import { acting, page, pupil, SETTLED, SHOP } from '#test/core/sync/shop.ts';
import { testDesk, testFolder } from '#test/support/core.ts';
import { dumpOf, emptyDatabase, restore } from '#test/support/dump.ts';
import { runSql, startPostgres } from '#test/support/local-servers.ts';

const lossOf = async (desk) => (await desk.call('sync.status')).serverLoss?.records;

describe('a server that has lost data: nothing on the desk is erased, and the desk says what happened', () => {
  test.for([
    ['truncated', (server) => server.sql('TRUNCATE page, pupil')],
    [
      'cleared by hand, change log and all',
      (server) => server.sql('DELETE FROM page; DELETE FROM pupil; DELETE FROM changgu.change'),
    ],
    ['dropped and set up again', (server) => emptyDatabase(server).then(() => setUpServer(server, SHOP))],
  ])('%s', async ([, empty]) => {
    const { server, a, b, titles } = await twoDesks({ pages: ['visa', 'deleted'] });
    await a.retitle('visa', { en: 'Second' });
    await a.remove(page, 'deleted');
    await a.put(pupil, { name: 'Lan' });
    await a.sync();
    await empty(server);
    // The desk that knows less comes first, and must not have the last word.
    await inTurn(b, a, b);
    expect(await titles()).toEqual({ visa: { ko: '처음', en: 'Second' } });
    expect([b.ids(page), b.ids(pupil).length, await b.counts()]).toEqual([['visa'], 1, SETTLED]);
    expect(await lossOf(a)).toBeGreaterThanOrEqual(2);
  });

  test('emptied, and its desks added again', async () => {
    const { server, a } = await twoDesks({ pages: ['visa'] });
    await emptyDatabase(server);
    await expect(a.sync()).rejects.toThrow('sync.notSetUp');
    expect(a.ids(page)).toEqual(['visa']);

    await setUpServer(server, SHOP);
    await a.call('sync.join', { invitation: joinFileOf(await server.addDesk(undefined, a.name)) });
    expect(await server.sql('SELECT slug FROM page')).toEqual([{ slug: 'visa' }]);
    await expect(server.addDesk(undefined, a.name)).rejects.toThrow('sync.nameInUse');
  });

  test('restored from last week', async () => {
    const { server, a, b, titles } = await twoDesks({ pages: ['edited', 'deleted', 'rewritten', 'pending'] });
    const dump = dumpOf(server);
    for (const slug of ['edited', 'rewritten', 'pending', 'new']) await a.retitle(slug, { en: 'This week' });
    await a.remove(page, 'deleted');
    await a.sync();
    await a.retitle('pending', { ko: '오늘' });
    await restore(server, dump);
    await b.retitle('rewritten', { en: 'After the restore' });
    await inTurn(b, a, b);

    expect(await titles()).toEqual({
      edited: { ko: '처음', en: 'This week' },
      pending: { ko: '오늘', en: 'This week' },
      rewritten: { ko: '처음', en: 'After the restore' },
      new: { en: 'This week' },
    });
    expect([await a.entries('conflict'), a.title('rewritten').en]).toMatchObject([
      [{ record: 'rewritten' }],
      'This week',
    ]);
    expect([await lossOf(a), await lossOf(b)]).toEqual([5, undefined]);
  });

  test('replaced by a new cluster, where transaction ids start again and the roles are gone', async () => {
    const { server, a } = await twoDesks({ pages: ['visa'] });
    const dump = dumpOf(server);
    await a.retitle('later', { en: 'Later' });
    await a.sync();
    const cluster = await startPostgres();
    onTestFinished(() => cluster.stop());
    await runSql(cluster.urlOf(), `CREATE ROLE ${server.database} LOGIN CREATEROLE PASSWORD 'owner'`);
    await restore({ ...server, cluster }, dump);
    a.proxy.target = cluster.port;
    await expect(a.sync()).rejects.toThrow('sync.revoked');

    const postgres = a.proxy.reroute(server.postgres);
    await a.call('sync.setUpServer', { postgres });
    await a.call('sync.join', {
      invitation: (await a.call('sync.addDesk', { postgres, name: a.name, areas: ['guides'] })).file,
    });
    await runSql(postgres, `UPDATE page SET title = '{"en": "By hand"}' WHERE slug = 'visa'`);
    await a.sync();
    expect([a.title('visa'), await lossOf(a)]).toEqual([{ en: 'By hand' }, 1]);
    expect(await runSql(postgres, 'SELECT slug FROM page ORDER BY 1')).toEqual([{ slug: 'later' }, { slug: 'visa' }]);
  });

  test('what was removed after a restore is not put back without a person', async () => {
    const { server, a, titles } = await twoDesks({ pages: ['visa'] });
    const dump = dumpOf(server);
    await a.retitle('visa', { vi: 'Lost' });
    await a.sync();
    await restore(server, dump);
    await server.sql(`UPDATE page SET title = title - 'en'`);
    await a.sync();
    expect((await titles()).visa).toEqual({ ko: '처음' });
    const { clashes } = await a.call('sync.entry', (await a.entries('conflict'))[0]);
    await a.resolve(...clashes.map(({ path }) => (path[1] === 'vi' ? 'mine' : 'theirs')));
    await a.sync();
    expect((await titles()).visa).toEqual({ ko: '처음', vi: 'Lost' });
  });

  test('a record that the server will not take back stays on the desk, refused', async () => {
    const { server, a } = await twoDesks({ pages: ['visa', 'bank'] });
    await server.sql(`TRUNCATE page; ALTER TABLE page ADD CONSTRAINT picky CHECK (slug <> 'visa')`);
    await inTurn(a, a);
    expect([a.ids(page), await a.counts()]).toEqual([['bank', 'visa'], { ...SETTLED, refused: 1 }]);
  });

  test('a desk that only reads keeps what was lost in sight, until the desk that writes it gives it back', async () => {
    const { server, a, join } = await twoDesks({ pages: ['visa'] });
    const reader = await join(['counter']);
    await server.sql('TRUNCATE page');
    await reader.sync();
    expect([reader.ids(page), await reader.entries('refused')]).toMatchObject([
      ['visa'],
      [{ reason: { code: 'sync.lostByServer' } }],
    ]);
    await inTurn(a, reader);
    expect([reader.ids(page), await reader.counts()]).toEqual([['visa'], SETTLED]);
  });
});

test('a desk that comes back after months neither undoes newer work nor revives deleted records', async () => {
  const { server, a, b, titles } = await twoDesks({ pages: ['busy', 'deleted', 'deleted-and-edited'] });
  await b.retitle('busy', { ko: '옛날' });
  await b.retitle('deleted-and-edited', { ko: '옛날' });
  await server.sql(`DO $$ BEGIN FOR n IN 1..50 LOOP
    UPDATE page SET title = title || jsonb_build_object('en', n::text) WHERE slug = 'busy'; END LOOP; END $$`);
  for (const slug of ['deleted', 'deleted-and-edited']) await a.remove(page, slug);
  await a.sync();
  await server.sql(`UPDATE changgu.outcome SET at = at - interval '200 days'`);
  await a.call('sync.prune');
  expect(await server.sql('SELECT FROM changgu.outcome')).toEqual([]);

  b.clock.now = Date.now() + 200 * DAY;
  await b.sync();
  expect(await titles()).toEqual({ busy: { ko: '옛날', en: '50' } });
  expect([b.title('deleted'), await b.entries('conflict')]).toMatchObject([
    undefined,
    [{ record: 'deleted-and-edited' }],
  ]);
});

test.for([HOUR, -HOUR, 365 * DAY, -365 * DAY])(
  'a clock that is %i ms off, and is then corrected, makes no duplicates and does not stop sync',
  async (offset) => {
    const { server, a, b } = await twoDesks();
    a.clock.now = Date.now() + offset;
    const { id } = await a.put(pupil, { name: 'Lan' });
    await a.sync();
    await a.patch(pupil, id, { school: 'Wrong time' });
    a.clock.now = undefined;
    await inTurn(a, b);
    await b.patch(pupil, id, { school: 'Right time' });
    await inTurn(b, a);
    expect(await server.sql('SELECT school FROM pupil')).toEqual([{ school: 'Right time' }]);
    expect(a.store.find(pupil)).toMatchObject([{ school: 'Right time' }]);
    expect((await a.call('sync.status')).lag.worst).toBeLessThan(HOUR);
  },
);

test('a pull that arrives over a pending edit leaves both', async () => {
  const { a, b, titles } = await twoDesks({ pages: ['visa'] });
  await a.patch(page, 'visa', { body: { en: 'Pulled' } });
  await a.sync();
  b.proxy.at('changgu.records', () => b.retitle('visa', { en: 'Typed' }));
  await b.sync();
  expect(b.store.get(page, 'visa')).toMatchObject({ title: { en: 'Typed' }, body: { en: 'Pulled' } });
  expect((await titles()).visa.en).toBe('Typed');
});

test('one desk edits Korean and another English in the same guide: both survive, with no conflict', async () => {
  const { a, b } = await twoDesks({ pages: ['visa'] });
  await a.patch(page, 'visa', { title: { ko: '비자', en: 'First' }, editedAt: 2 });
  await b.patch(page, 'visa', { title: { ko: '처음', en: 'Visa' }, editedAt: 1 });
  await inTurn(a, b, a);
  for (const desk of [a, b]) {
    expect(desk.store.get(page, 'visa')).toMatchObject({ title: { ko: '비자', en: 'Visa' }, editedAt: 2 });
    expect(await desk.counts()).toEqual(SETTLED);
  }
});

describe('a desk restored from a backup', () => {
  /** The backup holds a pending edit, which was later sent, and then undone by another desk. */
  async function withBackup() {
    const desks = await twoDesks({ pages: ['visa'] });
    const { a, b } = desks;
    await a.retitle('visa', { en: 'Undone' });
    const folder = testFolder();
    cpSync(a.folder, folder, { recursive: true });
    await inTurn(a, b);
    await b.retitle('visa', { en: 'First' });
    await b.sync();
    return { ...desks, restored: acting(await testDesk({ folder, areas: SHOP })) };
  }

  test('does not replay what the server already has', async () => {
    const { restored, titles } = await withBackup();
    await restored.call('sync.now');
    expect([(await titles()).visa.en, restored.title('visa').en, await restored.counts()]).toEqual([
      'First',
      'First',
      SETTLED,
    ]);
  });

  test('hands entries that are older than the outcomes which the server keeps to a person', async () => {
    const { server, restored, titles } = await withBackup();
    await server.sql(`UPDATE changgu.outcome SET at = at - interval '200 days'`);
    await restored.store.write((tx) => tx.set(heardAt, Date.now() - 201 * DAY));
    await server.desks[1].call('sync.prune');
    await restored.call('sync.now');
    expect(await restored.entries('refused')).toMatchObject([{ reason: { code: 'sync.maybeApplied' } }]);
    expect((await titles()).visa.en).toBe('First');
  });
});

test('a desk that is too old for the server is told so and keeps its work; a newer one asks for a set-up', async () => {
  const { server, a, titles } = await twoDesks({ pages: ['visa'] });
  const grown = { ...page, schema: page.schema.extend({ tags: z.array(z.string()).default([]) }) };
  const newer = SHOP.map((area) => ({ ...area, kinds: area.kinds?.with(0, grown) }));
  const invitation = joinFileOf(await server.addDesk());
  await expect((await testDesk({ areas: newer })).call('sync.join', { invitation })).rejects.toThrow(
    'sync.serverTooOld',
  );

  for (const slug of ['visa', 'bank', 'tax']) await a.retitle(slug, { en: 'Kept' });
  await setUpServer(server, newer);
  await expect(a.sync()).rejects.toThrow('sync.deskTooOld');
  expect(await a.call('sync.status')).toMatchObject({ server: 'outdated', pending: 3 });
  await expect(setUpServer(server, SHOP)).rejects.toThrow('sync.deskTooOld');

  await (await testDesk({ folder: a.folder, areas: newer })).call('sync.now');
  expect(Object.values(await titles())).toMatchObject([{ en: 'Kept' }, { en: 'Kept' }, { en: 'Kept' }]);
});
