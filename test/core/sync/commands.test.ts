import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { runSql, testServer } from '#test/support/servers.ts';

test('from the command line a server is set up, and two desks join it, share a guide and are revoked', async () => {
  const server = await testServer({ setUp: false });
  const files = testFolder();
  const admin = (...args) =>
    changgu(join(files, 'no-desk'), ['server', ...args, '--postgres', server.postgres, '--json']);
  const [editor, counter] = [(await testDesk()).folder, (await testDesk()).folder];
  const json = async (folder, ...args) => {
    const { json: value, stderr } = await changgu(folder, [...args, '--json']);
    expect(value, stderr).toBeDefined();
    return value;
  };

  const setUps = await Promise.all([admin('setup'), admin('setup')]);
  expect(setUps.map(({ code, stderr }) => [code, stderr])).toEqual([
    [0, ''],
    [0, ''],
  ]);
  await admin('add-desk', '편집실', '--areas', 'guides, Review', '--out', join(files, 'editor.json'));
  const { code } = (await admin('add-desk', 'front', '--areas', 'counter')).json;
  expect(statSync(join(files, 'editor.json')).mode & 0o077).toBe(0);
  expect(await admin('add-desk', 'x', '--areas', 'kitchen')).toMatchObject({ code: 2 });

  const guide = { slug: 'bank', authored: 'ko', title: { ko: '통장' }, body: { ko: '은행에 갑니다.' } };
  writeFileSync(join(files, 'guides.jsonl'), JSON.stringify(guide));
  await json(editor, 'guides', 'import', join(files, 'guides.jsonl'));
  expect(await json(editor, 'status')).toMatchObject({ server: 'alone', refused: 0, conflicts: 0 });
  expect(await json(editor, 'join', join(files, 'editor.json'))).toMatchObject({ pending: 0, server: 'online' });
  await json(counter, 'join', code);

  await runSql(
    (await admin('add-site', 'www')).json.postgres,
    `UPDATE guide SET title = title || '{"en": "Bank"}', body = body || '{"en": "Go."}'`,
  );
  await json(counter, 'sync');
  expect(await json(counter, 'guides', 'list', '--lang', 'en')).toMatchObject([{ slug: 'bank', title: 'Bank' }]);
  expect(await json(counter, 'reconcile')).toMatchObject({ drift: 0 });

  await admin('revoke-desk', '편집실');
  const refused = await changgu(editor, ['sync']);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/^The server no longer accepts[^\n]*\n$/) });
  expect(await json(editor, 'status')).toMatchObject({ server: 'revoked' });

  const { password } = new URL(JSON.parse(readFileSync(join(files, 'editor.json'), 'utf8')).postgres);
  for (const name of ['desk.sqlite', 'desk.sqlite-wal'])
    expect(readFileSync(join(editor, name)).includes(password)).toBe(false);
});
