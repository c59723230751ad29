import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { area } from '#core/area.ts';
import { byId, operation } from '#core/operation.ts';
import { kind } from '#core/store/kind.ts';
import { Lease } from '#core/store/lease.ts';
import { ENTRIES } from '#core/store/write-log.ts';
import { testDesk, testFolder } from '#test/support/core.ts';

const schema = z.object({ name: z.string(), topic: z.string(), size: z.number().default(0) });
const note = kind({
  name: 'note',
  area: 'counter',
  schema,
  personal: ['name'],
  columns: ['topic'],
  indexes: ['(topic)'],
});
const tag = kind({ name: 'tag', area: 'counter', schema, key: ['topic'] });
const notes = (more = {}) => [
  area({
    name: 'notes',
    kinds: [note, tag],
    operations: {
      get: operation({ input: byId, permission: 'serve', run: ({ id }, { store }) => store.require(note, id) }),
    },
    ...more,
  }),
];
const log = (store) => store.sql(`SELECT * FROM ${ENTRIES}`).all();

test('a change and its write-log entry commit together or not at all', async () => {
  const { store } = await testDesk({ areas: notes() });
  const failing = store.write((tx) => {
    tx.put(note, { name: '김민준', topic: 'visa' });
    throw new Error('midway');
  });
  await expect(failing).rejects.toThrow('midway');
  expect([store.count(note), log(store).length]).toEqual([0, 0]);

  await store.write((tx) => tx.put(note, { name: '김민준', topic: 'visa' }));
  expect([store.count(note), log(store).length]).toEqual([1, 1]);
  expect(store.db.pragma('synchronous', { simple: true })).toBe(2);
});

test('a run of edits is one entry until it is sent, and saving what is unchanged writes nothing', async () => {
  const { store } = await testDesk({ areas: notes() });
  const { id } = await store.write((tx) => tx.put(note, { name: 'a', topic: 'visa' }));
  await store.write((tx) => tx.patch(note, id, { size: 1 }));
  expect(log(store)).toMatchObject([{ before: null }]);
  expect(store.codec.unpack('note', log(store)[0].after)).toEqual({ name: 'a', topic: 'visa', size: 1 });

  await store.write(() => store.sql(`UPDATE write_log SET state = 'sent'`).run());
  await store.write((tx) => tx.patch(note, id, { size: 1 }));
  expect(log(store)).toHaveLength(1);
  await store.write((tx) => tx.remove(note, id));
  expect(log(store)).toMatchObject([{ state: 'sent' }, { state: 'pending', after: null }]);
});

test('two imports of one natural key make one record, and real work replaces a sample', async () => {
  const { store } = await testDesk({ areas: notes() });
  await store.write((tx) => tx.put(tag, { name: 'sample', topic: 'visa' }), { sample: true });
  expect(log(store)).toEqual([]);
  await store.write((tx) => tx.put(tag, { name: 'real', topic: 'visa' }));
  expect(store.all(tag)).toEqual([{ id: 'visa', name: 'real', topic: 'visa', size: 0 }]);
  expect(log(store)).toMatchObject([{ record: 'visa', before: null }]);
});

test('personal fields and attachments rest nowhere in the clear', async () => {
  const { store, folder } = await testDesk({ areas: notes() });
  const hash = await store.write((tx) => {
    tx.put(note, { name: 'Nguyen Van An', topic: 'findable' });
    return tx.attach(note, Buffer.from('Nguyen in a photo'));
  });
  const bytes = Buffer.concat(readdirSync(folder).map((name) => readFileSync(join(folder, name))));
  expect([bytes.includes('Nguyen'), bytes.includes('findable')]).toEqual([false, true]);
  expect(store.find(note, 'WHERE topic = ?', 'findable')).toMatchObject([{ name: 'Nguyen Van An' }]);
  expect(store.attachment(note, hash).toString()).toBe('Nguyen in a photo');
});

test('the app sees what the command line wrote to the same desk', async () => {
  const app = await testDesk({ areas: notes() });
  const other = await testDesk({ areas: notes(), folder: app.folder });
  const first = await app.store.write((tx) => tx.put(note, { name: 'a', topic: 'x' }));
  expect(app.store.all(note)).toEqual([first]);
  const heard = [];
  app.host.on('change', (topics) => heard.push(...topics));

  const second = await other.store.write((tx) => {
    tx.remove(note, first.id);
    return tx.put(note, { name: 'b', topic: 'x' });
  });
  app.store.topics.poll();
  expect(heard).toContain('note');
  expect(app.store.all(note)).toEqual([second]);
  expect(await app.host.call('notes.get', second)).toMatchObject({ value: second, reads: ['note'] });
});

test('a write waits for another process without holding up the thread', async () => {
  const app = await testDesk({ areas: notes() });
  const other = await testDesk({ areas: notes(), folder: app.folder });
  other.store.db.exec('BEGIN IMMEDIATE');
  const waiting = app.store.write((tx) => tx.put(note, { name: 'a', topic: 'x' }));
  expect(app.store.count(note)).toBe(0);
  other.store.db.exec('COMMIT');
  await waiting;
  expect(app.store.count(note)).toBe(1);
});

test('a later version migrates a desk once, keeps its records, and the earlier one then refuses it', async () => {
  const folder = testFolder();
  const old = await testDesk({ areas: notes(), folder });
  await old.store.write((tx) => tx.put(note, { name: 'a', topic: 'x', size: 7 }));
  await old.close();

  let backups = 0;
  const wider = kind({ ...note, columns: ['size'], indexes: ['(size)'] });
  const areas = notes({
    kinds: [wider],
    migrations: ['CREATE TABLE extra (a)'],
    beforeMigration: async () => backups++,
  });
  await (await testDesk({ areas, folder })).close();
  const { store, close } = await testDesk({ areas, folder });
  expect(store.find(wider, 'WHERE size = 7')).toMatchObject([{ name: 'a' }]);
  expect(backups).toBe(1);
  await close();

  await expect(testDesk({ areas: notes(), folder })).rejects.toMatchObject({ code: 'common.newerDesk' });
});

test('an operation checks the person, then the input', async () => {
  const { as, desk, call } = await testDesk({ areas: notes() });
  await expect(as('advisor')('notes.get', { id: 'x' })).rejects.toMatchObject({ code: 'common.notAllowed' });
  await expect(as('counter')('notes.get', { id: 1 })).rejects.toMatchObject({ code: 'common.invalid' });
  await expect(as('counter')('notes.get', { id: 'x' })).rejects.toMatchObject({ code: 'common.notFound' });
  desk.lock();
  await expect(call('notes.get', { id: 'x' })).rejects.toMatchObject({ code: 'common.signInFirst' });
});

test('a lease has one holder at a time', () => {
  const folder = testFolder();
  const [one, other] = [new Lease(folder, 'sync'), new Lease(folder, 'sync')];
  expect([one.take(), other.take()]).toEqual([true, false]);
  one.release();
  expect([other.take(), one.take()]).toEqual([true, false]);
  other.close();
  expect(one.take()).toBe(true);
  one.close();
});

test('a NUL or half an emoji, which the server would refuse, is not stored', async () => {
  const { store } = await testDesk({ areas: notes() });
  const { id } = await store.write((tx) => tx.put(note, { name: String.raw`\u0000 😀`, topic: 'a\0b😀'.slice(0, -1) }));
  expect(store.get(note, id)).toMatchObject({ name: String.raw`\u0000 😀`, topic: 'ab\uFFFD' });
});

test('deleted text leaves the files even if another connection was reading at the time', async () => {
  const { store, folder } = await testDesk({ areas: notes() });
  const other = await testDesk({ areas: notes(), folder });
  const { id } = await store.write((tx) => tx.put(note, { name: '', topic: 'to be forgotten' }));
  other.store.db.exec('BEGIN; SELECT * FROM note');
  await store.write((tx) => tx.remove(note, id));
  const forgetting = store.forgetOldPages();
  other.store.db.exec('COMMIT');
  await forgetting;
  expect(statSync(join(folder, 'desk.sqlite-wal')).size).toBe(0);
  expect(store.db.serialize().includes('to be forgotten')).toBe(false);
});
