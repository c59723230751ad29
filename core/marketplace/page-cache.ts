// Pages rest in Redis for a few seconds and are never invalidated. When one expires, a single reader among all desks
// asks PostgreSQL and the others wait for its answer. With Redis away, each desk asks for itself.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';

export const PAGE_TTL_MS = 15_000;
/** How long others wait for a reader that may have died. Nothing but load depends on this lock. */
const FLIGHT_MS = 2000;
const POLL_MS = 10;

export interface Cached {
  json: string;
  /** In milliseconds, by Redis's own clock. */
  age: number;
}

/** The page and the time that it has left; else whether this reader is the one to fetch it. */
const READ_OR_CLAIM = `
  local page = redis.call('GET', KEYS[1])
  if page then return {page, redis.call('PTTL', KEYS[1])} end
  return redis.call('SET', KEYS[2], 1, 'NX', 'PX', ARGV[1]) and 'fetch' or 'wait'`;

type Answer = [json: string, left: number] | 'fetch' | 'wait';

export class PageCache {
  readonly #flights = new Map<string, Promise<Cached>>();

  read(redis: Redis | undefined, name: string, fetch: () => Promise<string>): Promise<Cached> {
    const flight = this.#flights.get(name) ?? readThrough(redis, name, fetch).finally(() => this.#flights.delete(name));
    this.#flights.set(name, flight);
    return flight;
  }
}

async function readThrough(redis: Redis | undefined, name: string, fetch: () => Promise<string>): Promise<Cached> {
  const [key, lock] = [`{changgu}:page:${name}`, `{changgu}:fetching:${name}`];
  const ask = async () =>
    (await redis?.eval(READ_OR_CLAIM, 2, key, lock, FLIGHT_MS).catch(() => {})) as Answer | undefined;

  let answer = await ask();
  for (const deadline = performance.now() + 2 * FLIGHT_MS; answer === 'wait' && performance.now() < deadline;) {
    answer = await sleep(POLL_MS).then(ask);
  }
  if (Array.isArray(answer)) return { json: answer[0], age: PAGE_TTL_MS - answer[1] };

  const writes = answer ? redis?.multi() : undefined;
  try {
    const json = await fetch();
    writes?.set(key, json, 'PX', PAGE_TTL_MS);
    return { json, age: 0 };
  } finally {
    await writes
      ?.del(lock)
      .exec()
      .catch(() => {});
  }
}
