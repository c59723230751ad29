import { z } from 'zod';
import { searchIndex } from '../search/search-index.ts';
import { kind } from '../store/kind.ts';
import { LIMITS, type Listing, listingFields, OPEN } from './listing.ts';
import { reviewTables } from './review-tables.ts';
import { ruleFields } from './rule.ts';

/** True of a listing that is still on offer, in the SQL of either store. */
export const isOpen = (status: string) => `${status} IN (${OPEN.map((each) => `'${each}'`).join(', ')})`;

/** Title and category only: listings are edited often, and a new price or photo must not touch the index. */
export const listingSearch = searchIndex<Listing>({
  name: 'listing',
  permission: 'review',
  texts: ({ title, category }) =>
    Object.entries(title).map(([language, text]) => ({ language, title: text, body: category })),
});

export const listing = kind({
  name: 'listing',
  area: 'review',
  schema: listingFields,
  key: ['key'],
  merge: 'strict',
  columns: ['seller', 'category', 'price', 'status', 'postedAt', { open: isOpen("data ->> 'status'") }],
  indexes: [
    '(open, posted_at, id)',
    '(open, category, posted_at, id)',
    '(open, price, id)',
    '(open, category, price, id)',
    '(seller, open, posted_at)',
  ],
  derived: [listingSearch, reviewTables],
  attachments: ({ photos, reviewed }) => [...photos, ...(reviewed?.photos ?? [])],
});

/** An admin's own rule, or their changes to a shipped one. */
export const listingRule = kind({ name: 'listing_rule', area: 'review', schema: ruleFields, key: ['code'] });

export const suspension = kind({
  name: 'seller_suspension',
  area: 'review',
  schema: z.object({
    seller: listingFields.shape.seller,
    /** In the seller's language. */
    reason: z.string().max(2 * LIMITS.note),
    reviewer: z.string(),
    since: z.int(),
  }),
  key: ['seller'],
});
