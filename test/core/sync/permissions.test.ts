// What someone can do in psql with a desk's own credentials, against the real schema.
import { once } from 'node:events';
import pg from 'pg';
import { afterAll, expect, test } from 'vitest';
import { AREAS } from '#core/areas.ts';
import { revokeMember, setUpServer } from '#core/server/administration.ts';
import { dumpOf, restore } from '#test/support/dump.ts';
import { pushByHand } from '#test/support/push.ts';
import { joinedDesk, openServer, runSql } from '#test/support/servers.ts';

const NAME = 'Dilnoza Karimova';

const server = await openServer();
afterAll(() => server.close());
const office = await joinedDesk(server, ['advising', 'review', 'guides', 'admin'], { name: 'office' });
const put = (kind, fields) => office.store.write((tx) => tx.put(office.store.kinds.get(kind), fields));
const photo = await office.store.write((tx) => tx.attach(office.store.kinds.get('student'), Buffer.from(NAME)));
const student = await put('student', { nameLatin: NAME, photo });
await put('listing', { key: 'bike', seller: 'lan', title: { en: 'Bike' } });
await put('guide', { slug: 'bank', title: { en: 'Bank' }, body: { en: 'Go.' } });
await office.sync();

const counter = await server.addDesk(['counter'], 'front');
const asCounter = (sql, params?) => runSql(counter.postgres, sql, params);
const roleOf = ({ postgres }) => new URL(postgres).username;
const DENIED = /permission denied|must be owner|must have admin|sync\.areaMissing/;

async function pushAsCounter(kind, action, record, fields) {
  const [known] = await server.sql(`SELECT row_version FROM ${kind} WHERE id = $1`, [record]);
  const change = { record, base: Number(known?.row_version ?? 0), fields };
  return (await pushByHand(counter, office.store.kinds.get(kind), action, change)) ?? 'applied';
}

test('a counter desk finds no student in any table or view that it can read', async () => {
  const relations = await server.sql(
    `SELECT oid::regclass::text AS name FROM pg_class
     WHERE relkind IN ('r', 'v', 'm') AND relnamespace IN ('public'::regnamespace, 'changgu'::regnamespace)`,
  );
  const client = new pg.Client(counter.postgres);
  await client.connect();
  const seen = {};
  for (const { name } of [...relations, { name: 'pg_stats' }, { name: 'pg_stat_activity' }]) {
    seen[name] = await client.query(`SELECT t::text FROM ${name} t`).then(
      ({ rows }) => rows,
      ({ code }) => code,
    );
  }
  await client.end();
  expect(seen).toMatchObject({
    student: '42501',
    'changgu.change': '42501',
    guide_draft: '42501',
    guide: [{}],
    audit: [],
  });
  for (const secret of [NAME, student.id]) expect(JSON.stringify(seen)).not.toContain(secret);
});

test('nor through any function, nor in the change log', async () => {
  for (const call of [
    `records('student', '[["${student.id}", 0]]')`,
    `inventory('student', '', 10)`,
    `get_attachment('student', '${photo}')`,
    `records_of_student('[["${student.id}", 0]]')`,
    `records('guide''); SELECT * FROM student; --', '[]')`,
  ]) {
    await expect(asCounter(`SELECT changgu.${call}`), call).rejects.toThrow(DENIED);
  }
  expect(await asCounter(`SELECT changgu.get_attachment('guide', $1) AS bytes`, [photo])).toEqual([{ bytes: null }]);
  const [{ changes }] = await asCounter(`SELECT changgu.changes('1:1:', 1000)`);
  expect(Object.keys(changes.heads)).toContain('guide');
  expect(JSON.stringify(changes)).not.toMatch(new RegExp(`student|listing|${student.id}`));
});

test('it cannot decide a listing or change a guide', async () => {
  await expect(asCounter(`UPDATE listing SET status = 'approved'`)).rejects.toThrow(DENIED);
  await expect(asCounter(`UPDATE guide SET title = '{}'`)).rejects.toThrow(DENIED);
  await expect(pushAsCounter('listing', 'update', 'bike', { status: 'approved' })).rejects.toThrow(DENIED);
  await expect(pushAsCounter('guide', 'delete', 'bank', null)).rejects.toThrow(DENIED);
  expect(await server.sql('SELECT status FROM listing')).toEqual([{ status: 'pending' }]);
});

test('it writes only through functions, and never as another desk', async () => {
  for (const sql of [
    `SET ROLE ${roleOf(office)}`,
    `SET SESSION AUTHORIZATION ${roleOf(office)}`,
    `UPDATE changgu.member SET areas = '{advising}'`,
    `DELETE FROM quote`,
    `CREATE TABLE mine ()`,
    `CREATE TEMP TABLE member ()`,
    `CREATE SCHEMA mine`,
    `CREATE FUNCTION changgu.mine() RETURNS int RETURN 1`,
    `ALTER TABLE audit DISABLE ROW LEVEL SECURITY`,
  ]) {
    await expect(asCounter(sql), sql).rejects.toThrow(DENIED);
  }
  const deed = { at: 1, desk: 'office', person: 'x', action: 'view', kind: 'desk', count: 0, records: [] };
  await pushAsCounter('audit', 'insert', 'forged', { ...deed, written_by: roleOf(office) });
  expect(await server.sql(`SELECT desk, written_by FROM audit WHERE id = 'forged'`)).toEqual([
    { desk: 'front', written_by: roleOf(counter) },
  ]);
});

test("it cannot alter the audit trail, its own entries or another desk's", async () => {
  const trail = () => server.sql('SELECT * FROM audit ORDER BY id');
  const deed = { at: 1, desk: '', person: 'x', action: 'print', kind: 'desk', count: 0, records: [] };
  expect(await pushAsCounter('audit', 'insert', 'own', deed)).toBe('applied');
  const before = await trail();
  for (const sql of [`UPDATE audit SET person = 'y'`, 'DELETE FROM audit', 'TRUNCATE audit']) {
    await expect(asCounter(sql), sql).rejects.toThrow(DENIED);
  }
  for (const { id } of before) {
    expect(await pushAsCounter('audit', 'update', id, deed)).toBe('sync.neverChanges');
    expect(await pushAsCounter('audit', 'delete', id, null)).toBe('sync.neverChanges');
    await pushAsCounter('audit', 'insert', id, deed);
  }
  expect(await trail()).toEqual(before);
});

test('every function that runs as its owner has a fixed search path, and none is open to just any role', async () => {
  const loose = await server.sql(
    `SELECT proname FROM pg_proc WHERE pronamespace = 'changgu'::regnamespace AND (
       prosecdef AND coalesce(proconfig::text, '') !~ 'search_path' OR has_function_privilege('public', oid, 'EXECUTE'))`,
  );
  expect(loose).toEqual([]);
});

test('a revoked desk is cut off at once, open connections too, and a restore does not let it back in', async () => {
  const lost = await joinedDesk(server, ['advising']);
  const dump = dumpOf(server);
  const open = new pg.Client(lost.postgres);
  await open.connect();
  await open.query(`BEGIN; SELECT FROM student`);
  const ended = once(
    open.on('error', () => {}),
    'error',
  );
  await revokeMember(server, lost.name, AREAS);
  expect(await ended).toMatchObject([{ code: '57P01' }]);
  await expect(lost.sync()).rejects.toThrow('sync.revoked');
  expect(await lost.call('sync.status')).toMatchObject({ server: 'revoked' });

  await restore(server, dump);
  await setUpServer(server, AREAS);
  await expect(runSql(lost.postgres, 'SELECT 1')).rejects.toThrow(/password authentication failed/);
  expect(await server.sql('SELECT revoked FROM changgu.member WHERE name = $1', [lost.name])).toEqual([
    { revoked: true },
  ]);
});
