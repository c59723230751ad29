import { z } from 'zod';
import { searchIndex } from '../search/search-index.ts';
import { kind } from '../store/kind.ts';
import { LIMITS, type Listing, listingFields, OPEN, STANDING_FIELDS } from './listing.ts';
import { reviewTables } from './review-tables.ts';
import { ruleFields } from './rule.ts';
import { LISTING_ON_SERVER } from './server-rules.ts';

/** For an `IN` list SQLite would build a table at every write. */
const IS_OPEN = OPEN.map((status) => `status = '${status}'`).join(' OR ');

const theirs = (_mine: unknown, servers: unknown) => servers;

/** Title and category only: listings are edited often, and a new price or photo must not touch the index. */
export const listingSearch = searchIndex<Listing>({
  name: 'listing',
  permission: 'review',
  mayLag: true,
  texts: ({ title, category }) =>
    Object.entries(title).map(([language, text]) => ({ language, title: text, body: category })),
});

export const listing = kind({
  name: 'listing',
  area: 'review',
  schema: listingFields,
  key: ['key'],
  merge: 'strict',
  columns: ['seller', 'category', 'price', 'status', 'postedAt', { open: IS_OPEN }],
  indexes: [
    '(open, posted_at, id)',
    '(open, category, posted_at, id)',
    '(open, price, id)',
    '(open, category, price, id)',
    '(seller, open, posted_at)',
  ],
  derived: [listingSearch, reviewTables],
  attachments: ({ photos, reviewed }) => [...photos, ...(reviewed?.photos ?? [])],
  // Two desks that import one file make one listing, whatever has become of the first.
  blend: Object.fromEntries(
    [...STANDING_FIELDS, 'decisions', 'edition', 'postedAt', 'editedAt', 'touchedAt'].map((field) => [field, theirs]),
  ),
  server: LISTING_ON_SERVER,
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
  blend: { reason: theirs, reviewer: theirs, since: theirs },
  server: {
    site: 'read',
    read: "changgu.has_area('review') OR changgu.is_site()",
    defaults: { since: 'changgu.now_ms()' },
  },
});

export const reviewer = kind({
  name: 'reviewer',
  area: 'review',
  schema: z.object({ name: z.string() }),
  personal: ['name'],
  quiet: true,
});
