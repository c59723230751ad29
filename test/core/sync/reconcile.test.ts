import { expect, test } from 'vitest';
import { testDesk } from '#test/support/core.ts';
import { inTurn, twoDesks } from './desks.ts';
import { acting, page, pupil, SHOP } from './shop.ts';

const reconcile = (desk, mode) => desk.call('sync.reconcile', { mode });

const TAMPERING = {
  altered: `UPDATE page SET data = json_set(data, '$.title.en', 'Tampered') WHERE id = 'visa'`,
  deleted: `DELETE FROM page WHERE id = 'visa'`,
  added: `INSERT INTO page SELECT 99, 'added', version, 0, revision, changed_at, data, sealed FROM page WHERE id = 'visa'`,
  'made unreadable': `UPDATE pupil SET sealed = randomblob(60)`,
  'missing from an index': `DELETE FROM page_title WHERE row = 1`,
};

async function expectRepaired(desk, tampering) {
  await desk.put(pupil, { name: 'Lan' });
  await reconcile(desk, 'check');
  const contents = () => [desk.store.find(page, 'ORDER BY id'), desk.store.find(pupil)];
  const before = contents();
  desk.store.db.exec(tampering);
  for (const mode of ['check', 'check', 'repair', 'check']) await reconcile(desk, mode);
  expect((await desk.call('sync.drift')).trend.map(({ drift }) => drift)).toEqual([0, 1, 1, 1, 0]);
  expect(contents()).toEqual(before);
}

test.for(Object.keys(TAMPERING))("a row %s behind the app's back is reported and repaired", async (how) => {
  const { a, titles } = await twoDesks({ pages: ['visa', 'bank'] });
  const onServer = await titles();
  await expectRepaired(a, TAMPERING[how]);
  expect(await titles()).toEqual(onServer);
});

test.for(Object.keys(TAMPERING))('on a desk that is alone, a row %s is put right from the write-log', async (how) => {
  const desk = acting(await testDesk({ areas: SHOP }));
  for (const slug of ['visa', 'bank']) await desk.retitle(slug, { en: 'First' });
  await expectRepaired(desk, TAMPERING[how]);
});

test('a change that passed the outbox by is drift, and is repaired', async () => {
  const { server, a } = await twoDesks({ pages: ['visa'] });
  await server.sql(`ALTER TABLE page DISABLE TRIGGER USER; UPDATE page SET title = '{"en": "Quietly"}';
    INSERT INTO page (id, slug) VALUES ('loaded', 'loaded'); ALTER TABLE page ENABLE TRIGGER USER`);
  expect(await reconcile(a, 'repair')).toMatchObject({ drift: 2 });
  expect([a.ids(page), a.title('visa')]).toEqual([['loaded', 'visa'], { en: 'Quietly' }]);
});

test('a row that vanished from the server without a deletion is given back, not repaired away', async () => {
  const { server, a, titles } = await twoDesks({ pages: ['visa'] });
  await server.sql('ALTER TABLE page DISABLE TRIGGER USER; DELETE FROM page; ALTER TABLE page ENABLE TRIGGER USER');
  await reconcile(a, 'repair');
  await a.sync();
  expect([a.ids(page), Object.keys(await titles())]).toEqual([['visa'], ['visa']]);
});

test('a damaged row that keeps a change out is reported, and replaced by the repair', async () => {
  const { server, a } = await twoDesks();
  await a.put(pupil, { name: 'Lan' });
  await a.sync();
  a.host.removeAllListeners('fault');
  a.store.db.exec(TAMPERING['made unreadable']);
  await server.sql(`UPDATE pupil SET name = 'Linh'`);
  expect(await reconcile(a, 'check')).toMatchObject({ unreadable: [{ kind: 'pupil' }] });
  expect(await reconcile(a, 'repair')).toMatchObject({ unreadable: [] });
  expect(a.store.find(pupil)).toMatchObject([{ name: 'Linh' }]);
});

test('writes in flight, here and at another desk, are not drift', async () => {
  const { a, b } = await twoDesks({ pages: ['one', 'two', 'three'] });
  a.proxy.at('changgu.records', async () => {
    await Promise.all([b.retitle('one', { en: 'B' }), b.remove(page, 'two'), b.retitle('four', {})]);
    await Promise.all([b.sync(), a.retitle('three', { en: 'A' })]);
  });
  expect(await reconcile(a, 'check')).toMatchObject({ drift: 0 });
  expect(a.proxy.struck).toBe(1);
});

test('a full rebuild keeps refused work and conflicts', async () => {
  const { a, b } = await twoDesks({ pages: ['visa'] });
  await Promise.all([
    a.retitle('visa', { en: 'A' }),
    b.retitle('visa', { en: 'B' }),
    b.retitle('new', { en: 'forbidden' }),
  ]);
  await inTurn(a, b);
  b.store.db.exec('DELETE FROM page; DELETE FROM page_title');
  await reconcile(b, 'rebuild');
  expect(b.store.values('SELECT title FROM page_title ORDER BY title')).toEqual(['B', 'forbidden']);
  expect(await b.counts()).toEqual({ pending: 0, refused: 1, conflicts: 1 });
});
