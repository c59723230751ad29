import pg from 'pg';
import { describe, expect, test } from 'vitest';
import { DAY } from '#core/calendar.ts';
import { setDeskAreas } from '#core/server/administration.ts';
import { joinCodeOf } from '#core/server/join-file.ts';
import { fetchAttachment } from '#core/server/membership.ts';
import { testDesk } from '#test/support/core.ts';
import { eventually, runSql } from '#test/support/servers.ts';
import { inTurn, twoDesks } from './desks.ts';
import { acting, page, pupil, SETTLED, SHOP, ticket } from './shop.ts';

describe('joining', () => {
  test('a desk that worked alone uploads what it has, and its samples stay behind', async () => {
    const { server, a } = await twoDesks({ pages: ['visa'] });
    const alone = acting(await testDesk({ areas: SHOP }));
    await alone.retitle('bank', { en: 'Bank' });
    await alone.retitle('visa', { ko: '처음', vi: 'Thị thực' });
    await alone.store.write((tx) => tx.put(page, { slug: 'sample', title: {} }), { sample: true });
    expect(await alone.call('sync.probe')).toMatchObject({ server: 'alone', pending: 2 });

    const code = joinCodeOf(await server.addDesk());
    await alone.call('sync.join', { invitation: ` ${code.replace(/.{60}/g, '$&\r\n')} ` });
    await a.sync();
    expect(a.ids(page)).toEqual(['bank', 'visa']);
    expect(a.title('visa')).toEqual({ ko: '처음', en: 'First', vi: 'Thị thực' });
    expect(await alone.call('sync.status')).toMatchObject({ server: 'online', ...SETTLED });
  });

  test('a first download that is cut off shows its progress and resumes where it was', async () => {
    const { server, b } = await twoDesks();
    await server.sql(`INSERT INTO page (slug) SELECT n FROM generate_series(1, 1500) n; TRUNCATE ticket`);
    const seen = [];
    b.proxy.at('changgu.records', 'cut', 1);
    await expect(b.call('sync.now', { retries: 0 }, { progress: (...step) => seen.push(step) })).rejects.toThrow(
      'offline',
    );
    expect(seen).toEqual([[200, 1500]]);
    expect(await b.sync()).toMatchObject({ pulled: 1300 });
  });

  test('a download can be cancelled, and the desk is not taken for offline', async () => {
    const { server, b } = await twoDesks();
    await server.sql(`INSERT INTO page (slug) SELECT n FROM generate_series(1, 6000) n`);
    const cancel = new AbortController();
    const options = { signal: cancel.signal, progress: () => cancel.abort() };
    await expect(b.call('sync.now', {}, options)).rejects.toThrow('common.cancelled');
    expect(await b.call('sync.status')).toMatchObject({ server: 'online', progress: null });
  });

  test('something that is not a join file is refused, and the desk stays alone', async () => {
    const desk = await testDesk({ areas: SHOP });
    for (const invitation of ['', 'changgu:abc', '{"postgres":"http://127.0.0.1"}', '[]']) {
      await expect(desk.call('sync.join', { invitation })).rejects.toThrow('sync.badInvitation');
    }
    await expect(desk.call('sync.now')).rejects.toThrow('sync.alone');
  });
});

describe('conflicts', () => {
  async function clashing() {
    const desks = await twoDesks({ pages: ['visa'] });
    await desks.a.retitle('visa', { ko: '가', vi: 'A' });
    await desks.b.retitle('visa', { ko: '나', en: 'B' });
    await inTurn(desks.a, desks.b);
    return desks;
  }

  test('a true clash keeps both texts, and asks about that language only', async () => {
    const { a, b } = await clashing();
    expect(await b.call('sync.states', { kind: 'page', ids: ['visa'] })).toEqual({ visa: 'conflict' });
    const [{ seq }] = await b.entries('conflict');
    const { clashes } = await b.call('sync.entry', { seq });
    expect(clashes).toEqual([{ path: ['title', 'ko'], ancestor: '처음', mine: '나', theirs: '가' }]);

    await b.resolve({ value: '가나' });
    await inTurn(b, a);
    expect(a.title('visa')).toEqual({ ko: '가나', en: 'B', vi: 'A' });
    expect(await b.call('sync.states', { kind: 'page', ids: ['visa'] })).toEqual({ visa: 'confirmed' });
  });

  test('both desks may go on editing while it waits, and a stale decision is refused', async () => {
    const { a, b, titles } = await clashing();
    const stale = await b.call('sync.entry', (await b.entries('conflict'))[0]);
    await a.retitle('visa', { vi: 'A2' });
    await b.retitle('visa', { en: 'B2' });
    await inTurn(a, b);
    await expect(b.call('sync.resolve', { ...stale, choices: ['mine'] })).rejects.toThrow('sync.changedAgain');
    await b.resolve('theirs');
    await b.sync();
    expect((await titles()).visa).toEqual({ ko: '가', en: 'B2', vi: 'A2' });
  });

  test('an edit and a deletion clash, whichever comes first', async () => {
    const { a, b } = await twoDesks({ pages: ['one', 'two'] });
    await Promise.all([a.remove(page, 'one'), a.retitle('two', { en: 'A' })]);
    await Promise.all([b.retitle('one', { en: 'B' }), b.remove(page, 'two')]);
    await inTurn(a, b);
    expect(await b.counts()).toEqual({ ...SETTLED, conflicts: 2 });
    await b.resolve('mine');
    await b.resolve('mine');
    await inTurn(b, a);
    expect([a.title('one').en, a.title('two')]).toEqual(['B', undefined]);
  });

  test('of a strict record the later writer is told, and sees the one that stands', async () => {
    const { a, b } = await twoDesks();
    await a.put(ticket, { key: 'k' });
    await inTurn(a, b);
    await a.patch(ticket, 'k', { status: 'served' });
    await b.patch(ticket, 'k', { status: 'held' });
    await b.patch(ticket, 'k', { status: 'cancelled' });
    await inTurn(a, b);
    expect(b.store.get(ticket, 'k').status).toBe('served');
    expect(await b.call('sync.entry', (await b.entries('conflict'))[0])).toMatchObject({
      mine: { status: 'cancelled' },
    });
    expect(await b.counts()).toEqual({ ...SETTLED, conflicts: 1 });

    await b.patch(ticket, 'k', { status: 'returned' });
    await b.sync();
    await b.resolve('theirs');
    expect([b.store.get(ticket, 'k').status, await b.counts()]).toEqual(['returned', SETTLED]);
  });
});

test('a save waits for the disk, also right after a pull that did not', async () => {
  const { a, b } = await twoDesks();
  const waits = (desk) => desk.store.db.pragma('synchronous', { simple: true }) === 2;
  await a.retitle('visa', { en: 'Visa' });
  await inTurn(a, b);
  expect([waits(b), await b.store.write(() => waits(b))]).toEqual([false, true]);
});

describe('refusals', () => {
  test('a refused entry shows its reason, holds up no other, and goes again once it is edited', async () => {
    const { a, titles } = await twoDesks();
    const written = {
      one: { en: 'Fine' },
      two: { en: 'forbidden' },
      three: { 'e\0n': 'Nul' },
      four: { en: '\\u0000' },
    };
    for (const [slug, title] of Object.entries(written)) await a.retitle(slug, title);
    await inTurn(a, a);
    expect(Object.keys(await titles())).toEqual(['one', 'four']);
    expect((await a.entries('refused')).map(({ reason }) => reason)).toEqual([
      { code: 'sync.ruleBroken', params: { rule: 'decent' } },
      { code: 'sync.unstorable', params: {} },
    ]);

    await a.retitle('two', { en: 'Allowed' });
    await a.call('sync.edit', { seq: (await a.entries('refused'))[0].seq, fields: { title: { en: 'Nul' } } });
    await a.sync();
    expect(await titles()).toMatchObject({ two: { en: 'Allowed' }, three: { en: 'Nul' } });
  });

  test('the server amends and refuses in the order of the log; a refusal can be retried or discarded', async () => {
    const { server, a } = await twoDesks({ pages: ['visa'] });
    for (const key of 'wxyz') await a.put(ticket, { key });
    await a.patch(ticket, 'w', { status: 'served' });
    await a.retitle('visa', { en: 'forbidden' });
    await a.sync();
    expect(a.store.find(ticket).map(({ number }) => number)).toEqual([1, 2, 3, null]);
    expect(await server.sql(`SELECT status FROM ticket WHERE number = 1`)).toEqual([{ status: 'served' }]);
    const [soldOut, indecent] = await a.entries('refused');
    expect(soldOut.reason).toEqual({ code: 'shop.soldOut', params: { key: 'z' } });

    await server.sql(`DELETE FROM ticket WHERE key = 'y'`);
    await a.call('sync.retry', { seqs: [soldOut.seq] });
    await a.call('sync.discard', { seqs: [indecent.seq] });
    await a.sync();
    expect([a.ids(ticket), a.title('visa').en, await a.counts()]).toEqual([['w', 'x', 'z'], 'First', SETTLED]);
  });

  test.for([
    ['by another writer', ({ server, a }) => server.sql('UPDATE ticket SET number = 2').then(a.sync)],
    ['on this desk', ({ a }) => a.patch(ticket, 'k', { number: 2 })],
    ['on this desk and confirmed', ({ a }) => a.patch(ticket, 'k', { number: 2 }).then(a.sync)],
  ])('a refused change cannot go again over a strict record that was since changed %s', async ([, change]) => {
    const { server, a } = await twoDesks();
    await server.sql(
      `INSERT INTO ticket (key) VALUES ('k'); ALTER TABLE ticket ADD CONSTRAINT shut CHECK (status = 'open')`,
    );
    await a.sync();
    await a.patch(ticket, 'k', { status: 'served' });
    await a.sync();
    await server.sql('ALTER TABLE ticket DROP CONSTRAINT shut');
    expect(await a.entries('refused')).toMatchObject([{ overtaken: false }]);

    await change({ server, a });
    const [{ seq, overtaken }] = await a.entries('refused');
    expect(overtaken).toBe(true);
    await expect(a.call('sync.retry', { seqs: [seq] })).rejects.toThrow('sync.overtaken');
    await expect(a.call('sync.edit', { seq, fields: {} })).rejects.toThrow('sync.overtaken');
    await a.call('sync.retry', {});
    await a.sync();
    expect(await server.sql('SELECT number::int, status FROM ticket')).toEqual([{ number: 2, status: 'open' }]);
  });

  test('a desk that loses an area drops its confirmed data, and keeps unsent work until it is discarded', async () => {
    const { server, a, b } = await twoDesks();
    await a.put(pupil, { name: 'Confirmed' });
    await inTurn(a, b);
    await b.put(pupil, { name: 'Unsent' });
    await setDeskAreas(server, b.name, ['counter'], SHOP);
    await b.sync();
    expect(b.store.find(pupil).map(({ name }) => name)).toEqual(['Unsent']);
    expect(await b.entries('refused')).toMatchObject([{ reason: { code: 'sync.areaMissing' } }]);
    expect(Buffer.from((await b.call('sync.export', {})).bytes).toString()).toContain('"name":"Unsent"');

    await b.call('sync.discard', {});
    await b.sync();
    expect([b.ids(pupil), await b.counts()]).toEqual([[], SETTLED]);
    expect(await server.sql('SELECT name FROM pupil')).toEqual([{ name: 'Confirmed' }]);
  });
});

describe('rows that others write', () => {
  test("a website's insert, a renaming by hand and a deletion reach every desk", async () => {
    const { server, a } = await twoDesks({ pages: ['old', 'gone'] });
    await runSql((await server.addSite()).postgres, `INSERT INTO page (slug, title) VALUES ('web', '{"en": "Web"}')`);
    await server.sql(`UPDATE page SET slug = 'new' WHERE slug = 'old'; DELETE FROM page WHERE slug = 'gone'`);
    await a.sync();
    expect(a.ids(page)).toEqual(['new', 'web']);
    expect((await a.call('sync.status')).lag.last).toBeGreaterThan(0);
  });

  test('a row that commits late is not lost, and holds up neither later rows nor other records', async () => {
    const { server, a, b, titles } = await twoDesks({ pages: ['locked'] });
    const slow = new pg.Client(server.postgres);
    await slow.connect();
    await slow.query(`BEGIN; INSERT INTO page (slug) VALUES ('late'); SELECT FROM page FOR UPDATE`);
    await a.retitle('locked', { en: 'Waited' });
    await a.sync();
    await a.retitle('prompt', { en: 'Prompt' });
    await inTurn(a, b);
    expect(b.ids(page)).toEqual(['locked', 'prompt']);
    await slow.query('COMMIT').finally(() => slow.end());
    await inTurn(a, b);
    expect([b.ids(page), (await titles()).locked.en]).toEqual([['late', 'locked', 'prompt'], 'Waited']);
  });

  test('a row that a desk or its index cannot take is reported, and holds up no other', async () => {
    const { server, a } = await twoDesks();
    await server.sql(
      `INSERT INTO page (slug, title) VALUES ('odd', '{"en": 5}'), ('fine', '{}'), ('hard', '{"en": "unindexable"}')`,
    );
    const report = await a.call('sync.reconcile', { mode: 'check' });
    expect([a.ids(page), report.unreadable.map(({ record }) => record)]).toEqual([['fine'], ['hard', 'odd']]);
    await server.sql(`UPDATE page SET title = '{}'`);
    expect(await a.call('sync.reconcile', { mode: 'check' })).toMatchObject({ drift: 0, unreadable: [] });
    expect(a.ids(page)).toHaveLength(3);
  });

  test('a row that leaves the set which desks hold is neither a deletion nor drift, and may come back', async () => {
    const { server, a } = await twoDesks({ pages: ['old'] });
    await server.sql('UPDATE page SET archived = true');
    expect(await a.call('sync.reconcile', { mode: 'check' })).toMatchObject({ drift: 0 });
    expect([a.ids(page), await a.counts()]).toEqual([[], SETTLED]);
    await server.sql('UPDATE page SET archived = false');
    await a.sync();
    expect(a.ids(page)).toEqual(['old']);
  });
});

test('an attachment goes with its record, is fetched when needed, and only by those who may read the record', async () => {
  const { server, a, b, join } = await twoDesks();
  const bytes = Buffer.from('a photo');
  const { photo, id } = await a.store.write((tx) => tx.put(pupil, { name: 'Lan', photo: tx.attach(pupil, bytes) }));
  await inTurn(a, b);
  expect(b.store.attachment(pupil, photo)).toBeUndefined();
  expect(await fetchAttachment(b.desk, pupil, photo)).toEqual(bytes);
  await expect(fetchAttachment((await join(['counter'])).desk, pupil, photo)).rejects.toThrow('sync.areaMissing');

  const kept = async () => {
    await server.sql(`UPDATE changgu.attachment SET wanted_at = now() - interval '1 day'`);
    b.clock.now = Date.now() + 31 * DAY;
    await b.call('sync.prune');
    return [(await server.sql('SELECT FROM changgu.attachment')).length, b.store.attachment(pupil, photo)];
  };
  expect(await kept()).toEqual([1, bytes]);
  await a.remove(pupil, id);
  await inTurn(a, b);
  expect(await kept()).toEqual([0, undefined]);
});

test('an attachment still goes when its entry has been edited, and merged with another desk’s change', async () => {
  const { a, b } = await twoDesks();
  const { id } = await a.store.write((tx) => tx.put(pupil, { name: 'Lan' }));
  await inTurn(a, b);
  await b.store.write((tx) => tx.patch(pupil, id, { school: 'Hanguk' }));
  const attach = (text) => a.store.write((tx) => tx.patch(pupil, id, { photo: tx.attach(pupil, Buffer.from(text)) }));
  await attach('a first photo');
  const { photo } = await attach('a better photo');
  await b.sync();
  await inTurn(a, b);
  expect(b.store.get(pupil, id)).toMatchObject({ school: 'Hanguk', photo });
  expect(String(await fetchAttachment(b.desk, pupil, photo))).toBe('a better photo');
});

test('confirmed entries stay in the write-log for a day; pending ones are never pruned', async () => {
  const { a } = await twoDesks({ pages: ['confirmed'] });
  await a.retitle('pending', {});
  const after = async (days) => {
    a.clock.now = Date.now() + days * DAY;
    await a.call('sync.prune');
    return a.store.values('SELECT record FROM write_log');
  };
  expect(await after(0.9)).toEqual(['confirmed', 'pending']);
  expect(await after(1.1)).toEqual(['pending']);
});

test('while the app is open, a change reaches the other desk and its screens by itself', async () => {
  const { a, b } = await twoDesks();
  const topics = new Set();
  b.host.on('change', (changed) => changed.forEach((topic) => topics.add(topic)));
  for (const { host } of [a, b]) host.serve();
  await a.retitle('one', { en: 'Live' });
  await eventually(() => b.title('one')?.en === 'Live');
  expect(topics).toContain('page');
  await a.store.write((tx) => Array.from({ length: 300 }, (_, n) => tx.put(page, { slug: `${n}`, title: {} })));
  await eventually(() => b.store.count(page) === 301);
});
