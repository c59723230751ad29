import type { Fields, Kind, Row } from './kind.ts';
import type { Store } from './store.ts';

/** FTS5 is ten times slower fed row by row between other statements. */
export const BATCH = 2000;

export interface RecordChange<Data = Fields> {
  /** The record's `row` in its table: a compact key for an index. */
  row: number;
  before?: Row<Data>;
  after?: Row<Data>;
}

/**
 * Tables computed from the records of one kind, such as a search index. They change in the transaction that changes a
 * record, and can be rebuilt at any time. They rest unsealed, so they hold nothing of personal fields.
 */
export interface Derived<Data = Fields> {
  name: string;
  /** The SQL that creates each table, by the table's name. A change to it, or to `version`, causes a rebuild. */
  tables: Record<string, string>;
  version?: number | string;
  /**
   * It takes the records of a large download afterwards, so its readers await `indexed`. Its `update` may then be given
   * a record that it has already, or the change or deletion of one that it has not seen.
   */
  mayLag?: boolean;
  /** Takes a transaction's changes in batches, in order. A refusal thrown here undoes the transaction. */
  update(store: Store, changes: RecordChange<Data>[]): void;
  /** How many entries are missing, wrong or left over, given every record. */
  drift(store: Store, records: Iterable<[row: number, record: Row<Data>]>): number;
}

/** Call inside a transaction. */
export function rebuild<Data>(store: Store, kind: Kind<Data>, derived: Derived<Data>): void {
  for (const [name, create] of Object.entries(derived.tables)) {
    store.db.exec(`DROP TABLE IF EXISTS ${name}; ${create}`);
  }
  const batch: RecordChange<Data>[] = [];
  for (const [row, after] of store.scan(kind)) {
    if (batch.push({ row, after }) === BATCH) derived.update(store, batch.splice(0));
  }
  derived.update(store, batch);
}
