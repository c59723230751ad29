import { expect, test } from 'vitest';
import { account, erasure } from '#core/accounts/kinds.ts';
import { keepUp } from '#core/accounts/upkeep.ts';
import { DAY } from '#core/calendar.ts';
import { pushByHand } from '#test/support/push.ts';
import { joinedDesk, testServer } from '#test/support/servers.ts';
import { buyer, memo, namesOf, OFFICE, ownedOffice, PASSWORD, pupil } from './office.ts';

test('an admin desk disables a person at another desk, and reads every desk’s trail', async () => {
  const server = await testServer({ areas: OFFICE });
  const branch = await ownedOffice();
  const { id } = await branch.call('accounts.addPerson', { name: 'Lan', roles: ['counter'], password: PASSWORD });
  const counter = await joinedDesk(server, ['counter'], { desk: branch, name: 'branch' });
  const admin = await joinedDesk(server, ['admin'], { name: 'head' });
  await branch.call('accounts.signIn', { name: 'Lan', password: PASSWORD });
  await branch.write((tx) => tx.put(buyer, { name: 'a customer' }));
  await counter.sync();
  await admin.sync();
  expect(await admin.call('accounts.trail', { desk: 'branch', person: id })).toMatchObject([
    { name: 'Lan', action: 'create', kind: 'buyer' },
  ]);
  expect(await admin.call('accounts.peopleElsewhere')).toContainEqual(expect.objectContaining({ id, desk: 'branch' }));

  await admin.call('accounts.bar', { id, barred: true });
  await admin.sync();
  await counter.sync();
  expect(branch.host.desk.person).toBeUndefined();
  await expect(branch.call('accounts.signIn', { name: 'Lan', password: PASSWORD })).rejects.toThrow('disabled');
  expect(branch.store.values('SELECT DISTINCT desk FROM audit')).toEqual(['branch']);

  const [{ row_version: base, ...fields }] = await server.sql('SELECT * FROM account WHERE id = $1', [id]);
  const unbar = { record: id, base, fields: { ...fields, barred: false } };
  expect(await pushByHand(counter, account, 'update', unbar)).toBe('common.notAllowed');
  const promote = { record: id, base, fields: { ...fields, barred: false, roles: ['owner'] } };
  expect(await pushByHand(admin, account, 'update', promote)).toBeUndefined();
  expect(await server.sql('SELECT roles, barred FROM account WHERE id = $1', [id])).toEqual([
    { roles: ['counter'], barred: false },
  ]);
});

test('an erasure reaches the server and every desk, even one that was editing the person meanwhile', async () => {
  const server = await testServer({ areas: OFFICE });
  const [first, second] = [await joinedDesk(server, ['advising']), await joinedDesk(server, ['advising'])];
  const [sita] = await first.store.write((tx) =>
    ['Sita', 'Lan'].map((name, byte) => {
      const { id } = tx.put(pupil, { name, photo: tx.attach(pupil, Uint8Array.of(byte)) });
      return tx.put(memo, { pupil: id, text: name }).pupil;
    }),
  );
  await first.sync();
  await second.sync();
  const marker = { record: `pupil\u001F${sita}`, fields: { kind: 'pupil', record: sita } };
  expect(await pushByHand(await server.addDesk(['counter']), erasure, 'insert', marker)).toBe('sync.areaMissing');

  await second.store.write((tx) => {
    tx.patch(pupil, sita, { name: 'Sita Rai' });
    tx.put(memo, { pupil: sita, text: 'written offline' });
  });
  await first.call('accounts.erase', { kind: 'pupil', id: sita });
  for (const desk of [first, second, first]) await desk.sync();

  const left = 'SELECT name AS text FROM pupil UNION ALL SELECT text FROM memo';
  expect(await server.sql(left)).toEqual([{ text: 'Lan' }, { text: 'Lan' }]);
  expect(await server.sql('SELECT bytes FROM changgu.attachment')).toEqual([{ bytes: Buffer.of(1) }]);
  for (const desk of [first, second]) {
    expect([namesOf(desk, pupil), desk.store.count(memo)]).toEqual([['Lan'], 1]);
    expect(await desk.call('sync.status')).toMatchObject({ pending: 0, refused: 0, conflicts: 0 });
    expect(desk.store.value('SELECT count(*) FROM write_log WHERE record = ?', sita)).toBe(0);
  }
  await expect(server.sql(`INSERT INTO pupil (id, name) VALUES ($1, 'Sita')`, [sita])).rejects.toThrow('erased');
});

test('one retention time holds for all desks, and a desk that is cut off erases nobody', async () => {
  const server = await testServer({ areas: OFFICE });
  const first = await joinedDesk(server, ['counter']);
  const second = await joinedDesk(server, ['counter'], { now: Date.now() });
  await first.call('accounts.setRetention', { kind: 'buyer', days: 7 });
  await first.store.write((tx) => tx.put(buyer, { name: 'Lan' }));
  await first.sync();
  await second.sync();
  expect(await second.call('accounts.retention')).toMatchObject([{ kind: 'buyer', days: 7 }]);

  await server.sql(`UPDATE changgu.member SET revoked = true WHERE name = $1`, [second.name]);
  await expect(second.sync()).rejects.toThrow('sync.revoked');
  second.clock.now += 8 * DAY;
  await keepUp(second.desk);
  expect(namesOf(second, buyer)).toEqual(['Lan']);
});
