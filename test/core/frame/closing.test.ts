import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { area } from '#core/area.ts';
import { THE_APP } from '#core/host.ts';
import { nothing, operation } from '#core/operation.ts';
import { testDesk } from '#test/support/core.ts';

const CANCELLED = { failure: { code: 'common.cancelled', params: {} } };

/** A desk with one operation, which reads the store once `gate` has opened. */
async function deskWithGate() {
  const [gate, reached] = [Promise.withResolvers(), Promise.withResolvers()];
  const pass = () => (reached.resolve(), gate.promise);
  const read = operation({
    input: nothing,
    permission: 'signedIn',
    run: (_, { store }) => pass().then(() => store.value('SELECT 7')),
  });
  const app = await testDesk({ areas: [area({ name: 'gated', operations: { read } })] });
  const faults = [];
  app.host.on('fault', (error) => faults.push(error));
  return { ...app, pass, faults, open: gate.resolve, reached: reached.promise };
}

test('periodic work that is under way has its store until it ends, and none begins meanwhile', async () => {
  const { host, desk, pass, open, reached, faults } = await deskWithGate();
  const seen = [];
  desk.every(20, () => seen.push('begun late'));
  desk.every(1, () => pass().then(() => seen.push(host.context().store.value('SELECT 7'))));
  await reached;
  seen.length = 0;
  const closed = host.close();
  await sleep(50);
  open();
  await closed;
  expect([seen, faults, desk.store.db.open]).toEqual([[7], [], false]);
});

test('replacing the desk is not held up by periodic work that goes on to call an operation', async () => {
  const { host, desk, pass, open, reached } = await deskWithGate();
  let outcome;
  desk.every(1, () =>
    pass().then(async () => (outcome = await host.call('gated.read', undefined, { person: THE_APP }))),
  );
  await reached;
  const replaced = host.replaceDesk(() => 'swapped');
  const asked = host.call('gated.read');
  open();
  expect([await replaced, outcome, await asked]).toMatchObject(['swapped', CANCELLED, { value: 7 }]);
});

test('a call whose desk closes under it is cancelled, and is no fault', async () => {
  const { host, open, reached, faults } = await deskWithGate();
  const asked = host.call('gated.read');
  await reached;
  await host.close();
  open();
  expect([await asked, faults]).toEqual([CANCELLED, []]);
});
