// Listings that only the server holds. Each answer is empty while the desk is alone or the server is silent.
import type { Desk } from '../desk.ts';
import { columnsOf, quoted } from '../server/columns.ts';
import { askServer, isJoined } from '../server/membership.ts';
import type { Kind } from '../store/kind.ts';
import { MOST_OF_A_SELLER } from './double-post.ts';
import { listing as listingKind } from './kinds.ts';
import type { Listing } from './listing.ts';

let fields: string | undefined;

async function select(desk: Desk, clause: string, ...params: unknown[]) {
  if (!isJoined(desk.store)) return [];
  fields ??= columnsOf(listingKind as Kind)
    .map(({ field, name }) => `${name} AS ${quoted(field)}`)
    .join();
  const sql = `SELECT (SELECT to_json(named) FROM (SELECT ${fields}) named) AS listing, row_version::float8 AS version
    FROM public.listing ${clause}`;
  return (await askServer<{ listing: Listing; version: number }>(desk, sql, params)) ?? [];
}

const listingsIn = (rows: { listing: Listing }[]) => rows.map(({ listing }) => listing);

export const listingsOfSeller = (desk: Desk, seller: string, most = MOST_OF_A_SELLER) =>
  select(desk, 'WHERE seller = $1 ORDER BY posted_at DESC LIMIT $2', seller, most).then(listingsIn);

export const listingsLike = (desk: Desk, { title, description, photos }: Listing) =>
  select(desk, 'WHERE id = ANY (ARRAY(SELECT changgu.listings_like($1, $2, $3)))', title, description, photos).then(
    listingsIn,
  );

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
