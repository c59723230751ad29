// Listings that only the server holds. Each answer is empty while the desk is alone or the server is silent.
import type { Desk } from '../desk.ts';
import { columnsOf, quoted } from '../server/columns.ts';
import { askServer, isJoined } from '../server/membership.ts';
import type { Kind } from '../store/kind.ts';
import { MOST_OF_A_SELLER } from './double-post.ts';
import { listing as listingKind } from './kinds.ts';
import type { Listing } from './listing.ts';

/** How many of a seller's latest listings make their history, and are looked through for a repeat. */
export const HISTORY = 50;

let fields: string | undefined;

function asJson(): string {
  fields ??= columnsOf(listingKind as Kind)
    .map(({ field, name }) => `listing.${name} AS ${quoted(field)}`)
    .join();
  return `(SELECT to_json(named) FROM (SELECT ${fields}) named) AS listing`;
}

async function select(desk: Desk, clause: string, ...params: unknown[]) {
  if (!isJoined(desk.store)) return [];
  const sql = `SELECT ${asJson()}, row_version::float8 AS version FROM public.listing ${clause}`;
  return (await askServer<{ listing: Listing; version: number }>(desk, sql, params)) ?? [];
}

const listingsIn = (rows: { listing: Listing }[]) => rows.map(({ listing }) => listing);

export const listingsOfSeller = (desk: Desk, seller: string, most = MOST_OF_A_SELLER) =>
  select(desk, 'WHERE seller = $1 ORDER BY posted_at DESC LIMIT $2', seller, most).then(listingsIn);

/**
 * For each of these listings, by key, those that it might repeat and that desks do not hold: its seller's, and any with
 * its title, its description or one of its photos. Undefined unless the server answers.
 */
export async function possibleOriginals(desk: Desk, listings: Listing[]): Promise<Map<string, Listing[]> | undefined> {
  const sql = `
    SELECT asked.key, found.listing
    FROM jsonb_to_recordset($1) asked(key text, seller text, title jsonb, description jsonb, photos text[]), LATERAL (
      SELECT ${asJson()} FROM public.listing WHERE NOT (${listingKind.server?.holds}) AND id = ANY (ARRAY(
        SELECT changgu.listings_like(asked.title, asked.description, asked.photos)
        UNION ALL (SELECT id FROM public.listing WHERE seller = asked.seller ORDER BY posted_at DESC LIMIT ${HISTORY})))
      OFFSET 0) found`;
  const rows = await askServer<{ key: string; listing: Listing }>(desk, sql, [JSON.stringify(listings)]);
  if (!rows) return undefined;
  // What this desk holds all the same, its own index has found, and in a state that may be newer.
  const far = rows.filter(({ listing }) => desk.store.count(listingKind, 'WHERE id = ?', listing.key) === 0);
  const byKey = Map.groupBy(far, ({ key }) => key);
  return new Map(listings.map(({ key }) => [key, listingsIn(byKey.get(key) ?? [])]));
}

export const listingsByKey = (desk: Desk, keys: string[]) => select(desk, 'WHERE id = ANY ($1)', keys).then(listingsIn);

/** Copies to the desk those of these listings that it lacks, so that a change to one names the server's version. */
export async function holdListings(desk: Desk, keys: string[]): Promise<void> {
  const { store } = desk;
  const isMissing = (key: string) => store.count(listingKind, 'WHERE id = ?', key) === 0;
  const missing = isJoined(store) ? keys.filter(isMissing) : [];
  const found = missing.length > 0 ? await select(desk, 'WHERE id = ANY ($1)', missing) : [];
  if (found.length === 0) return;
  await store.write((tx) => {
    for (const { listing, version } of found)
      if (isMissing(listing.key)) tx.adopt(listingKind, listing.key, listing, version);
  });
}
