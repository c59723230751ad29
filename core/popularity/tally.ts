import { randomUUID } from 'node:crypto';
import { Redis } from 'ioredis';
import type { Metric } from './counts.ts';

/** Amounts by field, such as `views:guide:bank-account`. */
export type Amounts = Record<string, number | string>;

/** Batches by their ids. PostgreSQL adds each id once, so a batch may be sent any number of times, by anyone. */
export type Batches = Record<string, Amounts>;

/** The hash that websites add to with HINCRBY. Neither key expires, so neither is evicted. */
export const OPEN_KEY = '{changgu}:counts';
const CLOSED_KEY = '{changgu}:counts:closed';

const PATIENCE_MS = 1000;
const RECONNECT_MS = 5000;

export const fieldOf = (metric: Metric, kind: string, id: string) => `${metric}:${kind}:${id}`;

// The open hash bears its batch's id from the start. So a reader can ask PostgreSQL whether it has been added since,
// and a Redis that comes back from an old snapshot cannot count it twice.
const READ_BATCHES = `
  local open, closed, fresh_id, should_close = KEYS[1], KEYS[2], ARGV[1], ARGV[2] == 'close'
  redis.call('HSETNX', open, 'batch', fresh_id .. '-first')
  local fields, amounts = redis.call('HGETALL', open), {}
  for at = 1, #fields, 2 do amounts[fields[at]] = fields[at + 1] end
  local id = amounts.batch
  amounts.batch = nil

  local batches = redis.call('HGETALL', closed)
  if next(amounts) then
    local json = cjson.encode(amounts)
    table.insert(batches, id)
    table.insert(batches, json)
    if should_close then
      redis.call('HSET', closed, id, json)
      redis.call('DEL', open)
      redis.call('HSET', open, 'batch', fresh_id)
    end
  end
  return batches`;

/** The counts that are in Redis. A command fails at once while Redis is away, and is never sent late or twice. */
export class Tally {
  readonly #redis: Redis;

  private constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** Resolves within a second whether or not Redis answers, and goes on trying in the background. */
  static async open(url: string, ca?: string): Promise<Tally> {
    const redis = new Redis(url, {
      ...(url.startsWith('rediss:') && { tls: { ca } }),
      lazyConnect: true,
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      connectTimeout: PATIENCE_MS,
      commandTimeout: PATIENCE_MS,
      socketTimeout: PATIENCE_MS,
      disconnectTimeout: 0,
      retryStrategy: () => RECONNECT_MS * (0.5 + Math.random()),
    });
    // That Redis is away shows in `isReady`, and is no one's emergency.
    redis.on('error', () => {});
    await redis.connect().catch(() => {});
    return new Tally(redis);
  }

  get isReady(): boolean {
    return this.#redis.status === 'ready';
  }

  async increment(metric: Metric, kind: string, id: string, by = 1): Promise<void> {
    await this.#redis.hincrby(OPEN_KEY, fieldOf(metric, kind, id), by);
  }

  /** Leaves a desk's batch for the next flush. */
  async deposit(id: string, amounts: Amounts): Promise<void> {
    await this.#redis.hset(CLOSED_KEY, id, JSON.stringify(amounts));
  }

  /** Every batch that may not be in PostgreSQL yet. After `close`, none of them can grow. */
  async batches(then: 'close' | 'leave'): Promise<Batches> {
    const reply = (await this.#redis.eval(READ_BATCHES, 2, OPEN_KEY, CLOSED_KEY, randomUUID(), then)) as string[];
    return Object.fromEntries(reply.flatMap((id, at) => (at % 2 === 0 ? [[id, JSON.parse(reply[at + 1]!)]] : [])));
  }

  async forget(ids: string[]): Promise<void> {
    if (ids.length > 0) await this.#redis.hdel(CLOSED_KEY, ...ids);
  }

  close(): void {
    this.#redis.disconnect();
  }
}
