import { z } from 'zod';
import { HOUR } from '../calendar.ts';
import { perDesk } from '../desk.ts';
import { languageCode } from '../language/language.ts';
import { type Context, operation } from '../operation.ts';
import { countsOf } from '../popularity/counts.ts';
import type { Keep } from '../search/index-reader.ts';
import { askServer, isJoined } from '../server/membership.ts';
import { redisOf } from '../server/redis.ts';
import type { Store } from '../store/store.ts';
import { listing as listingKind, listingSearch } from './kinds.ts';
import { type Listing, OPEN } from './listing.ts';
import { PageCache } from './page-cache.ts';
import {
  type Card,
  cardOf,
  MOST_FOUND,
  nameOf,
  ON_DESK,
  ON_SERVER,
  PAGE,
  page,
  queryOf,
  readPage,
  type Shelf,
  shelf,
  withOwnChanges,
} from './shelves.ts';

/** How many of this desk's latest changes are laid over a page. */
const OWN_CHANGES = 100;

const cacheOf = perDesk(() => new PageCache());
const counted = (store: Store, listing: Listing) =>
  cardOf(listing, countsOf(store, listingKind.name, listing.key).views);

const pageOnDesk = (store: Store, wanted: Shelf) =>
  readPage(wanted, (run) => {
    const { text, params } = queryOf(wanted, run, ON_DESK);
    const rows = store.sql<{ data: string; views: number }>(text).all(...params);
    return rows.map(({ data, views }) => cardOf(JSON.parse(data), views));
  });

class Unanswered extends Error {}

async function pageOnServer({ desk }: Context, wanted: Shelf) {
  const readRun = async (run: number) => {
    const { text, params } = queryOf(wanted, run, ON_SERVER);
    const rows = await askServer<{ card: Card }>(desk, text, params);
    if (!rows) throw new Unanswered();
    return rows.map(({ card }) => card);
  };
  const name = JSON.stringify([wanted.category, wanted.order, wanted.closed, wanted.after ?? null]);
  try {
    const fetch = async () => JSON.stringify(await readPage(wanted, readRun));
    const { json, age } = await cacheOf(desk).read(await redisOf(desk), name, fetch);
    return { ...page.parse(JSON.parse(json)), age };
  } catch (error) {
    if (error instanceof Unanswered) return undefined;
    throw error;
  }
}

/** What this desk has changed and the server, or a cached page, may not show yet. */
function ownChanges({ store, now }: Context): Card[] {
  const latest = `SELECT record, settled_at FROM write_log INDEXED BY write_log_of_listings
    WHERE kind = 'listing' ORDER BY seq DESC LIMIT ${OWN_CHANGES}`;
  const clause = `WHERE id IN (SELECT record FROM (${latest}) WHERE settled_at IS NULL OR settled_at > ?)`;
  return store.find(listingKind, clause, now - HOUR).map((listing) => counted(store, listing));
}

/** What decides the shelf that a listing is on. */
type Standing = Pick<Listing, 'status' | 'category'>;

/** `offline` is a joined desk that shows only what it holds. */
export type Source = 'desk' | 'server' | 'offline';

export const browsing = {
  /** With `held`, the answer comes from the desk alone and at once: a screen shows it until the server's is there. */
  browse: operation({
    input: shelf.extend({ held: z.boolean().default(false) }),
    permission: 'review',
    async run({ held, ...asked }, context) {
      const { store, now } = context;
      // Only what is on offer is indexed by price.
      const wanted: Shelf = asked.closed ? { ...asked, order: 'newest' } : asked;
      const asks = !held && isJoined(store);
      const served = asks ? await pageOnServer(context, wanted) : undefined;
      const source: Source = served ? 'server' : asks ? 'offline' : 'desk';
      const shown = served ? withOwnChanges(wanted, served, ownChanges(context)) : await pageOnDesk(store, wanted);
      return { ...shown, source, asOf: now - (served?.age ?? 0) };
    },
  }),

  search: operation({
    input: shelf.pick({ category: true, closed: true }).extend({
      query: z.string().max(200),
      language: languageCode,
      limit: z.int().min(1).max(MOST_FOUND).default(PAGE),
    }),
    permission: 'review',
    async run({ query, language, limit, category, closed }, { desk, store, now }) {
      const fits = (listing?: Standing) =>
        listing !== undefined &&
        OPEN.includes(listing.status) !== closed &&
        (!category || listing.category === category);
      const standingOf = store.sql<Standing>('SELECT status, category FROM listing WHERE id = ?');
      // An entry's body is its listing's category, which spares most of the look-ups.
      const keep: Keep = ({ id, body }) => (!category || body === category) && fits(standingOf.get(id));
      const options = { language, limit, keep, keepElsewhere: fits, shelf: nameOf({ closed, category }) };
      const { matches, similar, retyped, elsewhere } = await listingSearch.searchWidely(desk, query, options);
      const cardsOf = (results: typeof matches) =>
        results.flatMap(({ id }) => {
          const listing = store.get(listingKind, id) ?? elsewhere?.find(({ key }) => key === id);
          return listing ? counted(store, listing) : [];
        });
      const source: Source = elsewhere ? 'server' : isJoined(store) ? 'offline' : 'desk';
      return { matches: cardsOf(matches), similar: cardsOf(similar), retyped, source, asOf: now };
    },
  }),
};
