import { randomUUID } from 'node:crypto';
import type { Packed } from './codec.ts';
import type { Kind } from './kind.ts';
import type { Store } from './store.ts';

/** `sent` means that the server may have it: from then on its id and content never change. */
export type EntryState = 'pending' | 'sent' | 'confirmed' | 'refused' | 'conflict';

/** For an SQL `FROM`. A cross join makes SQLite choose among the short rows first. */
export const ENTRIES = 'write_log CROSS JOIN log_content USING (seq, kind)';

/** A row of `ENTRIES`. */
export interface Entry {
  seq: number;
  /** Random. The server stores each outcome under it, so a retry applies once. */
  id: string;
  kind: string;
  record: string;
  /** The server's version of the record that this desk last knew; 0 for none. */
  base: number;
  /** The record without its id; null where there was, or is, none. */
  before: Packed | null;
  after: Packed | null;
  state: EntryState;
  /** A `Failure` as JSON. */
  reason: string | null;
  person: string | null;
  written_at: number;
  settled_at: number | null;
  /** Set where the entry gives the server back a version that it has lost. */
  restores: number | null;
  /**
   * In a conflict, `before` is the server's record, and this is what both sides began from. A refused entry has one
   * once its record has moved on.
   */
  ancestor: Packed | null;
}

export interface NewEntry extends Pick<Entry, 'record' | 'base' | 'before' | 'after' | 'person' | 'written_at'> {
  attachments: string | null;
}

/** For the column of that name, which spares a push from opening records. */
export function attachmentsOf<Data>(kind: Kind<Data>, after: Data | null): string | null {
  const hashes = after && kind.attachments?.(after);
  return hashes?.length ? JSON.stringify(hashes) : null;
}

/** The hashes that records of a kind name, as they stand or in work that the server has yet to take. */
export function attachmentsInUse(store: Store, kind: Kind): string[] {
  const unconfirmed = `SELECT value FROM ${ENTRIES}, json_each(attachments) WHERE kind = ? AND state <> 'confirmed'`;
  const standing = kind.attachments ? store.find(kind).flatMap(kind.attachments) : [];
  return [...standing, ...store.values<string>(unconfirmed, kind.name)];
}

/**
 * Logs a change. A run of edits that has not left the desk becomes one entry, so autosave does not grow the log; a
 * `strict` kind keeps each step, since the server judges each. Editing a refused record sends it again.
 */
export function logChange(store: Store, kind: Kind<unknown>, entry: NewEntry): void {
  const { record, base, before, after, attachments, person, written_at } = entry;
  const last =
    kind.merge === 'fields'
      ? store
          .sql<Pick<Entry, 'seq'> & { open: number; creates: number }>(
            `SELECT seq, before IS NULL AS creates,
               state IN ('refused', 'conflict') OR state = 'pending' AND restores IS NULL AS open
             FROM ${ENTRIES} WHERE kind = ? AND record = ? ORDER BY seq DESC LIMIT 1`,
          )
          .get(kind.name, record)
      : undefined;

  if (!last?.open) {
    const { lastInsertRowid: seq } = store
      .sql('INSERT INTO write_log (id, kind, record, base, person, written_at) VALUES (?,?,?,?,?,?)')
      .run(randomUUID(), kind.name, record, base, person, written_at);
    store
      .sql('INSERT INTO log_content (seq, kind, before, after, attachments) VALUES (?,?,?,?,?)')
      .run(seq, kind.name, before, after, attachments);
  } else if (after === null && last.creates) {
    store.sql('DELETE FROM write_log WHERE seq = ?').run(last.seq);
  } else {
    // A new id, because a backup may hold the old one under other content.
    store
      .sql(
        `UPDATE write_log SET id = ?, person = ?, restores = NULL, reason = NULL,
           state = iif(state = 'refused', 'pending', state) WHERE seq = ?`,
      )
      .run(randomUUID(), person, last.seq);
    store.sql('UPDATE log_content SET after = ?, attachments = ? WHERE seq = ?').run(after, attachments, last.seq);
  }
}
