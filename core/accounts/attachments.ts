import type { Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { attachmentsInUse } from '../store/write-log.ts';
import { draftsOn } from '../workplace/drafts.ts';

const namedBy = (store: Store, kinds: readonly Kind[]) =>
  new Set(kinds.flatMap((kind) => attachmentsInUse(store, kind)));

export interface Stored {
  kind: string;
  hash: string;
  storedAt: number;
}

/** The attachments of these kinds that no record, pending change or draft names. */
export function unnamedAttachments(store: Store, kinds: Iterable<Kind>): Stored[] {
  const holders = [...kinds].filter((kind) => kind.attachments);
  const stored = holders.flatMap(({ name }) =>
    store.sql<Stored>('SELECT kind, hash, stored_at AS storedAt FROM attachment WHERE kind = ?').all(name),
  );
  if (stored.length === 0) return [];
  const named = namedBy(store, holders);
  const drafts = draftsOn(store);
  return stored.filter(({ hash }) => !named.has(hash) && !drafts.some(({ text }) => text.includes(hash)));
}

/** Call inside a transaction. */
export function removeAttachments(store: Store, attachments: readonly Stored[]): void {
  for (const { kind, hash } of attachments)
    store.sql('DELETE FROM attachment WHERE kind = ? AND hash = ?').run(kind, hash);
}
