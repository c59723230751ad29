// "Did we already post this?" Whatever lags is wrong about exactly the newest rows, so the desk answers for its own
// recent past, and the server only for the rest.
import { resolveText } from '../language/translated.ts';
import { Refusal } from '../refusal.ts';
import type { Store } from '../store/store.ts';
import { listing as listingKind } from './kinds.ts';
import { gist } from './likeness.ts';
import { type Draft, type Listing, OPEN } from './listing.ts';

/** Far more than anyone who is not a shop has on offer at once. */
export const MOST_OF_A_SELLER = 500;

/** Each of a seller's listings in the latest state known, from the server's list, the write-log and the desk. */
export function knownListingsOf(
  store: Store,
  seller: string,
  fromServer: Listing[],
  most = MOST_OF_A_SELLER,
): Listing[] {
  const logged = store
    .values<string>(
      `SELECT after FROM log_content INDEXED BY log_content_by_seller CROSS JOIN write_log USING (seq, kind)
       WHERE kind = 'listing' AND after ->> 'seller' = ? AND state NOT IN ('refused', 'conflict')
       ORDER BY seq DESC LIMIT ?`,
      seller,
      most,
    )
    .map((json): Listing => JSON.parse(json));
  const held = store.find(listingKind, 'WHERE seller = ? ORDER BY open DESC, posted_at DESC LIMIT ?', seller, most);
  const latest = new Map<string, Listing>();
  for (const listing of [...held, ...logged, ...fromServer]) {
    if (listing.edition > (latest.get(listing.key)?.edition ?? 0)) latest.set(listing.key, listing);
  }
  return [...latest.values()];
}

const titlesOf = ({ title }: Pick<Draft, 'title'>) => new Set(Object.values(title).map(gist).filter(Boolean));

/** The same seller offers something under the same title. Looser likenesses are posted, and flagged. */
export function refuseDoublePost(draft: Draft, known: Listing[]): void {
  const titles = titlesOf(draft);
  const first = known.find((listing) => OPEN.includes(listing.status) && !titlesOf(listing).isDisjointFrom(titles));
  if (!first) return;
  const title = resolveText(first.title, draft.authored, first.authored).value;
  throw new Refusal('marketplace.doublePost', { key: first.key, title });
}
