import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Desk } from '../desk.ts';
import { askServer, isJoined } from '../server/membership.ts';
import { redisOf } from '../server/redis.ts';
import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';
import type { Counts, Metric } from './counts.ts';
import { type Amounts, type Batches, fieldOf, Tally } from './tally.ts';

/** Runs a statement on PostgreSQL. It gives undefined when there is no answer, and the counts then wait. */
type Ask = <Row extends object>(sql: string, params: unknown[]) => Promise<Row[] | undefined>;
type Counted = Counts & { kind: string; record: string };

/** What this desk has counted and no server has acknowledged. Its id makes sending it again harmless. */
const outgoing = setting<{ id: string; amounts: Amounts } | null>('popularity.outgoing', null);
/** What was last read: stored counts up to a transaction id, and the pending ones. */
const lastRead = setting('popularity.lastRead', { horizon: '0', pending: '' });

const PATIENCE_MS = 3000;
/** How many counts one transaction writes, so that a first reading does not stall the app. */
const SLICE = 2000;
const METRICS: Metric[] = ['views', 'likes'];

/** Redis holds only what may be lost, so its failure is never a failure of the work at hand. */
const unlessAway = async <Result>(tally: Tally | undefined, work: (tally: Tally) => Promise<Result>) =>
  tally ? work(tally).catch(() => undefined) : undefined;

const add = (ask: Ask, batches: Batches) => ask('SELECT changgu.add_counts($1)', [JSON.stringify(batches)]);

/** Sends this desk's counts, flushes everyone's, and reads the totals. */
export async function exchangeCounts(desk: Desk): Promise<void> {
  if (!isJoined(desk.store)) return;
  const ask: Ask = (sql, params) => askServer(desk, sql, params, PATIENCE_MS);
  const redis = await redisOf(desk);
  const tally = redis && new Tally(redis);
  await handOver(desk.store, ask, tally);
  await flush(ask, tally);
  await refresh(desk.store, ask, tally);
}

/** Moves what is in Redis to PostgreSQL. It takes no lock: any number of desks may run it, and die at any point. */
export async function flush(ask: Ask, tally: Tally | undefined): Promise<void> {
  const batches = (await unlessAway(tally, (redis) => redis.batches('close'))) ?? {};
  if (Object.keys(batches).length === 0) return;
  if (await add(ask, batches)) await unlessAway(tally, (redis) => redis.forget(Object.keys(batches)));
}

/** Hands over what waits on the desk: to Redis, or straight to PostgreSQL when Redis is away. */
async function handOver(store: Store, ask: Ask, tally: Tally | undefined): Promise<void> {
  const unacknowledged = store.setting(outgoing);
  for (const next of [() => unacknowledged, () => closeWaiting(store)]) {
    const batch = await next();
    if (!batch) continue;
    const isDeposited = await unlessAway(tally, (redis) => redis.deposit(batch.id, batch.amounts).then(() => true));
    if (!isDeposited && !(await add(ask, { [batch.id]: batch.amounts }))) return;
    await store.write((tx) => store.setting(outgoing)?.id === batch.id && tx.set(outgoing, undefined));
  }
}

const WAITING = 'WHERE waiting_views <> 0 OR waiting_likes <> 0';

async function closeWaiting(store: Store) {
  if (!store.value(`SELECT 1 FROM popularity ${WAITING}`)) return null;
  return store.write((tx) => {
    if (store.setting(outgoing)) return null;
    const amounts: Amounts = {};
    const waiting = store.sql<Counted>(
      `SELECT kind, record, waiting_views AS views, waiting_likes AS likes FROM popularity ${WAITING}`,
    );
    for (const { kind, record, ...counts } of waiting.all()) {
      const described = store.kinds.get(kind);
      if (described && store.isSample(described, record)) continue;
      for (const metric of METRICS) if (counts[metric] !== 0) amounts[fieldOf(metric, kind, record)] = counts[metric];
    }
    store
      .sql(
        `UPDATE popularity SET pending_views = pending_views + waiting_views, pending_likes = pending_likes + waiting_likes,
           waiting_views = 0, waiting_likes = 0 ${WAITING}`,
      )
      .run();
    const batch = { id: randomUUID(), amounts };
    tx.set(outgoing, batch);
    tx.set(lastRead, { ...store.setting(lastRead), pending: '' });
    return batch;
  });
}

interface Reading {
  horizon: string;
  stored: Counted[];
  pending: Counted[];
}

/** Brings the desk's counts up to date. One statement reads both parts, so a flush meanwhile counts nothing twice. */
async function refresh(store: Store, ask: Ask, tally: Tally | undefined): Promise<void> {
  const last = store.setting(lastRead);
  const batches = (await unlessAway(tally, (redis) => redis.batches('leave'))) ?? {};
  const rows = await ask<Reading>('SELECT * FROM changgu.read_counts($1, $2)', [last.horizon, JSON.stringify(batches)]);
  if (!rows?.[0] || store.setting(outgoing)) return;
  const { horizon, stored, pending } = rows[0];
  const now = { horizon, pending: JSON.stringify(pending) };
  if (stored.length === 0 && now.pending === last.pending) return;

  while (stored.length > SLICE) {
    await store.write(() => setPart(store, 'stored', stored.splice(-SLICE)));
    await setImmediate();
  }
  await store.write((tx) => {
    store
      .sql('UPDATE popularity SET pending_views = 0, pending_likes = 0 WHERE pending_views <> 0 OR pending_likes <> 0')
      .run();
    setPart(store, 'stored', stored);
    setPart(store, 'pending', pending);
    tx.set(lastRead, now);
  });
}

function setPart(store: Store, part: 'stored' | 'pending', counts: Counted[]): void {
  const columns = `${part}_views, ${part}_likes`;
  const put = store.sql(
    `INSERT INTO popularity (kind, record, ${columns}) VALUES (@kind, @record, @views, @likes)
     ON CONFLICT DO UPDATE SET (${columns}) = (@views, @likes)`,
  );
  for (const each of counts) put.run(each);
}
