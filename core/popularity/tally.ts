import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import type { Metric } from './counts.ts';

/** Amounts by field, such as `views:guide:bank-account`. */
export type Amounts = Record<string, number | string>;

/** Batches by their ids. PostgreSQL adds each id once, so a batch may be sent any number of times, by anyone. */
export type Batches = Record<string, Amounts>;

/** The hash that websites add to with HINCRBY. Neither key expires, so neither is evicted. */
export const OPEN_KEY = '{changgu}:counts';
const CLOSED_KEY = '{changgu}:counts:closed';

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

/** The counts that are in Redis. */
export class Tally {
  readonly #redis: Redis;

  constructor(redis: Redis) {
    this.#redis = redis;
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
}
