import type { Context } from '../operation.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

export interface Counts {
  views: number;
  likes: number;
}

export type Metric = keyof Counts;

/**
 * A count has three parts: `stored` in PostgreSQL, `pending` on its way there, and `waiting` on this desk.
 * Lists sort by it with `LEFT JOIN popularity ON popularity.kind = ? AND popularity.record = id`.
 */
export const MIGRATIONS = [
  `CREATE TABLE popularity (
     kind TEXT NOT NULL,
     record TEXT NOT NULL,
     stored_views INTEGER NOT NULL DEFAULT 0,
     stored_likes INTEGER NOT NULL DEFAULT 0,
     pending_views INTEGER NOT NULL DEFAULT 0,
     pending_likes INTEGER NOT NULL DEFAULT 0,
     waiting_views INTEGER NOT NULL DEFAULT 0,
     waiting_likes INTEGER NOT NULL DEFAULT 0,
     views INTEGER AS (stored_views + pending_views + waiting_views),
     likes INTEGER AS (max(0, stored_likes + pending_likes + waiting_likes)),
     PRIMARY KEY (kind, record)
   ) STRICT, WITHOUT ROWID;

   CREATE TABLE liked (
     kind TEXT NOT NULL, record TEXT NOT NULL, person TEXT NOT NULL, PRIMARY KEY (kind, record, person)
   ) STRICT, WITHOUT ROWID`,
];

export function countsOf(store: Store, kind: string, id: string): Counts {
  const counts = store.sql<Counts>('SELECT views, likes FROM popularity WHERE kind = ? AND record = ?').get(kind, id);
  return counts ?? { views: 0, likes: 0 };
}

export function isLiked({ store, person }: Context, kind: string, id: string): boolean {
  return store.value('SELECT 1 FROM liked WHERE kind = ? AND record = ? AND person = ?', kind, id, person.id) === 1;
}

/** Counts one view, and gives the counts with it. It never waits for the network. */
export function countView({ write }: Context, kind: string, id: string): Promise<Counts> {
  return write((tx) => count(tx, kind, id, 'views', 1));
}

/** A person likes a record once, and may take it back. */
export function setLiked({ write, person }: Context, kind: string, id: string, liked: boolean): Promise<Counts> {
  return write((tx) => {
    const { changes } = tx.store
      .sql(
        liked
          ? 'INSERT OR IGNORE INTO liked VALUES (?, ?, ?)'
          : 'DELETE FROM liked WHERE (kind, record, person) = (?, ?, ?)',
      )
      .run(kind, id, person.id);
    return count(tx, kind, id, 'likes', liked ? changes : -changes);
  });
}

export function count({ store }: Transaction, kind: string, id: string, metric: Metric, by: number): Counts {
  const column = `waiting_${metric}`;
  store
    .sql(
      `INSERT INTO popularity (kind, record, ${column}) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ${column} = ${column} + excluded.${column}`,
    )
    .run(kind, id, by);
  return countsOf(store, kind, id);
}
