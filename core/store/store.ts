import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite, { type Database, type Statement } from 'better-sqlite3';
import type { Clock } from '../calendar.ts';
import { Refusal } from '../refusal.ts';
import { Codec, type Encoded, type Packed } from './codec.ts';
import type { Kind, Row } from './kind.ts';
import { Mirror } from './mirror.ts';
import type { Setting } from './setting.ts';
import { Topics } from './topics.ts';
import { type Author, Transaction } from './transaction.ts';

const PATIENCE_MS = 60_000;
const SCAN_PAGE = 1000;
const READS = /\b(?:from|join)\s+"?(\w+)/gi;
const WRITES = /\b(?:into|(?<!do\s)update(?:\s+or\s+\w+)?|delete\s+from)\s+"?(\w+)/gi;

export const isBusy = (error: unknown) => error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');

/** Gives a function that pauses between tries, and refuses once they have gone on too long. */
function patience(): () => Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  return async () => {
    if (performance.now() > deadline) throw new Refusal('common.busy');
    await sleep(2);
  };
}

export interface StoreOptions {
  kinds: readonly Kind[];
  clock: Clock;
  /** Called in each transaction that logged or adopted records, just before it commits. */
  beforeCommit?(tx: Transaction): void;
}

/** A desk's SQLite file. Reads are synchronous and never wait; `write` waits its turn without blocking the thread. */
export class Store {
  readonly db: Database;
  readonly folder: string;
  readonly kinds: ReadonlyMap<string, Kind>;
  readonly clock: Clock;
  readonly codec = new Codec();
  readonly topics: Topics;
  readonly #options: StoreOptions;
  readonly #setting: Statement<[string], Packed>;
  readonly #statements = new Map<string, { statement: Statement; tables: string[] }>();
  readonly #mirrors = new Map<string, Mirror<unknown>>();

  constructor(db: Database, options: StoreOptions) {
    this.db = db;
    this.folder = dirname(db.name);
    this.kinds = new Map(options.kinds.map((kind) => [kind.name, kind]));
    this.clock = options.clock;
    this.topics = new Topics(db);
    this.#options = options;
    this.#setting = db.prepare<[string], Packed>('SELECT value FROM setting WHERE name = ?').pluck();
  }

  /** A prepared statement, kept by its text: pass values as parameters. The tables that it names become topics. */
  sql<Result = unknown>(text: string): Statement<unknown[], Result> {
    let prepared = this.#statements.get(text);
    if (!prepared) {
      const statement = this.db.prepare(text);
      const tables = [...text.matchAll(statement.readonly ? READS : WRITES)].flatMap(([, table]) => table ?? []);
      this.#statements.set(text, (prepared = { statement, tables }));
    }
    const { statement, tables } = prepared;
    if (statement.readonly) for (const table of tables) this.topics.read(table);
    else if (this.db.inTransaction) for (const table of tables) this.topics.wrote(table);
    else throw new Error(`Changes belong in store.write: ${text}`);
    return statement as Statement<unknown[], Result>;
  }

  /** The first column of the first row. */
  value<Value>(text: string, ...params: unknown[]): Value | undefined {
    return this.sql<Value>(text)
      .pluck()
      .get(...params);
  }

  /** The first column of every row. */
  values<Value>(text: string, ...params: unknown[]): Value[] {
    return this.sql<Value>(text)
      .pluck()
      .all(...params);
  }

  get<Data>(kind: Kind<Data>, id: string): Row<Data> | undefined {
    return this.find(kind, 'WHERE id = ?', id)[0];
  }

  require<Data>(kind: Kind<Data>, id: string): Row<Data> {
    const record = this.get(kind, id);
    if (!record) throw new Refusal('common.notFound');
    return record;
  }

  /** Records chosen by SQL over the kind's columns, such as `WHERE status = ? ORDER BY created_at LIMIT 50`. */
  find<Data>(kind: Kind<Data>, clause = '', ...params: unknown[]): Row<Data>[] {
    const table = `"${kind.name}"`;
    return this.sql<Encoded>(`SELECT ${table}.id, ${table}.data, ${table}.sealed FROM ${table} ${clause}`)
      .all(...params)
      .map((found) => this.codec.decode(kind, found));
  }

  count(kind: Kind<unknown>, clause = '', ...params: unknown[]): number {
    return this.value<number>(`SELECT count(*) FROM "${kind.name}" ${clause}`, ...params) ?? 0;
  }

  /** Every record, kept in memory between calls. Do not change what it returns. */
  all<Data>(kind: Kind<Data>): readonly Row<Data>[] {
    if (this.topics.isUncommitted(kind.name)) return this.find(kind);
    return this.#mirrorOf(kind).all();
  }

  /** Reads the records for `all` a slice at a time. Await it first where a kind may have thousands. */
  warm(kind: Kind<unknown>): Promise<void> {
    return this.#mirrorOf(kind).warm();
  }

  #mirrorOf<Data>(kind: Kind<Data>): Mirror<Data> {
    if (!this.#mirrors.has(kind.name)) this.#mirrors.set(kind.name, new Mirror(this, kind));
    return this.#mirrors.get(kind.name) as Mirror<Data>;
  }

  /** Every record with its `row`, a page at a time. Personal fields are left out, so it needs no key. */
  *scan<Data>(kind: Kind<Data>): Generator<[row: number, record: Row<Data>]> {
    const next = `SELECT row, id, data, NULL AS sealed FROM "${kind.name}" WHERE row > ? ORDER BY row LIMIT ?`;
    for (let after: number | undefined = 0; after !== undefined;) {
      const page: (Encoded & { row: number })[] = this.sql<Encoded & { row: number }>(next).all(after, SCAN_PAGE);
      for (const found of page) yield [found.row, this.codec.decode(kind, found)];
      after = page.at(-1)?.row;
    }
  }

  isSample(kind: Kind<unknown>, id: string): boolean {
    return this.value(`SELECT sample FROM "${kind.name}" WHERE id = ?`, id) === 1;
  }

  /** An attachment's bytes, if this desk has them. */
  attachment(kind: Kind<unknown>, hash: string): Uint8Array | undefined {
    const sealed = this.value<Buffer>('SELECT sealed FROM attachment WHERE kind = ? AND hash = ?', kind.name, hash);
    return sealed && this.codec.unseal(hash, sealed);
  }

  /** Its topic is `setting:` and its name, so that one setting's change does not refresh every screen. */
  setting<Value>({ name, initial }: Setting<Value>): Value {
    this.topics.read(`setting:${name}`);
    const packed = this.#setting.get(name);
    return packed === undefined ? initial : this.codec.unpack(name, packed);
  }

  /** Runs reads, which must not await, against one state of the desk. */
  snapshot<Result>(read: () => Result): Result {
    return (this.#snapshot ??= this.db.transaction((work) => work()))(read) as Result;
  }

  #snapshot?: (work: () => unknown) => unknown;

  /**
   * Runs `work`, which must not await, as one transaction. Once the promise resolves it survives a power cut, unless it
   * is `repeatable`.
   */
  async write<Result>(work: (tx: Transaction) => Result, author: Author = {}): Promise<Result> {
    for (const wait = patience(); !this.#begin(author.repeatable ? 'NORMAL' : 'FULL');) await wait();
    let result: Result;
    try {
      this.topics.beginWriting();
      const revision = this.topics.latest() + 1;
      const tx = new Transaction(this, author, revision);
      result = work(tx);
      if (result instanceof Promise) throw new TypeError('A transaction must not await');
      if (tx.changes.length + tx.adopted.length > 0) this.#options.beforeCommit?.(tx);
      tx.flush();
      this.topics.stamp(revision);
      this.db.exec('COMMIT');
    } finally {
      if (this.db.inTransaction) this.db.exec('ROLLBACK');
      this.topics.settle();
    }
    this.topics.poll();
    return result;
  }

  /** Empties SQLite's own log, which holds pages as they were before a deletion. Any reader or writer delays that. */
  async forgetOldPages(): Promise<void> {
    for (const wait = patience(); this.db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0;) await wait();
  }

  #begin(synchronous: 'FULL' | 'NORMAL'): boolean {
    try {
      this.db.exec(`PRAGMA synchronous = ${synchronous}; BEGIN IMMEDIATE`);
      return true;
    } catch (error) {
      if (isBusy(error)) return false;
      throw error;
    }
  }
}
