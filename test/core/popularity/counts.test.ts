import { Client } from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { popularity } from '#core/popularity/area.ts';
import { countsOf, countView, isLiked, setLiked } from '#core/popularity/counts.ts';
import { exchangeCounts, flush } from '#core/popularity/exchange.ts';
import { OPEN_KEY, Tally } from '#core/popularity/tally.ts';
import { joinedAs, membership } from '#core/server/membership.ts';
import { openRedis } from '#core/server/redis.ts';
import { testDesk } from '#test/support/core.ts';
import { eventually, runSql, testServer } from '#test/support/servers.ts';

const areas = [popularity];

async function countingDesk(server?) {
  const { desk, host, store } = await testDesk({ areas });
  const join = async (to) => {
    const address = await to.addDesk(['counter']);
    await store.write((tx) => {
      tx.set(joinedAs, address.name);
      tx.set(membership, { ...address, redis: to.redis?.url ?? null });
    });
  };
  if (server) await join(server);
  return {
    host,
    store,
    join,
    view: () => countView(host.context(), 'guide', 'visa'),
    exchange: () => exchangeCounts(desk),
    counts: () => countsOf(store, 'guide', 'visa'),
  };
}

async function redisAt(url) {
  const redis = await openRedis(url);
  onTestFinished(() => redis.disconnect());
  return redis;
}

async function askAt({ postgres }) {
  const client = new Client(postgres);
  await client.connect();
  onTestFinished(() => client.end());
  return async (sql, params) => (await client.query(sql, params)).rows;
}

const storedViews = async (server) => Number((await server.sql('SELECT sum(views) FROM popularity'))[0].sum);

test('a desk alone counts views, and each person’s like once', async () => {
  const { host, view, counts } = await countingDesk();
  const [mina, bao] = ['mina', 'bao'].map((id) => host.context({ id, name: id, roles: ['counter'] }));
  await view();
  for (const person of [mina, mina, bao]) await setLiked(person, 'guide', 'visa', true);
  expect(counts()).toEqual({ views: 1, likes: 2 });
  for (const person of [mina, mina]) await setLiked(person, 'guide', 'visa', false);
  expect([counts().likes, isLiked(mina, 'guide', 'visa'), isLiked(bao, 'guide', 'visa')]).toEqual([1, false, true]);
});

test.each([true, false])('what desks counted, alone or joined, adds up on each of them (Redis: %s)', async (redis) => {
  const server = await testServer({ areas, redis });
  const [early, joined] = [await countingDesk(), await countingDesk(server)];
  for (const desk of [early, early, joined]) await desk.view();
  await early.join(server);
  for (const desk of [early, joined, early, joined]) await desk.exchange();
  expect([early.counts().views, joined.counts().views, await storedViews(server)]).toEqual([3, 3, 3]);
});

test('a website counts through the documented key, and its mistakes spoil nothing', async () => {
  const server = await testServer({ areas, redis: true });
  const site = await redisAt(server.redis.url);
  await site.hincrby('{changgu}:counts', 'views:guide:visa', 5);
  await site.hset(OPEN_KEY, 'nonsense', 1, 'likes:guide:visa', 'many');
  const desk = await countingDesk(server);
  await desk.exchange();
  expect(desk.counts()).toEqual({ views: 5, likes: 0 });
  await expect(runSql((await server.addSite()).postgres, 'UPDATE popularity SET views = 9')).rejects.toThrow(
    'permission denied',
  );
});

test('a read is stored plus pending, also when a flush comes between its two halves', async () => {
  const server = await testServer({ areas, redis: true });
  const [tally, ask] = [new Tally(await redisAt(server.redis.url)), await askAt(await server.addDesk())];
  const total = async (batches) => {
    const [{ stored, pending }] = await ask(`SELECT * FROM changgu.read_counts('0', $1)`, [batches]);
    return [...stored, ...pending].reduce((sum, { views }) => sum + views, 0);
  };
  await tally.increment('views', 'guide', 'visa', 4);
  const seen = await tally.batches('leave');
  expect([await total(seen), await storedViews(server)]).toEqual([4, 0]);
  await flush(ask, tally);
  expect([await total(seen), await storedViews(server)]).toEqual([4, 4]);
});

test('100,000 increments from 8 clients total exactly 100,000, with flushers that compete and die midway', async () => {
  const server = await testServer({ areas, redis: true });
  const tallies = (count) =>
    Promise.all(Array.from({ length: count }, async () => new Tally(await redisAt(server.redis.url))));
  const [clients, flushers] = [await tallies(8), await tallies(3)];
  let isCounting = true;
  const deaths = { before: 0, after: 0 };

  const flushing = flushers.map(async (tally) => {
    const ask = await askAt(await server.addDesk());
    const die = (when) => Promise.reject(deaths[when]++);
    const fates = [() => die('before'), (...sent) => ask(...sent).then(() => die('after')), ask];
    let turn = 0;
    while (isCounting)
      await flush((...sent) => fates[turn++ % 3](...sent), tally).catch((death) => expect(death).toBeTypeOf('number'));
    await flush(ask, tally);
  });
  await Promise.all(
    clients.map(async (tally) => {
      for (let round = 0; round < 500; round++)
        await Promise.all(Array.from({ length: 25 }, (_, at) => tally.increment('views', 'guide', `guide-${at % 5}`)));
    }),
  );
  isCounting = false;
  await Promise.all(flushing);

  expect(Math.min(deaths.before, deaths.after)).toBeGreaterThan(0);
  expect(await storedViews(server)).toBe(100_000);
  expect(await flushers[0].batches('leave')).toEqual({});
}, 60_000);

test('a Redis command times out, and Redis comes back: it is not sent late as well as retried', async () => {
  const server = await testServer({ areas, redis: true });
  const [desk, operator] = [await countingDesk(server), await redisAt(server.redis.url)];
  await desk.exchange();
  await desk.view();
  await operator.client('PAUSE', 60_000, 'WRITE');
  await desk.exchange();
  expect(await storedViews(server)).toBe(1);

  await operator.client('UNPAUSE');
  const other = await countingDesk(server);
  await other.exchange();
  await desk.exchange();
  expect([desk.counts().views, other.counts().views, await storedViews(server)]).toEqual([1, 1, 1]);
});

test('a Redis that dies loses one period at most, and one back from an old snapshot counts nothing twice', async () => {
  const server = await testServer({ areas, redis: true });
  const [desk, site] = [await countingDesk(server), await redisAt(server.redis.url)];
  await desk.exchange();
  await site.hincrby(OPEN_KEY, 'views:guide:visa', 2);
  const snapshot = await site.hgetall(OPEN_KEY);
  await desk.exchange();
  await site.hset(OPEN_KEY, snapshot);
  await desk.exchange();
  expect(await storedViews(server)).toBe(2);

  await server.redis.stop();
  await eventually(() => site.status !== 'ready');
  await desk.view();
  await desk.exchange();
  expect([desk.counts().views, await storedViews(server)]).toEqual([3, 3]);
});
