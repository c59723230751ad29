import { execFileSync } from 'node:child_process';
import { chownSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { setUpServer } from '#core/server/administration.ts';
import { configOf, Connection } from '#core/server/connection.ts';
import { askServer } from '#core/server/membership.ts';
import { inTurn, twoDesks } from '#test/core/sync/desks.ts';
import { SETTLED, ticket } from '#test/core/sync/shop.ts';
import { eventually, runSql, startPostgres } from '#test/support/local-servers.ts';

const stateOf = async (desk) => (await desk.call('sync.status')).server;
const becomes = (desk, state) => eventually(async () => (await stateOf(desk)) === state);

const killSessions = (server, desk) =>
  server.sql('SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = $1', [
    new URL(desk.postgres).username,
  ]);

test('a connection that goes silent with no reset is ended by a deadline, and the next attempt uses a new one', async () => {
  const { a, titles } = await twoDesks();
  await a.retitle('visa', { en: 'Visa' });
  const before = a.proxy.connections;
  a.proxy.at('changgu.push', 'silence');
  await a.call('sync.now', { deadline: 700 });
  expect(a.proxy.connections - before).toBeGreaterThanOrEqual(2);
  expect(await titles()).toEqual({ visa: { en: 'Visa' } });
});

test('an entry whose reply was lost applies once', async () => {
  const { server, a } = await twoDesks();
  await a.put(ticket, { key: 'k' });
  a.proxy.at('changgu.push', 'loseReply');
  await expect(a.sync()).rejects.toThrow('sync.offline');
  await server.sql(`UPDATE ticket SET status = 'served'`);
  await a.sync();
  expect([a.store.find(ticket), await a.counts()]).toMatchObject([[{ number: 1, status: 'served' }], SETTLED]);
});

test('the server may kill an idle or a checked-out connection', async () => {
  const { server, a, titles } = await twoDesks();
  const faults = [];
  a.host.on('fault', (error) => faults.push(error)).serve();
  await askServer(a.desk, 'SELECT 1', [], 30_000);
  await eventually(
    async () => (await server.sql(`SELECT FROM pg_stat_activity WHERE query ~ '^SELECT changgu.changes'`)).length > 0,
  );
  await killSessions(server, a);

  a.proxy.at('changgu.push', () => killSessions(server, a));
  await a.retitle('visa', { en: 'Visa' });
  await eventually(async () => 'visa' in (await titles()));
  await becomes(a, 'online');
  expect([a.proxy.struck, faults]).toEqual([1, []]);
  expect(await askServer(a.desk, 'SELECT 1 AS one', [], 30_000)).toEqual([{ one: 1 }]);
});

test('an open app that missed the notice of a newer set-up sends nothing, and is told that it is too old', async () => {
  const { server, a, titles } = await twoDesks();
  a.host.serve();
  await a.retitle('bank', { en: 'Bank' });
  await eventually(async () => 'bank' in (await titles()));
  await server.sql(`UPDATE changgu.kind SET fields = fields || '{tags}' WHERE name = 'page'`);
  await a.retitle('visa', { en: 'Visa' });
  await becomes(a, 'outdated');
  expect([Object.keys(await titles()), (await a.counts()).pending]).toEqual([['bank'], 1]);
});

test('while the server answers 57P03 the app says starting, and it resumes by itself', async () => {
  const { a, titles } = await twoDesks();
  a.proxy.mode = 'starting';
  a.clock.now = 1000;
  await a.retitle('visa', { en: 'Visa' });
  a.host.serve();
  await becomes(a, 'starting');
  a.clock.now = 300_000;
  const attempts = a.proxy.connections;
  await eventually(() => a.proxy.connections > attempts);
  expect(await a.call('sync.status')).toMatchObject({ server: 'starting', since: 1000, pending: 1 });
  a.proxy.plugIn();
  await eventually(async () => 'visa' in (await titles()));
  await becomes(a, 'online');
});

test.for([
  ['starting', 'sync.starting'],
  ['silent', 'sync.offline'],
  ['refuse', 'sync.offline'],
])('a command gives up on a server that stays %s, after a bounded number of attempts', async ([mode, code]) => {
  const { a } = await twoDesks();
  const before = a.proxy.connections;
  a.proxy.mode = mode;
  await expect(a.call('sync.now', { retries: 1, deadline: mode === 'silent' ? 200 : undefined })).rejects.toThrow(code);
  expect(a.proxy.connections - before).toBe(2);
  expect(await askServer(a.desk, 'SELECT 1', [], 100)).toBeUndefined();
});

test.for(['stall', 'silenceAfter'])(
  'a desk that sleeps in the middle of a push (%s) holds up no other',
  async (fault) => {
    const { server, a, b, titles } = await twoDesks({ pages: ['visa'] });
    await a.retitle('visa', { ko: '잠' });
    const asleep = Promise.withResolvers();
    a.proxy.at('changgu.push', () => (asleep.resolve(), fault));
    const sleeping = a.sync().catch((error) => error.code);
    await asleep.promise;
    await b.retitle('visa', { en: 'Awake' });
    await b.sync();
    expect((await titles()).visa.en).toBe('Awake');

    a.proxy.cutAll();
    expect(await sleeping).toBe('sync.offline');
    await inTurn(a, b);
    expect(b.title('visa')).toEqual({ ko: '잠', en: 'Awake' });
    const limits = `SELECT current_setting('statement_timeout') AS a, current_setting('idle_in_transaction_session_timeout') AS b`;
    expect(await runSql(a.postgres, limits)).toEqual([{ a: '30s', b: '30s' }]);
    expect(
      await server.sql(`SELECT FROM pg_stat_activity WHERE datname = current_database() AND state ~ 'in transaction'`),
    ).toEqual([]);
  },
);

test('beyond loopback TLS is verified, whatever the address asks for', async () => {
  const inClear = { postgres: 'postgres://127.0.0.1:1/shop', redis: 'redis://cache.example' };
  await expect(setUpServer(inClear, [])).rejects.toThrow('sync.redisInClear');
  for (const url of [
    'db.example/shop?sslmode=disable',
    'db.example/shop?sslmode=no-verify',
    '127.0.0.1/shop?host=db.example',
  ]) {
    expect(configOf({ postgres: `postgres://desk:secret@${url}` }).ssl).toMatchObject({ rejectUnauthorized: true });
  }
  expect(configOf({ postgres: 'postgres://desk@localhost/shop' }).ssl).toBe(false);
});

test("a certificate is trusted only from the given authority, and only for the server's own name", async () => {
  const cluster = await startPostgres();
  onTestFinished(() => cluster.stop());
  const connect = (host, ca?) =>
    Connection.open({ postgres: `${cluster.urlOf().replace('127.0.0.1', host)}?sslmode=require`, ca }).then(
      (server) =>
        server.query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()').finally(() => server.close()),
      (error) => error.code,
    );
  expect(await connect('127.0.0.1')).toBe('sync.untrusted');

  const [key, certificate] = ['server.key', 'server.crt'].map((name) => join(cluster.folder, 'data', name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=shop -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'ignore' });
  chownSync(key, statSync(cluster.folder).uid, -1);
  await runSql(cluster.urlOf(), 'ALTER SYSTEM SET ssl = on');
  await runSql(cluster.urlOf(), 'SELECT pg_reload_conf()');

  const ca = readFileSync(certificate, 'utf8');
  await eventually(async () => expect(await connect('127.0.0.1', ca)).toEqual([{ ssl: true }]));
  expect([await connect('127.0.0.1'), await connect('localhost', ca)]).toEqual(['sync.untrusted', 'sync.untrusted']);
});
