// Posting and editing for a seller who walks in.
import { z } from 'zod';
import type { Translated } from '../language/translated.ts';
import { operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { change, writeListings } from './changing.ts';
import { knownListingsOf, refuseDoublePost } from './double-post.ts';
import { keyOf } from './keys.ts';
import { listing as listingKind, suspension } from './kinds.ts';
import { type Content, content, draft, tidy } from './listing.ts';
import { listingsOfSeller } from './remote.ts';
import { seen, suspended } from './reviewing.ts';
import { rulesOf } from './rulebook.ts';
import { Screener } from './screener.ts';
import { edited, posted } from './states.ts';

const withoutBlanks = (text: Translated) =>
  Object.fromEntries(Object.entries(text).flatMap(([code, value]) => (tidy(value) ? [[code, tidy(value)]] : [])));

function tidied<Typed extends Content>(typed: Typed): Typed {
  const title = withoutBlanks(typed.title);
  if (Object.keys(title).length === 0) throw new Refusal('marketplace.noTitle');
  const photos = [...new Set(typed.photos)];
  return { ...typed, title, description: withoutBlanks(typed.description), place: tidy(typed.place), photos };
}

export const posting = {
  post: operation({
    input: draft.extend({ seller: z.string().transform(tidy).pipe(draft.shape.seller) }).transform(tidied),
    permission: 'review',
    async run(typed, { desk, store, write, now, today }) {
      const fromServer = await listingsOfSeller(desk, typed.seller);
      return write((tx) => {
        if (store.get(suspension, typed.seller)) throw suspended(typed.seller);
        const known = knownListingsOf(store, typed.seller, fromServer);
        refuseDoublePost(typed, known);
        // The first of the day may have been rejected, or renamed since.
        let key = keyOf(typed, today);
        while (known.some((listing) => listing.key === key)) key = keyOf(typed, key);
        return tx.put(listingKind, posted(key, typed, now));
      });
    },
  }),

  edit: operation({
    input: seen.extend({ content: content.transform(tidied) }),
    permission: 'review',
    run({ content: typed, ...item }, context) {
      const isOddPrice = () => new Screener(context.store, rulesOf(context)).isOddPrice(typed);
      return writeListings(context, [item.key], (tx) =>
        change(tx, item, (listing) => {
          if (context.store.get(suspension, listing.seller)) throw suspended(listing.seller);
          return edited(listing, typed, isOddPrice, context.now);
        }),
      );
    },
  }),
};
