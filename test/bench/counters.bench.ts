// Eight clients count views of one guide, each waiting for every answer.
import { Client } from 'pg';
import { popularity } from '#core/popularity/area.ts';
import { flush } from '#core/popularity/exchange.ts';
import { Tally } from '#core/popularity/tally.ts';
import { openRedis } from '#core/server/redis.ts';
import { interleave, report, scaled } from '#test/support/bench.ts';
import { startPostgres } from '#test/support/local-servers.ts';
import { openServer } from '#test/support/servers.ts';

const CLIENTS = 8;
const EACH = scaled(1000);
const [ROUNDS, WARM_UP] = [5, 1];

const cluster = await startPostgres({ durable: true });
const server = await openServer({ areas: [popularity], redis: true, cluster });
await server.sql('CREATE TABLE hot (id integer PRIMARY KEY, views bigint NOT NULL); INSERT INTO hot VALUES (1, 0)');
const several = (make) => Promise.all(Array.from({ length: CLIENTS }, make));
const caches = await several(() => openRedis(server.redis.url));
const databases = await several(() => new Client(server.postgres).connect());
const tallies = caches.map((redis) => new Tally(redis));

const hammer = (clients, increment) =>
  Promise.all(
    clients.map(async (client) => {
      for (let done = 0; done < EACH; done++) await increment(client);
    }),
  );

const { ours, peer } = await interleave(
  {
    async ours() {
      await hammer(tallies, (tally) => tally.increment('views', 'guide', 'visa'));
      await flush(async (sql, params) => (await databases[0].query(sql, params)).rows, tallies[0]);
    },
    peer: () =>
      hammer(databases, (client) =>
        client.query({ name: 'view', text: 'UPDATE hot SET views = views + 1 WHERE id = 1' }),
      ),
  },
  { rounds: ROUNDS, warmUp: WARM_UP },
);

const totals = await server.sql('SELECT views FROM popularity UNION ALL SELECT views FROM hot');
if (totals.filter(({ views }) => Number(views) === CLIENTS * EACH * (ROUNDS + WARM_UP)).length !== 2)
  throw new Error('Counts were lost');
const note = `${CLIENTS * EACH} increments through Redis and one flush, against a prepared UPDATE with fsync on`;
report({ name: 'counters', ours: ours.median, peer: peer.median, goal: 5, note });

for (const redis of caches) redis.disconnect();
for (const client of databases) await client.end();
await server.close();
await cluster.stop();
