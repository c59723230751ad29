// Who is looking at what. A claim is a hint in Redis: it stops no one, and lapses by itself.
import { z } from 'zod';
import { operation } from '../operation.ts';
import { redisOf } from '../server/redis.ts';
import { reviewerName, signAsReviewer } from './reviewers.ts';

const CLAIM_MS = 15_000;

/** Renews this reviewer's claim, gives up their last one, and reads those on the keys that follow. */
const CLAIM = `
  local me, lasts = ARGV[1], ARGV[2]
  local last = redis.call('GET', KEYS[1])
  if last and redis.call('GET', last) == me then redis.call('DEL', last) end
  redis.call('SET', KEYS[2], me, 'NX', 'PX', lasts)
  redis.call('SET', KEYS[1], KEYS[2], 'PX', lasts)
  return redis.call('MGET', unpack(KEYS, 2))`;

/** Gives the other reviewers' names by listing. Redis holds only their ids. */
export const claim = operation({
  input: z.object({ key: z.string(), nearby: z.array(z.string()).max(200) }),
  permission: 'review',
  async run({ key, nearby }, context): Promise<[key: string, name: string][]> {
    const { desk, store } = context;
    const redis = await redisOf(desk);
    if (!redis) return [];
    const me = await signAsReviewer(context);

    const listings = [key, ...nearby];
    const keys = [`{changgu}:claimant:${me}`, ...listings.map((each) => `{changgu}:claim:${each}`)];
    const holders = (await redis.eval(CLAIM, keys.length, ...keys, me, CLAIM_MS).catch(() => [])) as (string | null)[];
    return holders.flatMap((id, at) => (id && id !== me ? [[listings[at]!, reviewerName(store, id)]] : []));
  },
});
