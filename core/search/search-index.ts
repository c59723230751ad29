import { setTimeout as breathe } from 'node:timers/promises';
import type { Desk } from '../desk.ts';
import type { Permission } from '../permissions.ts';
import { isJoined } from '../server/membership.ts';
import type { Derived, RecordChange } from '../store/derived.ts';
import type { Row } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { indexed } from '../sync/indexing.ts';
import type { Query } from './expansion.ts';
import { IndexReader, type Keep } from './index-reader.ts';
import { lexiconOf } from './lexicon.ts';
import type { Entry } from './ranking.ts';
import type { Results } from './results.ts';
import { serverCandidates, type ServerSearchOptions } from './server-search.ts';
import { shortfallOf } from './shortfall.ts';
import { entriesOf, type IndexedText, indexTables, TextIndex } from './text-index.ts';
import { type Candidates, search, type SearchOptions } from './tiers.ts';

export interface IndexDescription<Data> {
  /** The name of the kind. A second index on the same kind takes another name. */
  name: string;
  /** Who may search it by name, as the command line does. */
  permission: Permission;
  /** What is searched of a record: one text for each language, or none to leave it out. Nothing personal. */
  texts(record: Row<Data>): IndexedText[];
  /** Raise it when `texts` changes, and every desk indexes again. */
  version?: number;
  /** Set where records come by the thousand. `search` then needs `readAheadFor` or `indexed` before it. */
  mayLag?: boolean;
}

export interface IndexSearchOptions extends SearchOptions {
  keep?: Keep;
}

/** Raise it when text is folded or cut into tokens differently. */
const FORMAT = 3;

/** A full-text index over one kind of record. List it in the kind's `derived`. */
export class SearchIndex<Data> implements Derived<Data> {
  readonly name: string;
  readonly tables: Record<string, string>;
  readonly version: string;
  readonly mayLag?: boolean;
  readonly description: IndexDescription<Data>;
  readonly #writers = new WeakMap<Store, TextIndex>();
  readonly #readers = new WeakMap<Store, { version: number; reader: IndexReader }>();

  constructor(description: IndexDescription<Data>) {
    this.description = description;
    this.name = `${description.name}_search`;
    this.tables = indexTables(this.name);
    this.version = `${FORMAT}.${description.version ?? 1}`;
    this.mayLag = description.mayLag;
  }

  search(desk: Desk, query: string, options: IndexSearchOptions): Results {
    return this.#search(desk, query, options, []);
  }

  /** Await it before searching an index of long texts, so that no search holds up the thread. */
  async readAheadFor(desk: Desk, query: string): Promise<void> {
    await indexed(desk, this.description.name);
    await this.#reader(desk.store).readAheadFor(query);
  }

  /**
   * Searches the records that only the server holds as well, if it answers. `elsewhere` has those that it offered.
   * Where the desk holds a record, its own copy counts, since that has the changes that are still pending.
   */
  async searchWidely(
    desk: Desk,
    query: string,
    options: IndexSearchOptions & ServerSearchOptions & { keepElsewhere?: (record: Row<Data>) => boolean },
  ): Promise<Results & { elsewhere?: Row<Data>[] }> {
    const { store } = desk;
    await indexed(desk, this.description.name);
    const kind = store.kinds.get(this.description.name);
    if (!kind?.server?.holds || !isJoined(store)) return this.search(desk, query, options);

    const shortfallFor = (expanded: Query, page: number) =>
      store.snapshot(() => shortfallOf(expanded, this.#reader(store).candidates(options.keep), page));
    const offered = (await serverCandidates(desk, kind, query, options, shortfallFor)) as Row<Data>[] | undefined;
    const known = knownHere(store, kind.name, offered ?? []);
    const elsewhere = offered?.filter((record) => !known.has(record.id) && options.keepElsewhere?.(record) !== false);
    const entries = elsewhere?.flatMap((record) => entriesOf(...this.#textsOf(record, true))) ?? [];
    return { ...this.#search(desk, query, options, entries), elsewhere };
  }

  /** One transaction, so that what is remembered of a version is never read from the next. */
  #search(desk: Desk, query: string, options: IndexSearchOptions, further: Entry[]): Results {
    return desk.store.snapshot(() => {
      const here = this.#reader(desk.store).candidates(options.keep);
      const candidates: Candidates = {
        statistics: here.statistics,
        withAll: (...asked) => here.withAll(...asked).concat(further),
        withSome: (...asked) => here.withSome(...asked).concat(further),
      };
      return search(query, candidates, lexiconOf(desk), options);
    });
  }

  #reader(store: Store): IndexReader {
    store.topics.read(this.name);
    const version = store.value<number>('SELECT number FROM revision WHERE topic = ?', this.name) ?? 0;
    if (this.#readers.get(store)?.version !== version)
      this.#readers.set(store, { version, reader: new IndexReader(store.db, this.name) });
    return this.#readers.get(store)!.reader;
  }

  update(store: Store, changes: RecordChange<Data>[]): void {
    const records = changes.map(({ before, after }) => this.#textsOf((after ?? before)!, after !== undefined));
    if (this.#writer(store).update(records)) store.topics.wrote(this.name);
  }

  /** Every write leaves a segment, and a search seeks in each. This merges them, in short transactions. */
  async compact(store: Store): Promise<void> {
    for (let step = 0; await store.write(() => this.#writer(store).compactSome(step === 0)); step++) await breathe();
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

/** The ids of those records that the desk holds, or has changed without the server's confirmation. */
function knownHere(store: Store, kind: string, records: { id: string }[]): Set<string> {
  const known = store.sql<{ id: string }>(
    `SELECT offered.value AS id FROM json_each(?) AS offered
     WHERE EXISTS (SELECT 1 FROM "${kind}" WHERE id = offered.value)
       OR EXISTS (SELECT 1 FROM write_log WHERE kind = ? AND record = offered.value AND state <> 'confirmed')`,
  );
  return new Set(known.all(JSON.stringify(records.map(({ id }) => id)), kind).map(({ id }) => id));
}

export const searchIndex = <Data>(description: IndexDescription<Data>) => new SearchIndex(description);
