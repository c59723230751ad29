// Search over personal fields, which no index on disk may hold: the same index, in a database that has no file.
import { setImmediate as breathe } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { type Desk, perDesk } from '../desk.ts';
import type { Kind, Row } from '../store/kind.ts';
import { IndexReader } from './index-reader.ts';
import { lexiconOf } from './lexicon.ts';
import type { Result } from './results.ts';
import { type IndexedText, indexTables, TextIndex } from './text-index.ts';
import { search, type SearchOptions } from './tiers.ts';

const NAME = 'personal';
/** About ten milliseconds of indexing. */
const SLICE = 200;

interface Options<Data> extends SearchOptions {
  keep?: (record: Row<Data>) => boolean;
}

class MemoryIndex<Data> {
  readonly #desk: Desk;
  readonly #kind: Kind<Data>;
  readonly #textOf: (record: Row<Data>) => IndexedText;
  readonly #db = new Sqlite(':memory:');
  readonly #writer: TextIndex;
  #reader?: IndexReader;
  readonly #indexed = new Map<string, Row<Data>>();
  /** The mirror's list as last seen, and what must still change for the index to match it. */
  #followed?: readonly Row<Data>[];
  #behind: [id: string, record?: Row<Data>][] = [];

  constructor(desk: Desk, kind: Kind<Data>, textOf: (record: Row<Data>) => IndexedText) {
    this.#desk = desk;
    this.#kind = kind;
    this.#textOf = textOf;
    // Or a large sort would spill names into a temporary file.
    this.#db.pragma('temp_store = MEMORY');
    this.#db.exec(Object.values(indexTables(NAME)).join(';'));
    this.#writer = new TextIndex(this.#db, NAME);
    desk.onClose(() => this.#db.close());
  }

  async search(query: string, { keep, ...options }: Options<Data>) {
    await this.#desk.store.warm(this.#kind);
    while (this.#indexSlice()) await breathe();
    this.#reader ??= new IndexReader(this.#db, NAME);
    const candidates = this.#reader.candidates(keep && (({ id }) => keep(this.#indexed.get(id)!)));
    const { matches, similar } = search(query, candidates, lexiconOf(this.#desk), options);
    const recordOf = ({ id }: Result) => this.#indexed.get(id)!;
    return { matches: matches.map(recordOf), similar: similar.map(recordOf) };
  }

  /** Says whether there is more to do. */
  #indexSlice(): boolean {
    const records = this.#desk.store.all(this.#kind);
    if (records !== this.#followed) this.#behind = this.#changesTo((this.#followed = records));
    const slice = this.#behind.splice(0, SLICE);
    if (slice.length === 0) return false;
    this.#db.transaction(() => {
      if (this.#writer.update(slice.map(([id, record]) => [id, record ? [this.#textOf(record)] : []]))) {
        this.#reader = undefined;
      }
    })();
    for (const [id, record] of slice) {
      if (record) this.#indexed.set(id, record);
      else this.#indexed.delete(id);
    }
    return this.#behind.length > 0;
  }

  /** The mirror gives a record a new object only when it changes. */
  #changesTo(records: readonly Row<Data>[]): [string, Row<Data>?][] {
    const changed = records.filter((record) => this.#indexed.get(record.id) !== record);
    const added = changed.filter(({ id }) => !this.#indexed.has(id)).length;
    const gone =
      this.#indexed.size + added > records.length
        ? new Set(this.#indexed.keys()).difference(new Set(records.map(({ id }) => id)))
        : [];
    return [
      ...changed.map((record): [string, Row<Data>] => [record.id, record]),
      ...Array.from(gone, (id): [string] => [id]),
    ];
  }
}

/** Makes a search over every record of a kind. Its index is built on first use, in slices, and then follows the mirror. */
export function memoryIndex<Data>(kind: Kind<Data>, textOf: (record: Row<Data>) => IndexedText) {
  const indexOf = perDesk((desk) => new MemoryIndex(desk, kind, textOf));
  return (desk: Desk, query: string, options: Options<Data>) => indexOf(desk).search(query, options);
}
