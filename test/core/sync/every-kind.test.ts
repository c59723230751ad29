import { expect, test } from 'vitest';
import { AREAS } from '#core/areas.ts';
import { same } from '#core/sync/merge.ts';
import { testDesk } from '#test/support/core.ts';
import { dumpOf, restore } from '#test/support/dump.ts';
import { joinedDesk, testServer } from '#test/support/servers.ts';

const contentsOf = ({ store }) =>
  Object.fromEntries([...store.kinds.values()].map((kind) => [kind.name, store.find(kind, 'ORDER BY id')]));

async function expectAlike(one, other) {
  for (const desk of [one, other, one]) await desk.sync();
  const [mine, theirs] = [contentsOf(one), contentsOf(other)];
  expect(Object.keys(mine).filter((name) => !same(mine[name], theirs[name]))).toEqual([]);
  for (const desk of [one, other]) {
    for (const state of ['pending', 'refused', 'conflict'])
      expect(await desk.call('sync.entries', { state })).toEqual([]);
    expect(await desk.call('sync.reconcile', { mode: 'check' })).toMatchObject({ findings: [], unreadable: [] });
  }
}

test('the work of every area goes from a desk that was alone to another, and back into a server that lost it', async () => {
  const alone = await testDesk();
  // The samples, written as real work.
  for (const area of AREAS) await area.sample?.(alone.host.context(alone.desk.person));
  expect(await alone.call('sync.reconcile', { mode: 'check' })).toMatchObject({ findings: [] });

  const server = await testServer();
  const empty = dumpOf(server);
  const first = await joinedDesk(server, undefined, { desk: alone });
  const second = await joinedDesk(server);
  await expectAlike(first, second);
  const counts = () => Object.values(contentsOf(second)).map(({ length }) => length);
  const before = counts();
  expect(before.filter(Boolean).length).toBeGreaterThan(12);

  await restore(server, empty);
  await first.call('sync.setUpServer', { postgres: server.postgres });
  await expectAlike(first, second);
  expect(counts()).toEqual(before);
});
