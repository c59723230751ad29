// All that is known about one listing, here and on the server.
import { z } from 'zod';
import { operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { knownListingsOf } from './double-post.ts';
import { listing as listingKind, suspension } from './kinds.ts';
import type { Listing, Status } from './listing.ts';
import { HISTORY, listingsByKey, listingsOfSeller, possibleOriginals } from './remote.ts';
import { reviewerName } from './reviewers.ts';
import { rulesOf } from './rulebook.ts';
import { Screener } from './screener.ts';

/** How many of the listings in a seller's history are named. */
const NAMED = 5;

export const inspect = operation({
  input: z.object({ key: z.string() }),
  permission: 'review',
  async run({ key }, context) {
    const { desk, store } = context;
    const listing: Listing | undefined = store.get(listingKind, key) ?? (await listingsByKey(desk, [key]))[0];
    if (!listing) throw new Refusal('common.notFound');
    const { seller } = listing;
    const [theirs, originals] = await Promise.all([
      listingsOfSeller(desk, seller, HISTORY),
      possibleOriginals(desk, [listing]),
    ]);

    const row = store.value<number>('SELECT row FROM listing WHERE id = ?', key);
    const screener = new Screener(store, rulesOf(context));
    const elsewhere = originals?.get(key) ?? (row ? screener.repeatedElsewhere(row) : []);
    const flags = row ? screener.flags(row, elsewhere) : [];
    const repeated = flags.flatMap((flag) =>
      'of' in flag ? (store.get(listingKind, flag.of) ?? elsewhere.find((other) => other.key === flag.of) ?? []) : [],
    );

    const others = knownListingsOf(store, seller, theirs, HISTORY)
      .filter((other) => other.key !== key)
      .sort((one, other) => other.postedAt - one.postedAt);
    const counts = [...Map.groupBy(others, ({ status }) => status)].map(([status, all]): [Status, number] => [
      status,
      all.length,
    ]);
    const history = {
      counts,
      latest: others.slice(0, NAMED),
      isSuspended: store.get(suspension, seller) !== undefined,
    };
    const decisions = listing.decisions.map((each) => ({ ...each, reviewer: reviewerName(store, each.reviewer) }));
    return { listing: { ...listing, decisions }, flags, repeated, history };
  },
});
