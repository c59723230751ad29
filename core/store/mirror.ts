import { setImmediate as breathe } from 'node:timers/promises';
import type { Encoded } from './codec.ts';
import type { Kind, Row } from './kind.ts';
import type { Store } from './store.ts';

/** A few milliseconds of unsealing. */
const SLICE = 200;

/** Every record of one kind, in memory, which is the only place where personal fields can be searched. */
export class Mirror<Data> {
  readonly #store: Store;
  readonly #kind: Kind<Data>;
  readonly #records = new Map<string, Row<Data>>();
  #list: readonly Row<Data>[] = [];
  #revision = -1;
  /** The commit up to which `warm` has read the records ahead of the first list. */
  #warmedTo = -1;
  #warming?: Promise<void>;

  constructor(store: Store, kind: Kind<Data>) {
    this.#store = store;
    this.#kind = kind;
  }

  /** The same array until a record changes; then only the records that changed are read again. */
  all(): readonly Row<Data>[] {
    const { name } = this.#kind;
    const store = this.#store;
    store.topics.read(name);
    const revision = this.#latest();
    if (revision === this.#revision) return this.#list;

    store.db.transaction(() => {
      const changed = store.sql<Encoded>(`SELECT id, data, sealed FROM "${name}" WHERE revision > ?`);
      for (const found of changed.all(Math.max(this.#revision, this.#warmedTo))) {
        this.#records.set(found.id, store.codec.decode(this.#kind, found));
      }
      if (store.count(this.#kind) !== this.#records.size) {
        const kept = new Set(store.values<string>(`SELECT id FROM "${name}"`));
        for (const id of this.#records.keys()) if (!kept.has(id)) this.#records.delete(id);
      }
    })();
    this.#revision = revision;
    this.#list = [...this.#records.values()];
    return this.#list;
  }

  /** Does the first reading in slices, so that the first `all` does not hold up the thread. */
  warm(): Promise<void> {
    return (this.#warming ??= this.#readAhead().catch((error: unknown) => {
      this.#warming = undefined;
      throw error;
    }));
  }

  async #readAhead(): Promise<void> {
    const began = this.#latest();
    const next = `SELECT row, id, data, sealed FROM "${this.#kind.name}" WHERE row > ? ORDER BY row LIMIT ${SLICE}`;
    for (let after = 0; this.#revision === -1; await breathe()) {
      const page = this.#store.sql<Encoded & { row: number }>(next).all(after);
      for (const found of page) this.#records.set(found.id, this.#store.codec.decode(this.#kind, found));
      if (page.length < SLICE) break;
      after = page.at(-1)!.row;
    }
    if (this.#revision === -1) this.#warmedTo = began;
  }

  #latest(): number {
    return this.#store.value<number>('SELECT number FROM revision WHERE topic = ?', this.#kind.name) ?? 0;
  }
}
