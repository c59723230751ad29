import { AsyncLocalStorage } from 'node:async_hooks';
import { EventEmitter } from 'node:events';
import type { Database, Statement } from 'better-sqlite3';

/**
 * Knows what a piece of work read and what each commit changed, so that open screens refresh by themselves.
 * A topic is the name of a table, or any other name for state that lives in memory.
 */
export class Topics extends EventEmitter<{ change: [topics: string[]] }> {
  readonly #reads = new AsyncLocalStorage<Set<string>>();
  readonly #written = new Set<string>();
  readonly #latest: Statement<[], number>;
  readonly #since: Statement<[number], [topic: string, revision: number]>;
  readonly #record: Statement<[string, number]>;
  #cursor: number;
  #isWriting = false;

  constructor(db: Database) {
    super();
    this.setMaxListeners(0);
    this.#latest = db.prepare<[], number>('SELECT coalesce(max(number), 0) FROM revision').pluck();
    this.#since = db.prepare<[number], [string, number]>('SELECT topic, number FROM revision WHERE number > ?').raw();
    this.#record = db.prepare('INSERT OR REPLACE INTO revision (topic, number) VALUES (?, ?)');
    this.#cursor = this.latest();
  }

  /** Runs `work`, adding to `topics` whatever it reads. */
  watching<Result>(topics: Set<string>, work: () => Result): Result {
    return this.#reads.run(topics, work);
  }

  /** What a write reads does not count, or an answer that logs its own viewing would refresh for ever. */
  read(topic: string): void {
    if (!this.#isWriting) this.#reads.getStore()?.add(topic);
  }

  beginWriting(): void {
    this.#isWriting = true;
  }

  wrote(topic: string): void {
    this.#written.add(topic);
  }

  isUncommitted(topic: string): boolean {
    return this.#written.has(topic);
  }

  /** Tells listeners of a change that no table records, such as the server going away. */
  announce(...topics: string[]): void {
    this.emit('change', topics);
  }

  /** The number of the last commit, by any process. */
  latest(): number {
    return this.#latest.get() ?? 0;
  }

  /** Forgets what was written, once its transaction has ended either way. */
  settle(): void {
    this.#isWriting = false;
    this.#written.clear();
  }

  /** Records, inside the transaction, what it wrote. */
  stamp(revision: number): void {
    for (const topic of this.#written) this.#record.run(topic, revision);
  }

  /** Announces what has been committed since the last call, by this connection or any other. */
  poll(): void {
    const changed = this.#since.all(this.#cursor);
    for (const [, revision] of changed) this.#cursor = Math.max(this.#cursor, revision);
    if (changed.length > 0) this.announce(...changed.map(([topic]) => topic));
  }
}
