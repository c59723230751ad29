import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expired } from '#core/accounts/backup/shelf.ts';
import { area } from '#core/area.ts';
import { DAY } from '#core/calendar.ts';
import { deskFileIn } from '#core/desk.ts';
import { testFolder } from '#test/support/core.ts';
import { launch, namesOf, OFFICE, openOffice, ownedOffice, PASSWORD, pupil } from './office.ts';

const add = (app, name) => app.write((tx) => tx.put(pupil, { name }));
const backUp = async (app) => (await app.call('accounts.backUp', { path: join(testFolder(), 'desk.changgu') })).path;

async function restoreLatest(app) {
  const [{ madeAt }] = await app.call('accounts.shelf');
  return app.call('accounts.restore', { shelved: madeAt, password: PASSWORD });
}

test('no restore brings an erased person back: not on another computer, nor from a stick that was unplugged', async () => {
  const app = await openOffice();
  const { id } = await add(app, 'Sita');
  await add(app, 'Lan');
  const [reachable, stick] = [await backUp(app), await backUp(app)];
  renameSync(stick, `${stick}.away`);
  await app.call('accounts.erase', { kind: 'pupil', id });

  const elsewhere = launch();
  await elsewhere.call('accounts.restore', { path: reachable });
  expect(namesOf(elsewhere, pupil)).toEqual(['Lan']);

  const here = await app.restart();
  rmSync(deskFileIn(here.folder));
  await here.call('accounts.restore', { path: `${stick}.away` });
  expect(namesOf(here, pupil)).toEqual(['Lan']);
  expect(here.store.value('SELECT count(*) FROM write_log WHERE record = ?', id)).toBe(0);
});

test.each([
  ['one changed bit', (bytes) => bytes.with(900, bytes[900] ^ 1), 'accounts.backupDamaged'],
  ['its end cut off', (bytes) => bytes.subarray(0, -40), 'accounts.backupDamaged'],
  ['nothing in it', () => '', 'accounts.notABackup'],
])('a backup with %s is refused, and the folder stays empty', async (_, spoil, code) => {
  const path = await backUp(await openOffice());
  writeFileSync(path, spoil(new Uint8Array(readFileSync(path))));
  const app = launch();
  await expect(app.call('accounts.restore', { path })).rejects.toThrow(code);
  expect(readdirSync(app.folder)).toEqual([]);
});

test('a working desk is replaced only by its owner, never while it is open elsewhere, and is kept', async () => {
  const app = await openOffice();
  const path = await backUp(app);
  await add(app, 'after the backup');
  const other = launch({ folder: app.folder });
  await expect(other.call('accounts.restore', { path })).rejects.toThrow('accounts.deskOpen');
  await expect(app.call('accounts.restore', { path })).rejects.toThrow('accounts.folderHasDesk');
  await other.host.open();
  await expect(app.call('accounts.restoreOver', { path })).rejects.toThrow('accounts.deskOpen');
  await other.host.close();

  const { setAside } = await app.call('accounts.restoreOver', { path });
  expect(namesOf(app, pupil)).toEqual([]);
  const old = launch({ folder: setAside });
  await old.host.open();
  expect(namesOf(old, pupil)).toEqual(['after the backup']);
  await old.host.close();

  for (const [days, isKept] of [
    [89, true],
    [2, false],
  ]) {
    app.clock.now += days * DAY;
    await app.call('accounts.applyRetention');
    expect(existsSync(setAside)).toBe(isKept);
  }
});

test('only a damaged desk can be set aside without signing in', async () => {
  const app = await openOffice();
  await expect(app.call('accounts.setAside')).rejects.toThrow('common.notAllowed');
  await app.host.close();
  writeFileSync(deskFileIn(app.folder), 'garbage'.repeat(100));
  expect(readFileSync(deskFileIn(await app.call('accounts.setAside')), 'utf8')).toContain('garbage');
  expect(await app.call('desk.session')).toMatchObject({ hasDesk: false, problem: null });
});

test('the password of someone who has left opens no later backup', async () => {
  const app = await ownedOffice();
  const { id } = await app.call('accounts.addPerson', { name: 'Lan', roles: ['counter'], password: PASSWORD });
  await app.call('accounts.changePerson', { id, disabled: true });
  const attempt = launch().call('accounts.restore', { path: await backUp(app), name: 'Lan', password: PASSWORD });
  await expect(attempt).rejects.toThrow('accounts.wrongBackupPassword');
});

test('a backup cannot be written over the desk itself', async () => {
  const app = await openOffice();
  await expect(app.call('accounts.backUp', { path: deskFileIn(app.folder) })).rejects.toThrow('accounts.notABackup');
});

test('a damaged desk is never reset: it is set aside, and the last daily backup takes its place', async () => {
  const whole = await ownedOffice();
  await add(whole, 'Sita');
  await whole.call('accounts.backUpDaily');
  await whole.host.close();

  const bytes = readFileSync(deskFileIn(whole.folder));
  for (const damaged of [Buffer.alloc(0), Buffer.from(bytes).fill(7, 0, 200), Buffer.from(bytes).fill(7, 8192)]) {
    const app = launch();
    cpSync(whole.folder, app.folder, { recursive: true });
    writeFileSync(deskFileIn(app.folder), damaged);
    expect((await app.call('desk.session')).problem.code).toBe('common.damaged');
    await expect(app.call('desk.createSample')).rejects.toThrow('common.deskExists');

    const { setAside } = await restoreLatest(app);
    expect(readFileSync(deskFileIn(setAside)).equals(damaged)).toBe(true);
    expect(namesOf(app, pupil)).toEqual(['Sita']);
  }
});

test('a desk is backed up once a day, in a second folder too, and says when that disk is missing', async () => {
  const app = await ownedOffice();
  const stick = join(testFolder(), 'stick');
  await app.call('accounts.setSecondFolder', { path: stick });
  await app.call('accounts.backUpDaily');
  expect((await app.call('accounts.backupState')).failure.code).toBe('common.noSuchFile');

  mkdirSync(stick);
  writeFileSync(join(stick, 'holiday.jpg'), '');
  for (const days of [0, 0.1, 40, 1, 1]) {
    app.clock.now += days * DAY;
    await app.call('accounts.backUpDaily');
  }
  expect(await app.call('accounts.shelf')).toHaveLength(3);
  expect(readdirSync(stick)).toHaveLength(4);
  expect((await app.call('accounts.backupState')).failure).toBeNull();
});

test('after months of daily backups, a week of them is left and one of each week, none older than 35 days', () => {
  let shelf = [];
  for (let day = 0; day <= 100; day++) {
    shelf.unshift({ madeAt: day * DAY });
    const gone = expired(shelf, day * DAY);
    shelf = shelf.filter((each) => !gone.includes(each));
  }
  expect(shelf.map(({ madeAt }) => 100 - madeAt / DAY)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 9, 16, 23, 30]);
});

test('an update backs the desk up before it migrates, while nobody is signed in', async () => {
  const old = await ownedOffice();
  await add(old, 'Sita');
  const updated = await old.restart({
    areas: [...OFFICE, area({ name: 'next', operations: {}, migrations: ['DELETE FROM pupil'] })],
  });
  await updated.host.open();
  expect(await updated.call('accounts.shelf')).toMatchObject([{ occasion: 'update' }]);

  const rolledBack = await updated.restart({ areas: OFFICE });
  rmSync(deskFileIn(rolledBack.folder));
  await restoreLatest(rolledBack);
  expect(namesOf(rolledBack, pupil)).toEqual(['Sita']);
});

test('a full disk is told as such, changes nothing, and the same save works once there is room', async () => {
  const app = await openOffice();
  const long = 'Sita'.repeat(100_000);
  app.store.db.pragma(`max_page_count = ${app.store.db.pragma('page_count', { simple: true })}`);
  const save = () => app.call('desk.saveDraft', { name: 'essay', json: JSON.stringify(long) });
  await expect(save()).rejects.toThrow('common.diskFull');
  app.store.db.pragma('max_page_count = 100000');
  await save();
  expect(await app.call('desk.draft', { name: 'essay' })).toContain(long);
});
