// What review keeps beside the listings. A write only notes which listings to screen: screening.ts does the slow part
// afterwards, so that a pull or an import of thousands stays quick.
import { dayInSeoul } from '../calendar.ts';
import type { Derived } from '../store/derived.ts';
import type { Store } from '../store/store.ts';
import type { Listing } from './listing.ts';
import { changedFields } from './states.ts';

export function forgetPrints(store: Store, row: number): void {
  const prints = store.value<string>('SELECT prints FROM listing_screened WHERE row = ?', row);
  if (!prints) return;
  store.sql('DELETE FROM listing_print WHERE row = ? AND print IN (SELECT value FROM json_each(?))').run(row, prints);
  store.sql('DELETE FROM listing_screened WHERE row = ?').run(row);
}

/** Keeps a count of decisions by day, so that the dashboard reads a few rows however many listings there are. */
function tally(store: Store, listing: Listing | undefined, sign: 1 | -1): void {
  for (const { at, reviewer, verdict, reasons, waited } of listing?.decisions ?? []) {
    store
      .sql(
        `INSERT INTO listing_tally VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
         SET count = count + excluded.count, queued = queued + excluded.queued, waited = waited + excluded.waited`,
      )
      .run(dayInSeoul(at), reviewer, verdict, reasons.join(), sign, waited === null ? 0 : sign, sign * (waited ?? 0));
  }
}

export const reviewTables: Derived<Listing> = {
  name: 'listing_review',
  tables: {
    listing_unscreened: 'CREATE TABLE listing_unscreened (row INTEGER PRIMARY KEY) STRICT',
    listing_screened: 'CREATE TABLE listing_screened (row INTEGER PRIMARY KEY, prints TEXT NOT NULL) STRICT',
    listing_print: 'CREATE TABLE listing_print (print INTEGER, row INTEGER, PRIMARY KEY (print, row)) WITHOUT ROWID',
    listing_queue: `
      CREATE TABLE listing_queue (
        row INTEGER PRIMARY KEY, turn INTEGER NOT NULL, queued_at INTEGER NOT NULL,
        category TEXT NOT NULL, edited INTEGER NOT NULL, flags TEXT NOT NULL,
        asked INTEGER NOT NULL, -- the server, since the listing last changed, for listings that it might repeat
        repeated TEXT NOT NULL  -- those of them that raised a flag
      ) STRICT;
      CREATE INDEX listing_queue_unasked ON listing_queue (turn) WHERE NOT asked;
      CREATE INDEX listing_queue_by_turn ON listing_queue (turn);
      CREATE INDEX listing_queue_by_age ON listing_queue (queued_at)`,
    listing_tally: `
      CREATE TABLE listing_tally (
        day TEXT, reviewer TEXT, verdict TEXT, reasons TEXT, count INTEGER, queued INTEGER, waited INTEGER,
        PRIMARY KEY (day, reviewer, verdict, reasons)
      ) WITHOUT ROWID`,
  },

  update(store, changes) {
    const unscreened = new Set<number>();
    for (const { row, before, after } of changes) {
      tally(store, before, -1);
      tally(store, after, 1);
      if (before && after?.queuedAt == null) store.sql('DELETE FROM listing_queue WHERE row = ?').run(row);
      if (!after) {
        forgetPrints(store, row);
        unscreened.delete(row);
        store.sql('DELETE FROM listing_unscreened WHERE row = ?').run(row);
      } else if (!before || after.queuedAt !== null || changedFields(before, after).length > 0) {
        unscreened.add(row);
      }
    }
    if (unscreened.size === 0) return;
    store
      .sql('INSERT OR IGNORE INTO listing_unscreened SELECT value FROM json_each(?)')
      .run(JSON.stringify([...unscreened]));
  },

  drift(store, records) {
    const rowsOf = (table: string) => new Set(store.values<number>(`SELECT row FROM ${table}`));
    const waiting = rowsOf('listing_unscreened');
    const screened = rowsOf('listing_screened');
    const queued = rowsOf('listing_queue');
    let wrong = 0;
    let decisions = store.value<number>('SELECT total(count) FROM listing_tally') ?? 0;
    for (const [row, listing] of records) {
      const [isScreened, isQueued] = [screened.delete(row), queued.delete(row)];
      if (!waiting.has(row) && (!isScreened || isQueued !== (listing.queuedAt !== null))) wrong++;
      decisions -= listing.decisions.length;
    }
    const lostPrints = store.value<number>(
      'SELECT (SELECT total(json_array_length(prints)) FROM listing_screened) <> (SELECT count(*) FROM listing_print)',
    );
    return wrong + screened.size + queued.size + Math.abs(decisions) + (lostPrints ?? 0);
  },
};
