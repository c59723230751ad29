import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { account } from '#core/accounts/kinds.ts';
import { waitAfter } from '#core/accounts/throttle.ts';
import { DAY, MINUTE } from '#core/calendar.ts';
import { unguardedKey } from '#core/desk.ts';
import { changgu, testFolder } from '#test/support/core.ts';
import { filesHolding, removeFolder } from '#test/support/scratch.ts';
import { launch, memo, namesOf, ownedOffice, PASSWORD, pupil } from './office.ts';

const signIn = (app, name, password = PASSWORD) => app.call('accounts.signIn', { name, password });

test('two people share a desk, each with their own password, language and drafts', async () => {
  let app = await ownedOffice();
  await app.call('accounts.addPerson', {
    name: 'Nguyễn Lan',
    roles: ['counter', 'editor'],
    password: '비밀번호는 여덟 글자',
  });
  await app.call('desk.setLanguage', { language: 'ko' });
  await app.call('desk.saveDraft', { name: 'quote', json: '"half a thought"' });

  app = await app.restart();
  expect(await app.call('accounts.door')).toEqual({ names: [], isShared: true });
  await expect(signIn(app, 'Nguyễn Lan')).rejects.toThrow('accounts.wrongPassword');
  await signIn(app, 'nguyễn lan '.normalize('NFD'), '비밀번호는 여덟 글자'.normalize('NFD'));
  expect(await app.call('desk.session')).toMatchObject({
    language: null,
    permissions: ['anyone', 'signedIn', 'serve', 'edit'],
  });
  expect(await app.call('desk.draft', { name: 'quote' })).toBeNull();

  await app.call('accounts.lock');
  await expect(app.call('desk.draft', { name: 'quote' })).rejects.toThrow('common.signInFirst');
  expect((await app.call('accounts.door')).names).toEqual(['박사장', 'Nguyễn Lan']);
  await signIn(app, undefined);
  expect((await app.call('desk.session')).language).toBe('ko');
  expect(await app.call('desk.draft', { name: 'quote' })).toBe('"half a thought"');
});

test('the data folder moves to another PC, with no keyring of this one: the password still opens everything', async () => {
  const here = await ownedOffice();
  const { photo } = await here.write((tx) =>
    tx.put(pupil, { name: 'Sita', photo: tx.attach(pupil, Uint8Array.of(7)) }),
  );
  await here.host.close();
  const [moved, home] = [testFolder(), testFolder()];
  cpSync(here.folder, moved, { recursive: true });
  removeFolder(here.folder);

  const elsewhere = { HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, DBUS_SESSION_BUS_ADDRESS: '' };
  const there = launch({ folder: moved });
  await signIn(there, '박사장');
  expect([namesOf(there, pupil), there.store.attachment(pupil, photo)]).toEqual([['Sita'], Buffer.of(7)]);
  expect((await changgu(moved, ['people', 'list', '--json'], elsewhere)).json).toMatchObject([{ name: '박사장' }]);
});

test('after five wrong passwords even the right one has to wait, and a restart does not help', async () => {
  let app = await (await ownedOffice()).restart();
  for (let tries = 0; tries < 5; tries++) await expect(signIn(app, '박사장', 'guess')).rejects.toThrow('wrongPassword');
  app = await app.restart();
  await expect(signIn(app, '박사장')).rejects.toMatchObject({ code: 'accounts.tooManyTries', params: { seconds: 5 } });
  app.clock.now += 5000;
  await signIn(app, '박사장');
  expect(await app.call('accounts.trail', { action: 'failedSignIn' })).toHaveLength(5);
});

test('the wait doubles up to a quarter of an hour, and a clock put back does not lengthen it', () => {
  expect([4, 5, 6, 7, 99].map((count) => waitAfter({ count, lastAt: 0 }, 0))).toEqual([0, 5e3, 1e4, 2e4, 15 * MINUTE]);
  expect(waitAfter({ count: 99, lastAt: 365 * DAY }, 0)).toBe(0);
});

test('the recovery key sets a new password, however it is copied, and nothing is lost', async () => {
  let app = await ownedOffice();
  const copied = app.recoveryKey.toLowerCase().replaceAll('-', ' ').replaceAll('0', 'o').replaceAll('1', 'l');
  await app.write((tx) => tx.put(pupil, { name: 'Sita' }));
  app = await app.restart();

  const recover = (recoveryKey) => app.call('accounts.recover', { recoveryKey, password: 'a new password' });
  await expect(recover('AAAA-BBBB')).rejects.toThrow('accounts.wrongRecoveryKey');
  await recover(copied);
  expect(namesOf(app, pupil)).toEqual(['Sita']);
  await expect(signIn(app, '박사장')).rejects.toThrow('accounts.wrongPassword');

  await app.call('accounts.replaceRecoveryKey', { password: 'a new password' });
  await expect(recover(copied)).rejects.toThrow('accounts.wrongRecoveryKey');
});

test('an owner resets a password and disables a person, but the desk is never left without an owner', async () => {
  const app = await ownedOffice();
  const owner = app.host.desk.person;
  const asOwner = (name, input) => app.call(name, input, { person: owner });
  const { id } = await app.call('accounts.addPerson', { name: 'Lan', roles: ['counter'], password: 'forgotten one' });
  const twin = { name: 'LAN', roles: ['editor'], password: PASSWORD };
  await expect(app.call('accounts.addPerson', twin)).rejects.toThrow('accounts.nameTaken');
  await expect(app.call('accounts.resetPassword', { id, password: 'short' })).rejects.toThrow('shortPassword');
  await expect(app.call('accounts.changePerson', { id: owner.id, disabled: true })).rejects.toThrow('lastOwner');
  await app.call('accounts.resetPassword', { id, password: 'remembered one' });
  await signIn(app, 'Lan', 'remembered one');

  await asOwner('accounts.changePerson', { id, roles: ['advisor'] });
  expect(app.host.desk.permissions()).toEqual(['anyone', 'signedIn', 'advise']);
  await asOwner('accounts.changePerson', { id, disabled: true });
  expect(app.host.desk.person).toBeUndefined();
  await expect(signIn(app, 'Lan', 'remembered one')).rejects.toThrow('accounts.disabled');
});

test('a person whom an admin desk bars is locked out at once, and their own desk cannot undo it', async () => {
  const app = await ownedOffice();
  const owner = app.host.desk.person;
  const { id, ...fields } = app.store.require(account, owner.id);
  await app.store.write((tx) => tx.adopt(account, id, { ...fields, barred: true }, 2));
  expect(app.host.desk.person).toBeUndefined();
  await app.call('accounts.changePerson', { id, disabled: false }, { person: owner });
  await expect(signIn(app, '박사장')).rejects.toThrow('accounts.disabled');
});

test('making the sample desk one’s own drops the samples and keeps one’s own work', async () => {
  let app = launch();
  await app.call('desk.createSample');
  const openKey = app.store.setting(unguardedKey);
  await app.write((tx) => {
    tx.put(pupil, { name: 'my own' });
    tx.patch(pupil, 'renamed', { name: 'typed over' });
    tx.put(memo, { pupil: 'advised', text: 'my note' });
  });
  await app.call('desk.setLanguage', { language: 'vi' });
  await app.call('desk.saveDraft', { name: 'quote', json: '1' });
  expect(filesHolding(app.folder, openKey)).not.toEqual([]);

  // A worker is reading at that moment.
  const worker = await launch({ folder: app.folder }).host.open();
  worker.store.db.exec('BEGIN; SELECT * FROM pupil');
  app.host.on('change', (topics) => {
    if (topics.includes(`setting:${unguardedKey.name}`)) setImmediate(() => worker.store.db.exec('COMMIT'));
  });
  await app.call('accounts.claimSample', { name: 'Lan', password: PASSWORD });
  expect(filesHolding(app.folder, openKey)).toEqual([]);
  app = await app.restart();
  expect(await app.call('desk.session')).toMatchObject({ isSample: false, person: null });
  await signIn(app, 'Lan');
  expect(namesOf(app, pupil)).toEqual(['typed over', 'advised', 'my own']);
  // All three wait for the server, should the desk join one.
  expect(app.store.values(`SELECT record FROM write_log WHERE kind = 'pupil'`)).toHaveLength(3);
  expect((await app.call('desk.session')).language).toBe('vi');
  expect(await app.call('desk.draft', { name: 'quote' })).toBe('1');
});
