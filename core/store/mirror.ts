import type { Encoded } from './codec.ts';
import type { Kind, Row } from './kind.ts';
import type { Store } from './store.ts';

/** Every record of one kind, in memory, which is the only place where personal fields can be searched. */
export class Mirror<Data> {
  readonly #store: Store;
  readonly #kind: Kind<Data>;
  readonly #records = new Map<string, Row<Data>>();
  #list: readonly Row<Data>[] = [];
  #revision = -1;

  constructor(store: Store, kind: Kind<Data>) {
    this.#store = store;
    this.#kind = kind;
  }

  /** The same array until a record changes; then only the records that changed are read again. */
  all(): readonly Row<Data>[] {
    const { name } = this.#kind;
    const store = this.#store;
    store.topics.read(name);
    const revision = store.value<number>('SELECT number FROM revision WHERE topic = ?', name) ?? 0;
    if (revision === this.#revision) return this.#list;

    store.db.transaction(() => {
      const changed = store.sql<Encoded>(`SELECT id, data, sealed FROM "${name}" WHERE revision > ?`);
      for (const found of changed.all(this.#revision)) {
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
}
