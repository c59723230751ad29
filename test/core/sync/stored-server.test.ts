// The fixture is `pg_dump --no-owner --no-acl` of a server that holds the samples. Every later version must open it.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { AREAS } from '#core/areas.ts';
import { setUpServer } from '#core/server/administration.ts';
import { restore } from '#test/support/dump.ts';
import { fixture } from '#test/support/scratch.ts';
import { joinedDesk, testServer } from '#test/support/servers.ts';

test('a server dumped by version 0.1 is migrated, and a desk gets every record of it', async () => {
  const server = await testServer({ setUp: false });
  await restore(server, `SET ROLE ${server.database};\n${gunzipSync(readFileSync(fixture('server-0.1.sql.gz')))}`);
  const dumped = await server.sql('SELECT kind, count(*)::int FROM changgu.change WHERE NOT deleted GROUP BY kind');
  expect(dumped.length).toBeGreaterThan(12);

  await setUpServer(server, AREAS);
  // So that the rows which desks keep for a limited time are still among those they hold.
  await server.sql('UPDATE listing SET touched_at = changgu.now_ms()');
  const { store, call } = await joinedDesk(server);
  expect(dumped.map(({ kind }) => ({ kind, count: store.count(store.kinds.get(kind)) }))).toEqual(dumped);
  expect(await call('sync.reconcile', { mode: 'check' })).toMatchObject({ drift: 0, unreadable: [] });
});
