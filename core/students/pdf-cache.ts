// Finished PDFs, sealed, under the hash of all that made them. Losing one costs only the time to make it again.
import type { Derived } from '../store/derived.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

const CACHE_BYTES = 64 * 2 ** 20;

/** Derived from students only in that it forgets with them. */
export const pdfCache: Derived<unknown> = {
  name: 'pdf_cache',
  tables: {
    pdf_cache: `
      CREATE TABLE pdf_cache (
        student TEXT NOT NULL,
        key TEXT NOT NULL,
        used_at INTEGER NOT NULL,
        size INTEGER NOT NULL,
        sealed BLOB NOT NULL,
        PRIMARY KEY (student, key)
      ) STRICT;
      CREATE INDEX pdf_cache_by_use ON pdf_cache (used_at, size)`,
  },
  update(store, changes) {
    for (const { before, after } of changes) {
      if (before && !after) store.sql('DELETE FROM pdf_cache WHERE student = ?').run(before.id);
    }
  },
  drift: (store) =>
    store.value<number>('SELECT count(*) FROM pdf_cache WHERE student NOT IN (SELECT id FROM student)') ?? 0,
};

export interface CacheEntry {
  student: string;
  key: string;
}

export function cachedPdf(store: Store, { student, key }: CacheEntry): Uint8Array | undefined {
  const sealed = store.value<Buffer>('SELECT sealed FROM pdf_cache WHERE student = ? AND key = ?', student, key);
  return sealed && store.codec.unseal(key, sealed);
}

/** Adds or refreshes entries, then drops the least recently used until the cache is within its bound. */
export function cachePdfs(
  { store, now }: Transaction,
  made: (CacheEntry & { bytes: Uint8Array })[],
  bound = CACHE_BYTES,
) {
  for (const { student, key, bytes } of made) {
    const { changes } = store
      .sql('UPDATE pdf_cache SET used_at = ? WHERE student = ? AND key = ?')
      .run(now, student, key);
    if (changes > 0) continue;
    store
      .sql('INSERT INTO pdf_cache VALUES (?, ?, ?, ?, ?)')
      .run(student, key, now, bytes.length, store.codec.seal(key, bytes));
  }
  store
    .sql(
      `DELETE FROM pdf_cache WHERE rowid IN (
         SELECT rowid FROM (SELECT rowid, sum(size) OVER (ORDER BY used_at DESC, rowid DESC) AS held FROM pdf_cache)
         WHERE held > ?)`,
    )
    .run(bound);
}
