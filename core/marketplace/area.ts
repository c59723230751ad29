import { area } from '../area.ts';
import { searchOnServer } from '../search/server-schema.ts';
import { importListings } from './importing.ts';
import { listing, listingRule, suspension } from './kinds.ts';
import { queue, wholeQueue } from './queue.ts';

export const marketplace = area({
  name: 'marketplace',
  server: searchOnServer({
    table: 'listing',
    text: 'category',
    english: 'category',
    shown: "status = 'approved'",
    desks: 'review',
  }),
  kinds: [listing, listingRule, suspension],
  migrations: [
    `CREATE TABLE listing_photo (hash TEXT PRIMARY KEY, look TEXT, thumbnail BLOB) STRICT;
     CREATE INDEX write_log_by_seller ON write_log (after ->> 'seller') WHERE kind = 'listing'`,
  ],
  operations: { import: importListings, queue, wholeQueue },
});
