import * as fc from 'fast-check';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { AREAS } from '#core/areas.ts';
import { DAY } from '#core/calendar.ts';
import { expireOnTime } from '#core/reservations/area.ts';
import { testDesk } from '#test/support/core.ts';
import { cash, hold, inDays, pushOf, rent, requestOf, STOCK_IN_SQL, wifi } from '#test/support/reservations.ts';
import { joinedDesk, runSql, testServer } from '#test/support/servers.ts';

const areas = AREAS.filter(({ name }) => !['guides', 'students', 'marketplace'].includes(name));
const range = (length) => Array.from({ length }, (_, index) => index);
const SURGE = [
  { occupancy: 50, raise: 20 },
  { occupancy: 100, raise: 50 },
];

async function shop(options = {}) {
  const server = await testServer({ areas, ...options });
  await server.sql(STOCK_IN_SQL, ['phone', 1]);
  await server.sql(
    `INSERT INTO reservable (sku, type, name, units, overbooking, daily_price, surge)
     VALUES ('wifi', 'rental', 'wifi', 100, 10, 5000, $1), ('tablet', 'rental', 'tablet', 100, 0, 0, '[]')`,
    [JSON.stringify(SURGE)],
  );
  const confirmed = () => server.sql(`SELECT id, verdict FROM reservation WHERE verdict ->> 'status' = 'confirmed'`);
  const taken = async () =>
    Number((await server.sql('SELECT coalesce(sum(taken), 0) AS units FROM changgu.capacity'))[0].units);
  return { server, confirmed, taken };
}

/** Each list of orders goes over its own connection, all at once. The connections belong to ten desks. */
async function race(server, batches) {
  const desks = [];
  for (const _ of range(10)) desks.push(await server.addDesk(['counter']));
  const clients = batches.map((_, index) => new pg.Client(desks[index % desks.length].postgres));
  onTestFinished(() => Promise.all(clients.map((client) => client.end())));
  await Promise.all(clients.map((client) => client.connect()));
  const send = async (client, orders) => {
    const query = pushOf(orders.map((order) => requestOf(order)));
    // As a desk does, send again what had to wait too long for a lock.
    for (;;) {
      const answer = await client
        .query(query)
        .catch((error) => (error.code === '55P03' ? undefined : Promise.reject(error)));
      const outcomes = answer?.rows[0].outcomes;
      if (outcomes?.every(Boolean)) return outcomes;
    }
  };
  return (await Promise.all(clients.map((client, index) => send(client, batches[index])))).flat();
}

async function deskAt(server, options?) {
  const desk = await joinedDesk(server, ['counter'], options);
  await desk.sync();
  const act = (name, input?) => desk.call(`reservations.${name}`, input);
  const phone = async () => (await act('items')).find(({ sku }) => sku === 'phone');
  return { ...desk, act, phone, get: (id) => act('get', { id }) };
}

describe('PostgreSQL', () => {
  test('confirms exactly one of 50 concurrent requests for the last unit', async () => {
    const { server, confirmed } = await shop();
    await race(
      server,
      range(50).map((n) => [hold(`k${n}`)]),
    );
    expect(await confirmed()).toHaveLength(1);
    expect(await server.sql(`SELECT FROM reservation WHERE verdict ->> 'cause' = 'full'`)).toHaveLength(49);
    await expect(server.sql('UPDATE changgu.capacity SET taken = taken + 1')).rejects.toMatchObject({
      constraint: 'never_oversold',
    });
  });

  test('confirms 110 rentals of 100 units with 10% overbooking, at prices that rise as set', async () => {
    const { server, confirmed } = await shop();
    await race(
      server,
      range(10).map((desk) => range(13).map((n) => rent(`${desk}-${n}`, inDays(3)))),
    );
    const byPrice = Object.groupBy(await confirmed(), ({ verdict }) => verdict.rent);
    expect(Object.entries(byPrice).map(([price, rows]) => [price, rows.length])).toEqual([
      ['5000', 50],
      ['6000', 50],
      ['7500', 10],
    ]);
  });

  test('gives an order with one full day nothing', async () => {
    const { server, confirmed, taken } = await shop();
    const full = { key: 'full', lines: [{ sku: 'wifi', quantity: 110, from: inDays(5), to: inDays(5) }] };
    const week = { key: 'week', lines: ['tablet', 'wifi'].map((sku) => ({ sku, from: inDays(1), to: inDays(7) })) };
    await race(server, [[full, week]]);
    expect(await confirmed()).toMatchObject([{ id: 'full' }]);
    expect(await taken()).toBe(110);
  });

  test('makes one reservation of the same key sent 20 times', async () => {
    const { server, confirmed, taken } = await shop();
    await race(
      server,
      range(20).map(() => [rent('same', inDays(1))]),
    );
    expect([(await confirmed()).length, await taken()]).toEqual([1, 1]);
  });

  test('does not deadlock on overlapping ranges, whatever the order of their items', async () => {
    const { server, confirmed, taken } = await shop();
    const order = (desk, n) => {
      const skus = (desk + n) % 2 ? ['wifi', 'tablet'] : ['tablet', 'wifi'];
      return {
        key: `${desk}-${n}`,
        lines: skus.map((sku) => ({ sku, from: inDays((desk * 3 + n) % 9), to: inDays(((desk * 3 + n) % 9) + 9) })),
      };
    };
    await race(
      server,
      range(10).map((desk) => range(6).map((n) => order(desk, n))),
    );
    expect([(await confirmed()).length, await taken()]).toEqual([60, 1200]);
    expect(await server.sql('SELECT deadlocks::int FROM pg_stat_database WHERE datname = current_database()')).toEqual([
      { deadlocks: 0 },
    ]);
  });

  test('refuses illegal state changes, and lets nobody write their own verdict', async () => {
    const { server, confirmed } = await shop();
    await race(server, [[hold('held'), hold('refused')]]);
    const become = (id, ...states) =>
      server.sql('UPDATE reservation SET history = $2 WHERE id = $1', [
        id,
        JSON.stringify(requestOf(hold(id), states).history),
      ]);
    const illegal = { message: 'reservations.illegalChange' };

    await expect(become('held', 'awaiting', 'fulfilled')).rejects.toMatchObject(illegal);
    await expect(become('held', 'awaiting', 'cancelled', 'paid')).rejects.toMatchObject(illegal);
    await expect(become('held', 'awaiting', 'paid', 'fulfilled', 'returned')).rejects.toMatchObject(illegal);
    await expect(become('refused', 'awaiting', 'paid', 'fulfilled')).rejects.toMatchObject(illegal);
    await become('held', 'awaiting', 'paid');
    await expect(become('held', 'awaiting')).rejects.toMatchObject(illegal);
    await expect(become('held', 'awaiting', 'cancelled')).rejects.toMatchObject(illegal);

    await server.sql(`UPDATE reservation SET verdict = verdict || '{"status": "confirmed"}'`);
    expect(await confirmed()).toMatchObject([{ id: 'held' }]);
    const { postgres } = await server.addDesk(['counter']);
    await expect(runSql(postgres, 'UPDATE changgu.capacity SET taken = 0')).rejects.toMatchObject({ code: '42501' });
  });
});

describe('joined desks', () => {
  test('that both take a deposit for the last unit offline end with one confirmed, and one refund to make', async () => {
    const { server } = await shop({ redis: true });
    const [first, second] = [await deskAt(server), await deskAt(server)];
    const payment = { amount: 50_000, method: 'cash' };
    expect((await first.act('reserve', hold('a', { payment }))).status).toBe('requested');
    expect((await second.act('reserve', hold('b', { payment }))).status).toBe('requested');
    await expect(first.act('handOver', { id: 'a' })).rejects.toMatchObject({ code: 'reservations.notConfirmed' });

    await first.sync();
    // Flushing Redis changes nothing.
    await flush(server.redis.url);
    for (const desk of [second, first]) await desk.sync();
    for (const desk of [first, second]) {
      expect(await desk.get('a')).toMatchObject({ status: 'confirmed', state: 'paid', account: { toRefund: 0 } });
      expect(await desk.act('find', { show: 'refunds' })).toMatchObject([
        { id: 'b', status: 'refused', account: { toRefund: 50_000 } },
      ]);
    }
    expect(await second.call('sync.status')).toMatchObject({ pending: 0, refused: 0, conflicts: 0 });
  });

  test('can cancel a hold and give its unit to the next customer while offline', async () => {
    const desk = await deskAt((await shop()).server);
    await desk.act('reserve', hold('a'));
    await desk.sync();
    await desk.act('advance', { id: 'a', state: 'cancelled' });
    await desk.act('reserve', hold('b'));
    await desk.sync();
    expect((await desk.get('b')).status).toBe('confirmed');
  });

  test('expire a hold by the server’s clock, and honour a late payment while the unit is free', async () => {
    const { server, taken } = await shop();
    await server.sql(`UPDATE reservable SET hold_hours = 720 WHERE sku = 'wifi'`);
    const [desk, other] = [await deskAt(server), await deskAt(server)];
    await desk.act('reserve', hold('a'));
    await desk.act('reserve', rent('later', inDays(1)));
    await desk.sync();
    await other.sync();

    other.clock.now = Date.now() + 365 * DAY;
    await expireOnTime(other.desk);
    expect(await taken()).toBe(2);

    await server.sql(
      `CREATE OR REPLACE FUNCTION changgu.now_ms() RETURNS bigint LANGUAGE sql RETURN ${Date.now() + 3 * DAY}`,
    );
    await expireOnTime(other.desk);
    await other.sync();
    expect([(await other.get('a')).state, (await other.get('later')).state, await taken()]).toEqual([
      'expired',
      'awaiting',
      1,
    ]);

    await desk.act('pay', { id: 'a', tender: cash('late', 1000) });
    await desk.sync();
    expect([await desk.get('a'), await taken()]).toMatchObject([{ status: 'confirmed', state: 'paid' }, 2]);
  });

  test('keep one desk’s sale when another counts, and ask a person when both count', async () => {
    const { server, taken } = await shop();
    const [first, second] = [await deskAt(server), await deskAt(server)];
    const syncBoth = async () => {
      for (const desk of [first, second, first]) await desk.sync();
    };
    await first.act('reserve', hold('a'));
    await first.sync();
    await first.act('handOver', { id: 'a' });
    await second.act('setStock', { sku: 'phone', count: 5 });
    await syncBoth();
    expect([await first.phone(), await taken()]).toMatchObject([{ onHand: 4, held: 0, otherCount: null }, 0]);

    await first.act('setStock', { sku: 'phone', count: 8 });
    await second.act('setStock', { sku: 'phone', count: 9 });
    await syncBoth();
    expect(await first.phone()).toMatchObject({ onHand: 8, otherCount: 9 });
    await first.act('setStock', { sku: 'phone', count: 9 });
    await syncBoth();
    expect(await second.phone()).toMatchObject({ onHand: 9, otherCount: null });
  });

  test('a desk that joins has its counts reconciled, and its open reservations become requests again', async () => {
    const { server } = await shop();
    const alone = await testDesk({ areas });
    await alone.call('reservations.setStock', { sku: 'phone', count: 3 });
    for (const key of ['a', 'b']) await alone.call('reservations.reserve', hold(key));
    const desk = await deskAt(server, { desk: alone });
    expect(await desk.phone()).toMatchObject({ onHand: 1, held: 1, otherCount: 3 });
    expect((await desk.act('list')).map(({ status }) => status)).toEqual(['confirmed', 'refused']);
  });

  test('get the verdicts and prices that a desk alone gives', async () => {
    const orders = await fc.sample(
      fc.record({ from: fc.integer({ min: 1, max: 9 }), days: fc.nat(4), quantity: fc.integer({ min: 1, max: 3 }) }),
      { numRuns: 40, seed: 1 },
    );
    const { server } = await shop();
    const verdicts = [];
    for (const desk of [await testDesk({ areas }), await deskAt(server)]) {
      await desk.call(
        'reservations.saveItem',
        wifi({ units: 13, overbooking: 15, dailyPrice: 3333, deposit: 100, surge: SURGE }),
      );
      for (const [n, { from, days, quantity }] of orders.entries()) {
        await desk.call('reservations.reserve', {
          key: `k${n}`,
          lines: [{ sku: 'wifi', quantity, from: inDays(from), to: inDays(from + days) }],
        });
      }
      await desk.sync?.();
      verdicts.push(
        (await desk.call('reservations.list')).map(({ status, account }) =>
          status === 'confirmed' ? account.total : status,
        ),
      );
    }
    expect(verdicts[1]).toEqual(verdicts[0]);
    expect(verdicts[0]).toContain('refused');
  });

  test('share a price sheet, and its undoing', async () => {
    const { server } = await shop();
    const [first, second] = [await deskAt(server), await deskAt(server)];
    const { sheet } = await first.call('catalog.import', {
      content: '통신사,요금제,월정액,가입유형\nKT,선불,39600,신규',
    });
    for (const desk of [first, second]) await desk.sync();
    expect(await second.call('catalog.list')).toMatchObject([{ plan: '선불' }]);
    await second.call('catalog.undo', { id: sheet });
    for (const desk of [second, first]) await desk.sync();
    expect(await first.call('catalog.list')).toEqual([]);
  });
});

async function flush(url) {
  const { Redis } = await import('ioredis');
  const redis = new Redis(url);
  await redis.flushall();
  redis.disconnect();
}
