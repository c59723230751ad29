import type { Desk } from '../desk.ts';
import type { Permission } from '../permissions.ts';
import type { Derived, RecordChange } from '../store/derived.ts';
import type { Row } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { IndexReader } from './index-reader.ts';
import { lexiconOf } from './lexicon.ts';
import type { Results } from './results.ts';
import { type IndexedText, indexTables, TextIndex } from './text-index.ts';
import { search, type SearchOptions } from './tiers.ts';

export interface IndexDescription<Data> {
  /** The name of the kind. A second index on the same kind takes another name. */
  name: string;
  /** Who may search it by name, as the command line does. */
  permission: Permission;
  /** What is searched of a record: one text for each language, or none to leave it out. Nothing personal. */
  texts(record: Row<Data>): IndexedText[];
  /** Raise it when `texts` changes, and every desk indexes again. */
  version?: number;
}

/** Raise it when text is folded or cut into tokens differently. */
const FORMAT = 1;

/** A full-text index over one kind of record. List it in the kind's `derived`. */
export class SearchIndex<Data> implements Derived<Data> {
  readonly name: string;
  readonly tables: Record<string, string>;
  readonly version: string;
  readonly description: IndexDescription<Data>;
  readonly #writers = new WeakMap<Store, TextIndex>();
  readonly #readers = new WeakMap<Store, IndexReader>();

  constructor(description: IndexDescription<Data>) {
    this.description = description;
    this.name = `${description.name}_search`;
    this.tables = indexTables(this.name);
    this.version = `${FORMAT}.${description.version ?? 1}`;
  }

  /** `keep` narrows the search, as to one category; it is asked only about records that could be on the page. */
  search(desk: Desk, query: string, options: SearchOptions & { keep?: (id: string) => boolean }): Results {
    const { store } = desk;
    if (!this.#readers.has(store)) this.#readers.set(store, new IndexReader(store.db, this.name));
    store.topics.read(this.name);
    const version = store.value<number>('SELECT number FROM revision WHERE topic = ?', this.name) ?? 0;
    return search(query, this.#readers.get(store)!.candidates(version, options.keep), lexiconOf(desk), options);
  }

  update(store: Store, changes: RecordChange<Data>[]): void {
    const records = changes.map(({ before, after }) => this.#textsOf((after ?? before)!, after !== undefined));
    if (this.#writer(store).update(records)) store.topics.wrote(this.name);
  }

  drift(store: Store, records: Iterable<[row: number, record: Row<Data>]>): number {
    return this.#writer(store).drift(Iterator.from(records).map(([, record]) => this.#textsOf(record, true)));
  }

  #textsOf(record: Row<Data>, exists: boolean): [string, IndexedText[]] {
    return [record.id, exists ? this.description.texts(record) : []];
  }

  #writer(store: Store): TextIndex {
    if (!this.#writers.has(store)) this.#writers.set(store, new TextIndex(store.db, this.name));
    return this.#writers.get(store)!;
  }
}

export const searchIndex = <Data>(description: IndexDescription<Data>) => new SearchIndex(description);
