import { z } from 'zod';
import { kind } from '../store/kind.ts';
import { LIMITS, listingFields, OPEN } from './listing.ts';
import { reviewTables } from './review-tables.ts';
import { ruleFields } from './rule.ts';

/** True of a listing that is still on offer, in the SQL of either store. */
export const isOpen = (status: string) => `${status} IN (${OPEN.map((each) => `'${each}'`).join(', ')})`;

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
  derived: [reviewTables],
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
