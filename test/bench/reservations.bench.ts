// Fifty customers at a time compete for one item on a durable PostgreSQL; then availability at two sizes.
import assert from 'node:assert/strict';
import { randomInt, randomUUID } from 'node:crypto';
import pg from 'pg';
import { daysFrom } from '#core/reservations/capacity.ts';
import { itemKind } from '#core/reservations/kinds.ts';
import { interleave, report, scaled } from '#test/support/bench.ts';
import { openDesk } from '#test/support/desk.ts';
import { startPostgres } from '#test/support/local-servers.ts';
import { inDays, pushOf, requestOf, STOCK_IN_SQL } from '#test/support/reservations.ts';
import { openServer } from '#test/support/servers.ts';

const CUSTOMERS = 50;
const DESKS = 5;
const REQUESTS = Math.max(2 * CUSTOMERS, scaled(600));
/** The last tenth of the requests find nothing left. */
const UNITS = Math.floor(REQUESTS * 0.9);

const cluster = await startPostgres({ durable: true });
const server = await openServer({ cluster });
await server.sql(`
  CREATE SCHEMA peer;
  CREATE TABLE peer.stock (sku text PRIMARY KEY, free integer NOT NULL CHECK (free >= 0), version integer NOT NULL DEFAULT 0);
  CREATE TABLE peer.booking (key text PRIMARY KEY, sku text NOT NULL, confirmed boolean NOT NULL)`);
const owner = new pg.Pool({ connectionString: server.postgres, max: DESKS });
const desks = [];
for (let desk = 0; desk < DESKS; desk++) {
  desks.push(new pg.Client((await server.addDesk(['counter'])).postgres));
  await desks[desk].connect();
}

/** As a desk's write-log does, sends together the requests that were made while its last push was under way. */
function pusher(client, most) {
  const waiting = [];
  let sending;
  async function send() {
    while (waiting.length > 0) {
      const batch = waiting.splice(0, most);
      await client.query(pushOf(batch.map(({ request }) => request)));
      for (const { resolve } of batch) resolve();
    }
    sending = undefined;
  }
  return (request) =>
    new Promise((resolve) => {
      waiting.push({ request, resolve });
      sending ??= send();
    });
}

function throughDesks(most) {
  const pushers = desks.map((client) => pusher(client, most));
  return {
    stock: (sku) => owner.query(STOCK_IN_SQL, [sku, UNITS]),
    reserve: (sku, customer) => pushers[customer % DESKS](requestOf({ key: randomUUID(), lines: [{ sku }] })),
    confirmed: `SELECT count(*)::int FROM reservation WHERE lines -> 0 ->> 'sku' = $1 AND verdict ->> 'status' = 'confirmed'`,
  };
}

const prepared =
  (name, text) =>
  (client, ...values) =>
    client.query({ name, text, values });
const lock = prepared('lock', 'SELECT free FROM peer.stock WHERE sku = $1 FOR UPDATE');
const read = prepared('read', 'SELECT free, version FROM peer.stock WHERE sku = $1');
const take = prepared(
  'take',
  'UPDATE peer.stock SET free = free - 1, version = version + 1 WHERE sku = $1 AND version = coalesce($2, version)',
);
const book = prepared('book', 'INSERT INTO peer.booking VALUES ($1, $2, $3)');

/** `decide` runs in a transaction, and says whether a unit was taken. */
function peer(decide) {
  return {
    stock: (sku) => owner.query('INSERT INTO peer.stock VALUES ($1, $2)', [sku, UNITS]),
    async reserve(sku) {
      const client = await owner.connect();
      await client.query('BEGIN');
      await book(client, randomUUID(), sku, await decide(client, sku));
      await client.query('COMMIT');
      client.release();
    },
    confirmed: 'SELECT count(*)::int FROM peer.booking WHERE sku = $1 AND confirmed',
  };
}

const contenders = {
  ours: throughDesks(Infinity),
  singly: throughDesks(1),
  locking: peer(
    async (client, sku) => (await lock(client, sku)).rows[0].free > 0 && Boolean(await take(client, sku, null)),
  ),
  optimistic: peer(async (client, sku) => {
    for (;;) {
      const [{ free, version }] = (await read(client, sku)).rows;
      if (free === 0) return false;
      if ((await take(client, sku, version)).rowCount === 1) return true;
    }
  }),
};

const rush = ([name, { stock, reserve, confirmed }]) => [
  name,
  async (round) => {
    const sku = `${name}-${round}`;
    await stock(sku);
    let left = REQUESTS;
    const customer = async (_, number) => {
      while (left-- > 0) await reserve(sku, number);
    };
    await Promise.all(Array.from({ length: CUSTOMERS }, customer));
    assert.equal((await owner.query(confirmed, [sku])).rows[0].count, UNITS, `${name} sold a wrong number`);
  },
];
const times = await interleave(Object.fromEntries(Object.entries(contenders).map(rush)), { rounds: 5, warmUp: 1 });
const note = `${REQUESTS} requests for ${UNITS} units, ${CUSTOMERS} at a time over ${DESKS} connections, fsync on, none oversold`;
report({
  name: 'reservations',
  ours: times.ours.median,
  peer: times.locking.median,
  goal: 2,
  note: `against SELECT … FOR UPDATE; ${note}`,
});
report({
  name: 'reservations-optimistic',
  ours: times.ours.median,
  peer: times.optimistic.median,
  note: 'against a version column with retries',
});
report({
  name: 'reservations-singly',
  ours: times.singly.median,
  peer: times.locking.median,
  note: 'one request a push, against SELECT … FOR UPDATE',
});
await Promise.all([owner.end(), ...desks.map((client) => client.end())]);
await cluster.stop();

/** Every item has something booked on every one of 730 days. The tally is filled directly, since only it is read. */
async function rentalDesk(items) {
  const desk = await openDesk();
  await desk.store.write((tx) => {
    for (let item = 0; item < items; item++)
      tx.put(itemKind, { sku: `item-${item}`, type: 'rental', name: `item ${item}`, units: 9 });
    desk.store
      .sql(
        `INSERT INTO units_taken SELECT reservable.id, value, 1 + abs(random() % 9) FROM reservable CROSS JOIN json_each(?) ORDER BY reservable.id`,
      )
      .run(JSON.stringify(daysFrom(inDays(0), inDays(729))));
  });
  return Object.assign(desk, {
    lookUp() {
      const first = randomInt(700);
      return desk.call('reservations.availability', {
        sku: `item-${randomInt(items)}`,
        span: { from: inDays(first), to: inDays(first + 29) },
      });
    },
  });
}
const [large, small] = [await rentalDesk(scaled(5000)), await rentalDesk(scaled(500))];
const lookUps = await interleave({ large: large.lookUp, small: small.lookUp }, { rounds: 2000, warmUp: 100 });
report({
  name: 'availability',
  ours: lookUps.large.median,
  peer: lookUps.small.median,
  goal: 0.5,
  note: `a month of one of ${scaled(5000)} items × 730 days, against a tenth of the items`,
});
await Promise.all([large.close(), small.close()]);
