// Large uploads and downloads: they go over two connections, and are indexed after they are stored.
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { area } from '#core/area.ts';
import { guide } from '#core/guides/kinds.ts';
import { Refusal } from '#core/refusal.ts';
import { setUpServer } from '#core/server/administration.ts';
import { hasBacklog } from '#core/store/backlog.ts';
import { kind } from '#core/store/kind.ts';
import { sync } from '#core/sync/area.ts';
import { openDesk } from '#test/support/desk.ts';
import { faultProxy } from '#test/support/fault-proxy.ts';
import { newFolder, removeFolder } from '#test/support/scratch.ts';
import { eventually, joinedDesk, runSql, testServer } from '#test/support/servers.ts';
import { acting, SETTLED } from './shop.ts';

const range = (count) => Array.from({ length: count }, (_, n) => n);

describe('an upload of several batches', () => {
  const COUNT = 3500;
  const ARRIVAL = `ALTER TABLE note ADD COLUMN IF NOT EXISTS arrival bigserial`;

  async function uploading(unordered) {
    const schema = z.object({ number: z.int() });
    const note = kind({ name: 'note', area: 'counter', schema, server: { unordered, sql: ARRIVAL } });
    const server = await testServer({ areas: [sync, area({ name: 'notes', kinds: [note], operations: {} })] });
    const proxy = await faultProxy(server.cluster.port);
    onTestFinished(() => proxy.close());
    const desk = acting(await joinedDesk(server, ['counter'], { through: proxy }));
    await desk.store.write((tx) => range(COUNT).map((number) => tx.put(note, { number })));
    proxy.connections = 0;
    const arrived = async () =>
      (await server.sql('SELECT number::int FROM note ORDER BY arrival')).map((row) => row.number);
    async function expectEachOnce() {
      expect((await arrived()).sort((one, other) => one - other)).toEqual(range(COUNT));
      expect(await desk.counts()).toEqual(SETTLED);
      expect(await desk.call('sync.reconcile', { mode: 'check' })).toMatchObject({ drift: 0 });
    }
    return { desk, proxy, arrived, expectEachOnce };
  }

  test('keeps the order of the log, over one connection, unless its kind says that order is nothing to it', async () => {
    const { desk, proxy, arrived } = await uploading(false);
    await desk.sync();
    expect([proxy.connections, await arrived()]).toEqual([1, range(COUNT)]);
  });

  test('else takes two connections', async () => {
    const { desk, proxy, expectEachOnce } = await uploading(true);
    expect(await desk.sync()).toEqual({ pushed: COUNT, pulled: 0 });
    expect(proxy.connections).toBe(2);
    await expectEachOnce();
  });

  test('makes do with one where the server has no other to spare', async () => {
    const { desk, proxy, expectEachOnce } = await uploading(true);
    proxy.at('changgu.greet', () => void (proxy.mode = 'refuse'));
    await desk.sync();
    proxy.plugIn();
    await expectEachOnce();
  });

  test.for(['cut', 'loseReply'].flatMap((fault) => range(3).map((batch) => ({ fault, batch }))))(
    'applies once though batch $batch meets $fault',
    async ({ fault, batch }) => {
      const { desk, proxy, expectEachOnce } = await uploading(true);
      proxy.at('changgu.push', fault, batch);
      await expect(desk.sync()).rejects.toThrow('sync.offline');
      await desk.sync();
      await expectEachOnce();
    },
  );
});

const GUIDES = 300;
const guideOf = (n, word = `topic${n}x`) => ({ slug: `g-${n}`, title: { en: `About ${word}` }, body: { en: 'Read.' } });

async function upload(server) {
  const desk = acting(await joinedDesk(server, ['guides']));
  await desk.store.write((tx) => range(GUIDES).map((n) => tx.put(guide, guideOf(n))));
  await desk.sync();
  return desk;
}

describe('the server’s indexes', () => {
  const waiting = async (server) => (await server.sql('SELECT FROM changgu.backlog')).length;
  const indexed = async (server) => (await server.sql('SELECT FROM changgu.guide_search')).length;
  const finder = async (server) => {
    const { postgres } = await server.addSite();
    return async (query) => {
      const rows = await runSql(postgres, `SELECT id FROM changgu.search_guide($1) WHERE tier = 'match'`, [query]);
      return rows.map(({ id }) => id);
    };
  };

  /** A transaction of the owner's that stays open until the function that it gives is called. */
  async function holding(server, sql) {
    const client = new pg.Client(server.postgres);
    await client.connect();
    await client.query(`BEGIN; ${sql}`);
    return () => client.query('COMMIT').finally(() => client.end());
  }
  const keepBacklog = (server) => holding(server, `SELECT pg_advisory_xact_lock(hashtext('changgu.backlog'), 0)`);

  test('take a large upload once its desk has hung up, and a website’s own rows at once', async () => {
    const server = await testServer();
    const find = await finder(server);
    await (await upload(server)).close();
    await eventually(async () => (await waiting(server)) === 0);
    expect([await indexed(server), await find('topic299x')]).toEqual([GUIDES, ['g-299']]);

    await runSql(
      (await server.addSite()).postgres,
      `INSERT INTO guide (slug, title) SELECT 'web-' || n, jsonb_build_object('en', 'Web' || n || 'x') FROM generate_series(1, 200) n`,
    );
    expect(await find('web200x')).toEqual(['web-200']);
  });

  test('follow what changes while it waits, and any desk takes up what another left', async () => {
    const server = await testServer();
    const find = await finder(server);
    const release = await keepBacklog(server);
    await upload(server);
    expect(await indexed(server)).toBe(0);
    await server.sql(
      `UPDATE guide SET title = '{"en": "Renamed"}' WHERE id = 'g-1'; DELETE FROM guide WHERE id = 'g-2'`,
    );
    expect(await find('renamed')).toEqual(['g-1']);
    await release();

    const commit = await holding(server, `UPDATE guide SET title = '{"en": "Belated"}' WHERE id = 'g-3'`);
    await joinedDesk(server, ['counter']);
    // The row that is being written holds up no other.
    await eventually(async () => (await indexed(server)) === GUIDES - 2);
    await commit();
    await eventually(async () => (await waiting(server)) === 0);
    const found = await Promise.all(['topic1x', 'topic2x', 'topic3x', 'belated'].map(find));
    expect([await indexed(server), ...found]).toEqual([GUIDES - 1, [], [], [], ['g-3']]);
  });

  test('are put right by a set-up, and emptied with their table', async () => {
    const server = await testServer();
    const find = await finder(server);
    await server.sql(`
      INSERT INTO guide (slug, title) VALUES ('bank', '{"en": "Bank"}'), ('visa', '{"en": "Visa"}');
      DELETE FROM changgu.guide_search WHERE id = 'bank';
      UPDATE changgu.guide_search SET title = '{"en": "Wrong"}'`);
    await setUpServer(server, server.areas);
    expect(await Promise.all(['bank', 'visa', 'wrong'].map(find))).toEqual([['bank'], ['visa'], []]);
    await server.sql('TRUNCATE guide');
    expect(await indexed(server)).toBe(0);
  });
});

describe('a desk’s indexes', () => {
  const slugsFor = async (desk, query) =>
    (await desk.call('guides.search', { query, language: 'en' })).matches.map(({ id }) => id);

  async function downloaded(options?) {
    const server = await testServer();
    const writer = await upload(server);
    const reader = acting(await joinedDesk(server, ['guides'], options));
    expect([reader.store.count(guide), hasBacklog(reader.store)]).toEqual([GUIDES, true]);
    return { writer, reader };
  }

  test.for([
    ['a search', (desk) => slugsFor(desk, 'topic299x'), ['g-299']],
    [
      'the command line’s search',
      async (desk) =>
        (await desk.call('search.find', { index: 'guide', query: 'topic299x', language: 'en' })).matches.length,
      1,
    ],
    ['a list', async (desk) => (await desk.call('guides.shelves')).total, GUIDES],
    ['a check', async (desk) => (await desk.call('sync.reconcile', { mode: 'check' })).drift, 0],
  ])('have taken a large download by the time that %s reads them', async ([, read, expected]) => {
    expect(await read((await downloaded()).reader)).toEqual(expected);
  });

  test('follow what changes meanwhile', async () => {
    const { writer, reader } = await downloaded();
    await writer.remove(guide, 'g-99');
    await writer.put(guide, guideOf(1000));
    await reader.put(guide, guideOf(1, 'renamed'));
    for (const desk of [writer, reader]) await desk.sync();
    const found = await Promise.all(
      ['topic99x', 'topic1000x', 'topic1x', 'renamed'].map((query) => slugsFor(reader, query)),
    );
    expect(found).toEqual([[], ['g-1000'], [], ['g-1']]);
    expect(await reader.call('sync.reconcile', { mode: 'check' })).toMatchObject({ drift: 0 });
  });

  test('catch up by themselves once the app is open again', async () => {
    const folder = newFolder();
    onTestFinished(() => removeFolder(folder));
    await (await downloaded({ folder })).reader.close();
    const desk = await openDesk({ folder });
    onTestFinished(() => desk.close());
    expect(hasBacklog(desk.store)).toBe(true);
    desk.host.serve();
    await eventually(() => !hasBacklog(desk.store));
    expect(desk.store.value('SELECT count(*) FROM guide_summary')).toBe(GUIDES);
  });

  test('pass over a record that they refuse, which is reported', async () => {
    const picky = {
      name: 'taken',
      mayLag: true,
      tables: { taken: 'CREATE TABLE taken (row INTEGER PRIMARY KEY)' },
      update(store, changes) {
        for (const { row, after } of changes) {
          if (after?.number === 70) throw new Refusal('common.invalid', { field: 'number', detail: '' });
          store.sql(after ? 'INSERT OR IGNORE INTO taken VALUES (?)' : 'DELETE FROM taken WHERE row = ?').run(row);
        }
      },
      drift: (store, records) => Math.abs([...records].length - store.value('SELECT count(*) FROM taken')),
    };
    const note = kind({ name: 'note', area: 'counter', schema: z.object({ number: z.int() }), derived: [picky] });
    const server = await testServer({ areas: [sync, area({ name: 'notes', kinds: [note], operations: {} })] });
    await server.sql(`INSERT INTO note (id, number) SELECT n, n FROM generate_series(1, 150) n`);
    const desk = await joinedDesk(server, ['counter']);
    await desk.call('sync.index');
    expect(desk.store.value('SELECT count(*) FROM taken')).toBe(149);
    const report = await desk.call('sync.reconcile', { mode: 'check' });
    expect(report).toMatchObject({ drift: 0, unreadable: [{ record: '70' }] });
  });
});
