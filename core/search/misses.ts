import { z } from 'zod';
import { addDays, type Day, day } from '../calendar.ts';
import { languageCode } from '../language/language.ts';
import { kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

const LONGEST_MISS = 80;
const KEPT_DAYS = 90;

/** One search that had no match. It names no one, and never changes, so desks cannot disagree about it. */
export const miss = kind({
  name: 'search_miss',
  area: 'all',
  schema: z.object({ query: z.string().max(LONGEST_MISS), language: languageCode, on: day }),
  columns: ['query', { missed_on: "data ->> 'on'" }],
  indexes: ['(query)'],
});

export interface MissedQuery {
  query: string;
  language: string;
  times: number;
  lastOn: Day;
}

/** A phone, passport or registration number, or an e-mail address, typed into the wrong box. */
const looksPersonal = (query: string) => query.includes('@') || query.replace(/\D/g, '').length >= 6;

export function noteMiss(tx: Transaction, typed: string, language: string, on: Day): void {
  const query = typed.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
  if (query === '' || query.length > LONGEST_MISS || looksPersonal(query)) return;
  tx.put(miss, { query, language, on });
  const expired = tx.store.find(miss, 'WHERE missed_on < ?', addDays(on, -KEPT_DAYS));
  for (const { id } of expired) tx.remove(miss, id);
}

/** The most often missed first. */
export function missedQueries(store: Store, limit: number): MissedQuery[] {
  return store
    .sql<MissedQuery>(
      `SELECT query, data ->> 'language' AS language, count(*) AS times, max(missed_on) AS lastOn
       FROM search_miss GROUP BY query ORDER BY times DESC, lastOn DESC LIMIT ?`,
    )
    .all(limit);
}

export function dismissMiss(tx: Transaction, query: string): void {
  for (const { id } of tx.store.find(miss, 'WHERE query = ?', query)) tx.remove(miss, id);
}
