import Sqlite, { type Database } from 'better-sqlite3';
import { indexedTokens } from './fts-query.ts';
import type { Entry } from './ranking.ts';

/** What is searched of a record, in one language. */
export interface IndexedText {
  language?: string;
  title: string;
  body?: string;
}

type Row = Entry & { key: number };

// An entry's key begins with its length, so FTS5's own order is shortest first, then newest first. That is how BM25
// would order titles, and it lets a search stop after a page however many titles match.
const KEYS_PER_LENGTH = 2 ** 26;
const lengthClass = (length: number) => Math.round(3 * Math.log2(length + 1));
export const firstKeyOfLength = (length: number) => lengthClass(length) * KEYS_PER_LENGTH;

/** How many of a text's first tokens a check looks for in the index. */
const CHECKED_TOKENS = 12;

/** The tables of the index `name`, each with the SQL that creates it. */
export function indexTables(name: string): Record<string, string> {
  return {
    [`${name}_entry`]: `
      CREATE TABLE ${name}_entry (
        key INTEGER PRIMARY KEY, id TEXT NOT NULL, language TEXT NOT NULL, title TEXT NOT NULL, body TEXT NOT NULL
      ) STRICT;
      CREATE INDEX ${name}_entry_by_id ON ${name}_entry (id)`,
    [`${name}_fts`]: `
      CREATE VIRTUAL TABLE ${name}_fts USING fts5 (title, body, content = '', contentless_delete = 1, tokenize = 'ascii');
      -- A page is read from its start to find a token, so small pages make seeks quicker.
      INSERT INTO ${name}_fts (${name}_fts, rank) VALUES ('pgsz', 800)`,
    [`${name}_vocabulary`]: `CREATE VIRTUAL TABLE ${name}_vocabulary USING fts5vocab (${name}_fts, 'row')`,
  };
}

export function entriesOf(id: string, texts: IndexedText[]): Entry[] {
  return texts
    .map(({ language = '', title, body = '' }) => ({ id, language, title, body }))
    .filter(({ title, body }) => title.trim() !== '' || body.trim() !== '');
}

const isSame = (one: Entry, other: Entry) =>
  one.language === other.language && one.title === other.title && one.body === other.body;

/** A few milliseconds of work. */
const MERGE_PAGES = 150;

/** Writes and checks an index. The caller holds the transaction. */
export class TextIndex {
  readonly #db: Database;
  readonly #name: string;
  readonly #sql;

  constructor(db: Database, name: string) {
    this.#db = db;
    this.#name = name;
    this.#sql = {
      rows: db.prepare<[string], Row>(`SELECT * FROM ${name}_entry WHERE id = ?`),
      lowestKey: db.prepare<[number], number | null>(`SELECT min(key) FROM ${name}_entry WHERE key >= ?`).pluck(),
      addEntry: db.prepare(`INSERT INTO ${name}_entry VALUES (?, ?, ?, ?, ?)`),
      dropEntry: db.prepare(`DELETE FROM ${name}_entry WHERE key = ?`),
      addTokens: db.prepare(`INSERT INTO ${name}_fts (rowid, title, body) VALUES (?, ?, ?)`),
      dropTokens: db.prepare(`DELETE FROM ${name}_fts WHERE rowid = ?`),
      holds: db.prepare(`SELECT 1 FROM ${name}_fts WHERE ${name}_fts MATCH ? AND rowid = CAST(? AS INTEGER)`),
    };
  }

  /** Gives each record these texts, or none, and says whether that changed anything. Unchanged entries stay as they are. */
  update(records: Iterable<[id: string, texts: IndexedText[]]>): boolean {
    const stale: number[] = [];
    const fresh: Entry[] = [];
    for (const [id, texts] of new Map(records)) {
      const wanted = entriesOf(id, texts);
      const held = this.#sql.rows.all(id);
      for (const row of held) if (!wanted.some((entry) => isSame(entry, row))) stale.push(row.key);
      for (const entry of wanted) if (!held.some((row) => isSame(entry, row))) fresh.push(entry);
    }
    // FTS5 starts a new segment whenever keys go down, so they are written in rising order.
    const rows = this.#withKeys(fresh).sort((one, other) => one.key - other.key);
    stale.sort((one, other) => one - other);
    for (const key of stale) this.#sql.dropEntry.run(key);
    for (const { key, id, language, title, body } of rows) this.#sql.addEntry.run(key, id, language, title, body);
    for (const key of stale) this.#sql.dropTokens.run(BigInt(key));
    for (const { key, title, body } of rows)
      this.#sql.addTokens.run(BigInt(key), indexedTokens(title, true), indexedTokens(body, false));
    return stale.length + rows.length > 0;
  }

  /** Does a little towards making one segment of the index, and says whether there was anything to do. */
  compactSome(isFirst: boolean): boolean {
    const changes = this.#db.prepare<[], number>('SELECT total_changes()').pluck();
    const before = changes.get()!;
    // A negative number of pages begins a merge of every segment, and a positive one carries it on.
    const pages = isFirst ? -MERGE_PAGES : MERGE_PAGES;
    this.#db.exec(`INSERT INTO ${this.#name}_fts (${this.#name}_fts, rank) VALUES ('merge', ${pages})`);
    return changes.get()! - before > 1;
  }

  #withKeys(entries: Entry[]): Row[] {
    const lowest = new Map<number, number>();
    return entries.map(({ id, language, title, body }) => {
      const first = firstKeyOfLength(title.length + body.length);
      const below = lowest.get(first) ?? Math.min(this.#sql.lowestKey.get(first) ?? Infinity, first + KEYS_PER_LENGTH);
      lowest.set(first, below - 1);
      return { key: below - 1, id, language, title, body };
    });
  }

  /** How many of these records the index would not find by their texts, plus what it holds of no record. */
  drift(records: Iterable<[id: string, texts: IndexedText[]]>): number {
    const name = this.#name;
    const column = <Value>(query: string) => this.#db.prepare<[], Value>(query).pluck().all();
    const leftOver = new Set(column<string>(`SELECT id FROM ${name}_entry`));
    let wrong = 0;
    try {
      for (const [id, texts] of records) {
        leftOver.delete(id);
        if (!this.#holds(id, texts)) wrong++;
      }
      const strays = column(`SELECT rowid FROM ${name}_fts EXCEPT SELECT key FROM ${name}_entry`);
      return wrong + leftOver.size + strays.length;
    } catch (error) {
      if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_CORRUPT')) return wrong + 1;
      throw error;
    }
  }

  #holds(id: string, texts: IndexedText[]): boolean {
    const wanted = entriesOf(id, texts);
    const held = this.#sql.rows.all(id);
    return (
      held.length === wanted.length &&
      wanted.every((entry) => held.some((row) => isSame(entry, row))) &&
      held.every(({ key, title, body }) => this.#opensWith(key, 'title', title) && this.#opensWith(key, 'body', body))
    );
  }

  #opensWith(key: number, column: 'title' | 'body', text: string): boolean {
    const tokens = indexedTokens(text, column === 'title')
      .split(' ', CHECKED_TOKENS)
      .join(' ');
    return !/[^ .]/.test(tokens) || this.#sql.holds.get(`${column} : ^"${tokens}"`, key) !== undefined;
  }
}
