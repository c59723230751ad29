// The write-log as sync sees it. For each record, the first open entry's `before` is the server's state at its `base`.
import { randomUUID } from 'node:crypto';
import type { Packed } from '../store/codec.ts';
import type { Kind } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { attachmentsOf, ENTRIES, type Entry } from '../store/write-log.ts';
import type { State } from './merge.ts';
import type { Head } from './remote.ts';

/** An entry that is not confirmed, with its records unpacked. */
export type OpenEntry = Omit<Entry, 'before' | 'after' | 'ancestor'> & Record<'before' | 'after' | 'ancestor', State>;

/** For an SQL condition. The index on `state` serves a list, and not `<> 'confirmed'`. */
export const IS_OPEN = `state IN ('pending', 'sent', 'refused', 'conflict')`;
export const IS_WAITING = `state IN ('pending', 'sent')`;

/** It stays where it is until a person decides. */
export const isSetAside = ({ state }: Pick<Entry, 'state'>) => state === 'refused' || state === 'conflict';

export function unpackEntry({ codec }: Store, entry: Entry): OpenEntry {
  const unpack = (packed: Packed | null) => packed && codec.unpack<State>(entry.kind, packed);
  return {
    ...entry,
    before: unpack(entry.before) as State,
    after: unpack(entry.after) as State,
    ancestor: unpack(entry.ancestor) as State,
  };
}

/** Oldest first. */
export function openEntriesOf(store: Store, kind: Kind, record: string): OpenEntry[] {
  return store
    .sql<Entry>(`SELECT * FROM ${ENTRIES} WHERE kind = ? AND record = ? AND state <> 'confirmed' ORDER BY seq`)
    .all(kind.name, record)
    .map((entry) => unpackEntry(store, entry));
}

/** Stores an entry under a new id, since the server may hold an outcome for the old one. Without `seq` it goes last. */
export function rewriteEntry(store: Store, kind: Kind, entry: Omit<OpenEntry, 'seq' | 'id'> & { seq?: number }): void {
  const pack = (state: State) => state && store.codec.pack(kind, JSON.stringify(state));
  const { lastInsertRowid: seq } = store
    .sql(
      `INSERT OR REPLACE INTO write_log (seq, id, kind, record, base, state, reason, person, written_at, settled_at, restores)
       VALUES (@seq, @id, @kind, @record, @base, @state, @reason, @person, @written_at, @settled_at, @restores)`,
    )
    .run({ ...entry, seq: entry.seq ?? null, id: randomUUID() });
  store
    .sql('INSERT INTO log_content (seq, kind, before, after, ancestor, attachments) VALUES (?,?,?,?,?,?)')
    .run(seq, kind.name, pack(entry.before), pack(entry.after), pack(entry.ancestor), attachmentsOf(kind, entry.after));
}

export function dropEntry(store: Store, { seq }: Pick<Entry, 'seq'>): void {
  store.sql('DELETE FROM write_log WHERE seq = ?').run(seq);
}

/** The record as this desk shows it, given the server's state and its open entries. */
export function shownOf(kind: Kind, confirmed: State, open: readonly OpenEntry[]): State {
  // Where the later writer is told, the record that stands is the one to work from.
  const top = kind.merge === 'fields' ? open.at(-1) : open.findLast((entry) => !isSetAside(entry) || entry.restores);
  if (!top) return confirmed ?? open.at(-1)?.after ?? null;
  return isSetAside(top) ? (top.after ?? top.before) : top.after;
}

/** The server's version of each record that this desk last knew, of a deleted one too; 0 for none. */
function knownVersions(store: Store, kind: Kind, records: string[]): number[] {
  return store.values<number>(
    `SELECT coalesce(
       (SELECT nullif(coalesce(restores, base), 0) FROM write_log
        WHERE kind = @kind AND record = asked.value AND state <> 'confirmed' ORDER BY seq),
       (SELECT nullif(version, 0) FROM "${kind.name}" WHERE id = asked.value),
       (SELECT version FROM tombstone WHERE kind = @kind AND record = asked.value), 0)
     FROM json_each(@records) asked`,
    { kind: kind.name, records: JSON.stringify(records) },
  );
}

export const knownVersion = (store: Store, kind: Kind, record: string) => knownVersions(store, kind, [record])[0] ?? 0;

/** Each of the records with the version that this desk knows. */
export function headsOf(store: Store, kind: Kind, records: string[]): Head[] {
  return knownVersions(store, kind, records).map((version, index) => [records[index] as string, version]);
}

/** Those of the records about which this desk has noted something besides their rows. */
export function withNotes(store: Store, kind: Kind, records: string[]): Set<string> {
  const noted = store.values<string>(
    `SELECT value FROM json_each(@records)
     WHERE EXISTS (SELECT 1 FROM write_log WHERE kind = @kind AND record = value AND state <> 'confirmed')
       OR EXISTS (SELECT 1 FROM tombstone WHERE kind = @kind AND record = value)
       OR EXISTS (SELECT 1 FROM unreadable WHERE kind = @kind AND record = value)`,
    { kind: kind.name, records: JSON.stringify(records) },
  );
  return new Set(noted);
}

/** Notes that a record is deleted at `version`, or with 0 that it is not. */
export function setTombstone(store: Store, kind: Kind, record: string, version: number): void {
  if (version > 0) store.sql('INSERT OR REPLACE INTO tombstone VALUES (?, ?, ?)').run(kind.name, record, version);
  else store.sql('DELETE FROM tombstone WHERE kind = ? AND record = ?').run(kind.name, record);
}

export function fieldsOnDesk(store: Store, kind: Kind, record: string): State {
  const found = store.get(kind, record);
  if (!found) return null;
  const { id: _, ...fields } = found;
  return fields;
}
