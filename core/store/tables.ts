import { columnOf, type Kind } from './kind.ts';
import type { Store } from './store.ts';

/** What the store needs before any migration can run. */
export const BOOKKEEPING = `
  CREATE TABLE IF NOT EXISTS revision (topic TEXT PRIMARY KEY, number INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS setting (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT;
  CREATE TABLE IF NOT EXISTS migration (owner TEXT PRIMARY KEY, steps INTEGER NOT NULL) STRICT;
  CREATE TABLE IF NOT EXISTS shape (name TEXT PRIMARY KEY, definition TEXT NOT NULL) STRICT`;

export const STORE_MIGRATIONS = [
  `CREATE TABLE write_log (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     id TEXT NOT NULL,
     kind TEXT NOT NULL,
     record TEXT NOT NULL,
     base INTEGER NOT NULL,
     state TEXT NOT NULL DEFAULT 'pending',
     reason TEXT,
     person TEXT,
     written_at INTEGER NOT NULL,
     settled_at INTEGER,
     restores INTEGER
   ) STRICT;
   CREATE INDEX write_log_by_record ON write_log (kind, record);
   -- With the kind, so that counting what waits reads no entry.
   CREATE INDEX write_log_by_state ON write_log (state, seq, kind);

   -- Apart, so that an entry's change of state does not write its record again.
   CREATE TABLE log_content (
     seq INTEGER PRIMARY KEY REFERENCES write_log ON DELETE CASCADE,
     kind TEXT NOT NULL,
     before ANY,
     after ANY,
     ancestor ANY,
     attachments TEXT -- the hashes that \`after\` names, as JSON
   ) STRICT;

   CREATE TABLE attachment (
     kind TEXT NOT NULL,
     hash TEXT NOT NULL,
     stored_at INTEGER NOT NULL,
     sealed BLOB NOT NULL,
     PRIMARY KEY (kind, hash)
   ) STRICT;

   CREATE TABLE job (id TEXT PRIMARY KEY, sealed BLOB NOT NULL) STRICT;

   CREATE TABLE backlog (
     number INTEGER PRIMARY KEY,
     kind TEXT NOT NULL,
     first INTEGER NOT NULL, -- rows of the kind's table
     last INTEGER NOT NULL
   ) STRICT`,
];

/** The statements that give a kind's table its columns and indexes. They hold no data, so they can be made anew. */
export function shapeOf({ name, columns, indexes }: Kind): string {
  const expressions = columns.flatMap((column) =>
    typeof column === 'string' ? [[columnOf(column), `data ->> '${column}'`]] : Object.entries(column),
  );
  return [
    ...expressions.map(([column, expression]) => `ALTER TABLE "${name}" ADD COLUMN "${column}" AS (${expression});`),
    ...indexes.map((index, number) => `CREATE INDEX ${name}_index_${number} ON "${name}" ${index};`),
  ].join('\n');
}

export function reshape({ db }: Store, kind: Kind): void {
  const { name } = kind;
  db.exec(`CREATE TABLE IF NOT EXISTS "${name}" (
    row INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,    -- the server's; 0 until it has confirmed the record
    sample INTEGER NOT NULL,
    revision INTEGER NOT NULL,   -- the commit on this desk that last changed it
    changed_at INTEGER NOT NULL,
    data TEXT NOT NULL,
    sealed BLOB
  )`);
  const names = (query: string) => db.prepare<[string], string>(query).pluck().all(name);
  for (const index of names(`SELECT name FROM pragma_index_list(?) WHERE name GLOB '*_index_[0-9]*'`)) {
    db.exec(`DROP INDEX ${index}`);
  }
  for (const column of names('SELECT name FROM pragma_table_xinfo(?) WHERE hidden ORDER BY cid DESC')) {
    db.exec(`ALTER TABLE "${name}" DROP COLUMN "${column}"`);
  }
  db.exec(shapeOf(kind));
}
