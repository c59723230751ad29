import { z } from 'zod';
import { languageCode, LAST_RESORT } from '../language/language.ts';
import { operation } from '../operation.ts';
import { ENTRIES } from '../store/write-log.ts';
import { type Listing, textOf } from './listing.ts';
import type { Flag } from './rule.ts';
import { screen, screenAll, unscreenedCount } from './screening.ts';

export const queueFilter = z.object({
  /** `flagged`, `clean`, `edited`, or the code of one flag. */
  show: z.string().default(''),
  category: z.string().default(''),
  order: z.enum(['risk', 'age']).default('risk'),
});
export type QueueFilter = z.output<typeof queueFilter>;

const MATCHES = `
  (:category = '' OR queue.category = :category) AND CASE :show
    WHEN '' THEN 1 WHEN 'flagged' THEN flags <> '[]' WHEN 'clean' THEN flags = '[]' WHEN 'edited' THEN edited
    ELSE instr(flags, '"code":' || json_quote(:show) || ',') END`;

/** The head of the queue, with all that the review screen shows at once. */
export const queue = operation({
  input: queueFilter.extend({ limit: z.int().min(1).max(500).default(60) }),
  permission: 'review',
  async run({ order, ...params }, context) {
    const { store } = context;
    await screen(context, 1);
    const items = store
      .sql<{ data: string; flags: string }>(
        `SELECT data, flags FROM listing_queue queue CROSS JOIN listing USING (row) WHERE ${MATCHES}
         ORDER BY ${order === 'risk' ? 'turn' : 'queued_at'}, queue.row LIMIT :limit`,
      )
      .all(params)
      .map(({ data, flags }) => ({ listing: JSON.parse(data) as Listing, flags: JSON.parse(flags) as Flag[] }));
    const size = store.value<number>('SELECT count(*) FROM listing_queue') ?? 0;
    // Decisions that reached the server after another change had: see the entries under Sync.
    const overtaken = store
      .sql<{ seq: number; key: string }>(
        `SELECT seq, record AS key FROM ${ENTRIES}
         WHERE state IN ('conflict', 'refused') AND +kind = 'listing' AND before IS NOT NULL
           AND after -> 'decisions' <> before -> 'decisions' LIMIT 100`,
      )
      .all();
    return { items, size, unscreened: unscreenedCount(store), overtaken };
  },
});

/** All of the queue in brief, once everything has been screened. */
export const wholeQueue = operation({
  input: z.object({ language: languageCode.default(LAST_RESORT) }),
  permission: 'review',
  background: true,
  async run({ language }, context) {
    await screenAll(context);
    const rows = context.store.sql<{ data: string; flags: string }>(
      'SELECT data, flags FROM listing_queue queue CROSS JOIN listing USING (row) ORDER BY turn, queue.row',
    );
    return Array.from(rows.iterate(), ({ data, flags }) => {
      const listing: Listing = JSON.parse(data);
      const codes = (JSON.parse(flags) as Flag[]).map(({ code }) => code);
      return { key: listing.key, title: textOf(listing, language).title, flags: codes };
    });
  },
});
