import type { Context } from '../operation.ts';
import type { Transaction } from '../store/transaction.ts';
import { listing as listingKind } from './kinds.ts';
import type { Listing } from './listing.ts';
import { holdListings } from './remote.ts';
import { requireEdition } from './states.ts';

/** The listing that a person acted on, as they saw it. */
export type Seen = Pick<Listing, 'key' | 'edition'>;

/** One transaction over these listings, fetched first if need be. Work on samples stays a sample. */
export async function writeListings<Result>(context: Context, keys: string[], work: (tx: Transaction) => Result) {
  const { store, person } = context;
  await holdListings(context.desk, keys);
  const sample = keys.length > 0 && keys.every((key) => store.isSample(listingKind, key));
  return sample ? store.write(work, { person: person.id, sample }) : context.write(work);
}

/** Changes a listing unless it has moved on from what was seen. The server checks the same when the change arrives. */
export function change(tx: Transaction, { key, edition }: Seen, into: (listing: Listing) => Listing): Listing {
  return tx.put(listingKind, into(requireEdition(tx.store.require(listingKind, key), edition)));
}
