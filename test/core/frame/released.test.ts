// A failure here means that a shop's data would not survive the update. Add a migration; do not make the set anew.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { AREAS } from '#core/areas.ts';
import { deskFileIn } from '#core/desk.ts';
import { valueOf } from '#core/failure.ts';
import { Host } from '#core/host.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { postgresProgram } from '#test/support/local-servers.ts';
import { pdfText } from '#test/support/pdf.ts';
import { DRAFT, OWNER, readSet, releasedVersions, STAFF } from '#test/support/released/sets.ts';
import { joinedDesk, testServer } from '#test/support/servers.ts';

/** A field that a later version adds must be in the stored record, since records are read without their schema. */
function expectRecords({ store }, records) {
  for (const [name, listed] of Map.groupBy(records, ({ kind }) => kind)) {
    const kind = store.kinds.get(name);
    for (const { record } of listed) {
      const { id, ...stored } = store.require(kind, record.id);
      expect({ id, ...stored }, name).toMatchObject(record);
      expect(kind.schema.parse(stored), name).toEqual(stored);
    }
  }
}

const attachmentsIn = ({ store }, records) =>
  records.flatMap(({ kind: name, record }) => {
    const kind = store.kinds.get(name);
    return (kind.attachments?.(record) ?? []).map((hash) => ({ kind, hash }));
  });

const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

async function expectReadable({ call }, records) {
  const [student, quote] = ['student_note', 'quote'].map((name) => records.find(({ kind }) => kind === name).record);
  expect(await call('students.notes', { id: student.student })).toMatchObject([{ text: '부산에서 일하고 싶어 함' }]);
  expect((await call('counter.quotes', { query: 'mai', language: 'vi' })).rows).toMatchObject([{ id: quote.id }]);
  expect(pdfText((await call('counter.quoteSheet', { id: quote.id })).bytes)).toContain(quote.number);
  expect(await call('catalog.list')).toContainEqual(expect.objectContaining({ shopSubsidy: 120_000 }));
  expect(await call('reservations.items')).toContainEqual(expect.objectContaining({ onHand: 2, held: 1 }));
  expect(await call('guides.show', { slug: 'bank', language: 'vi' })).toMatchObject({ title: 'Mở tài khoản' });
  expect((await call('search.find', { index: 'guide', query: 'bankbook', language: 'en' })).matches).toHaveLength(1);
  expect(await call('marketplace.wholeQueue', {})).toMatchObject([{ key: 'waiting' }]);
}

describe.each(releasedVersions())('what version %s stored', (version) => {
  const { desk, backup, dump, records, madeAt, recoveryKey } = readSet(version);

  function launch(file?) {
    const host = new Host({ folder: testFolder(), areas: AREAS, clock: () => madeAt }).on('fault', console.error);
    if (file) writeFileSync(deskFileIn(host.folder), file);
    onTestFinished(() => host.close());
    const call = async (name, input?) => valueOf(await host.call(name, input));
    return {
      call,
      get store() {
        return host.desk.store;
      },
    };
  }

  async function expectWhole(app) {
    expectRecords(app, records);
    for (const [name, { length }] of Map.groupBy(records, ({ kind }) => kind)) {
      if (name !== 'audit') expect(app.store.count(app.store.kinds.get(name)), name).toBe(length);
    }
    for (const { kind, hash } of attachmentsIn(app, records))
      expect(hashOf(app.store.attachment(kind, hash))).toBe(hash);
    expect(await app.call('sync.status')).toMatchObject({ name: 'front', pending: 1, refused: 0 });
    expect(await app.call('desk.draft', DRAFT)).toBe(DRAFT.json);
    await expectReadable(app, records);
  }

  test('its desk opens whole, for each person', async () => {
    const app = launch(desk);
    await app.call('accounts.signIn', STAFF);
    expect((await app.call('counter.policy')).shop.name).toBe('창구 모바일');
    await app.call('accounts.signIn', OWNER);
    await expectWhole(app);
  });

  test.each([
    ['password', OWNER],
    ['recovery key', { recoveryKey, password: 'a new password' }],
  ])('its backup is restored whole, by %s', async (_, proof) => {
    const app = launch();
    await app.call('accounts.restore', { path: backup, ...proof });
    await expectWhole(app);
  });

  test('its server migrates, a new desk pulls all of it, and the old desk sends what was pending', async () => {
    const server = await testServer({ setUp: false });
    const psql = ['--quiet', '--no-psqlrc', '--set=ON_ERROR_STOP=1', server.postgres];
    execFileSync(postgresProgram('psql'), psql, { input: dump, stdio: 'pipe' });
    const setup = await changgu(testFolder(), ['server', 'setup', '--postgres', server.postgres]);
    expect(setup).toMatchObject({ code: 0, stderr: '' });

    const fresh = await joinedDesk(server, undefined, { desk: await testDesk({ now: madeAt }) });
    // With the years, a listing that was decided leaves the set that desks hold.
    const held = records.filter(({ kind, record }) => kind !== 'listing' || record.queuedAt !== null);
    expectRecords(
      fresh,
      held.filter(({ pending }) => !pending),
    );
    await expectReadable(fresh, records);
    expect(await fresh.call('sync.reconcile', { mode: 'check' })).toMatchObject({ drift: 0, unreadable: [] });
    expect(await server.sql(`SELECT status FROM listing WHERE key = 'approved'`)).toHaveLength(1);
    const files = await server.sql('SELECT bytes FROM changgu.attachment');
    const named = attachmentsIn(fresh, records).map(({ hash }) => hash);
    expect(new Set(files.map(({ bytes }) => hashOf(bytes)))).toEqual(new Set(named));

    const old = launch(desk);
    await old.call('accounts.signIn', OWNER);
    await joinedDesk(server, undefined, { desk: old, name: 'front' });
    expect(await old.call('sync.status')).toMatchObject({ pending: 0, refused: 0, conflicts: 0 });
    await fresh.sync();
    expectRecords(fresh, held);
  });
});
