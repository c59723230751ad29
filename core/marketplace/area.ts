import { area } from '../area.ts';
import { searchOnServer } from '../search/server-schema.ts';
import { browsing } from './browsing.ts';
import { claim } from './claims.ts';
import { dashboard } from './dashboard.ts';
import { importListings } from './importing.ts';
import { inspect } from './inspecting.ts';
import { listing, listingRule, reviewer, suspension } from './kinds.ts';
import { photos } from './photos.ts';
import { posting } from './posting.ts';
import { queue, wholeQueue } from './queue.ts';
import { reviewing } from './reviewing.ts';
import { ruleEditing } from './rule-editing.ts';
import { addSampleListings } from './samples.ts';
import { SHELVES_OF_A_ROW } from './shelves.ts';
import { startUpkeep, upkeep } from './upkeep.ts';

export const marketplace = area({
  name: 'marketplace',
  server: searchOnServer({
    table: 'listing',
    text: 'category',
    english: 'category',
    shown: "status = 'approved'",
    shelves: SHELVES_OF_A_ROW,
    desks: 'review',
    heldInPart: true,
  }),
  kinds: [listing, listingRule, suspension, reviewer],
  migrations: [
    `CREATE TABLE listing_photo (hash TEXT PRIMARY KEY, look TEXT, thumbnail BLOB) STRICT;
     CREATE INDEX log_content_by_seller ON log_content (after ->> 'seller') WHERE kind = 'listing'`,
    `CREATE INDEX write_log_of_listings ON write_log (seq) WHERE kind = 'listing';
     CREATE INDEX IF NOT EXISTS popularity_by_views ON popularity (kind, views, record)`,
  ],
  operations: {
    import: importListings,
    queue,
    wholeQueue,
    inspect,
    claim,
    ...reviewing,
    ...posting,
    ...photos,
    ...browsing,
    ...ruleEditing,
    ...dashboard,
    ...upkeep,
  },
  sample: addSampleListings,
  start: startUpkeep,
});
