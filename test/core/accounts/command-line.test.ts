import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AREAS } from '#core/areas.ts';
import { changgu, testFolder } from '#test/support/core.ts';
import { filesHolding } from '#test/support/scratch.ts';
import { launch, ownedOffice, PASSWORD } from './office.ts';

const STUDENT = 'Qodirova Zulfiya';
const tablesOf = ({ store }) =>
  [...store.kinds.values()].filter(({ quiet }) => !quiet).map((kind) => [kind.name, store.find(kind)]);
const pendingOf = ({ store }) => store.values(`SELECT id FROM write_log WHERE kind NOT IN ('audit', 'account')`);

function resumeFile() {
  const path = join(testFolder(), 'resume.json');
  writeFileSync(
    path,
    JSON.stringify({ basics: { name: STUDENT, email: 'zulfiya@example.org', summary: '성실합니다' } }),
  );
  return path;
}

test('a stolen computer gives no name away: not in the database, its log, a cached PDF, a draft or a backup', async () => {
  const app = await ownedOffice({ areas: AREAS });
  expect((await changgu(app.folder, ['students', 'import', resumeFile()])).stderr).toBe('');
  expect((await changgu(app.folder, ['students', 'export', testFolder()])).stderr).toBe('');
  const { id: visitId } = await app.call('counter.openVisit');
  const consent = await app.call('accounts.consent', { purpose: 'contact', language: 'vi' });
  await app.call('counter.saveContact', { visitId, name: '응우옌티란', reach: '010-5555-0199', consent });
  await app.call('desk.saveDraft', { name: 'note', json: JSON.stringify(`${STUDENT} called`) });
  await app.call('accounts.backUpDaily');
  await app.call('accounts.backUp', { path: join(app.folder, 'by-hand.changgu') });
  app.host.removeAllListeners('fault').report(new Error(STUDENT));
  expect(app.store.value('SELECT count(*) FROM attachment')).toBeGreaterThan(0);

  const secrets = [
    'Zulfiya',
    'zulfiya',
    '성실합니다',
    '응우옌티란',
    '5555-0199',
    '박사장',
    '%PDF-',
    PASSWORD,
    app.recoveryKey,
  ];
  const leaks = () =>
    secrets.flatMap((secret) => filesHolding(app.folder, secret).map((file) => `${secret} in ${file}`));
  expect(leaks()).toEqual([]);
  await app.host.close();
  expect(leaks()).toEqual([]);
  expect(filesHolding(app.folder, visitId)).toContain('desk.sqlite');
});

test('backup and restore bring a desk back whole in an empty folder, by password and by recovery key', async () => {
  const [folder, file] = [testFolder(), join(testFolder(), 'desk.changgu')];
  const { recoveryKey } = (await changgu(folder, ['init', '--owner', '박사장', '--json'])).json;
  await changgu(folder, ['students', 'import', resumeFile()]);
  expect((await changgu(folder, ['backup', file, '--json'])).json.bytes).toBe(readFileSync(file).length);

  const open = async (place, password) => {
    const app = launch({ folder: place, areas: AREAS });
    await app.call('accounts.signIn', { password });
    return app;
  };
  const original = await open(folder, PASSWORD);
  expect(await changgu(folder, ['restore', file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is open'),
  });

  const byKey = { CHANGGU_RECOVERY_KEY: recoveryKey, CHANGGU_PASSWORD: 'a new password' };
  for (const env of [{ CHANGGU_PASSWORD: PASSWORD }, byKey]) {
    const empty = join(testFolder(), 'new');
    expect(await changgu(empty, ['restore', file], env)).toMatchObject({ code: 0, stderr: '' });
    const restored = await open(empty, env.CHANGGU_PASSWORD);
    expect((await restored.call('students.list', {})).rows).toMatchObject([{ name: STUDENT }]);
    expect(tablesOf(restored)).toEqual(tablesOf(original));
    expect(pendingOf(restored)).toEqual(pendingOf(original));
  }
  const guessed = await changgu(testFolder(), ['restore', file], { CHANGGU_PASSWORD: 'a guess' });
  expect(guessed).toMatchObject({ code: 1, stderr: expect.stringContaining('password is wrong') });
});

test('the command line holds a person to their roles, as the window does', async () => {
  const app = await ownedOffice({ areas: AREAS });
  await app.call('accounts.addPerson', { name: 'Lan', roles: ['counter'], password: PASSWORD });
  const asLan = (...args) => changgu(app.folder, args, { CHANGGU_USER: 'Lan' });
  expect((await asLan('catalog', 'list', '--json')).json).toEqual([]);
  expect(await asLan('students', 'list')).toMatchObject({ code: 1, stderr: expect.stringContaining('does not allow') });
  const unasked = await changgu(app.folder, ['catalog', 'list'], { CHANGGU_PASSWORD: '' });
  expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining('CHANGGU_PASSWORD') });
});
