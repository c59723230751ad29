import type { Database } from 'better-sqlite3';
import type { Clue } from './clues.ts';
import { LONGEST_QUERY, type Needle, type Query } from './expansion.ts';
import { fold, isSyllable, piecesOf } from './folding.ts';
import { type Lookup, lookUp, phrase } from './fts-query.ts';
import { isAmong, merged, placesAmong, Postings } from './postings.ts';
import { type Entry, rarity } from './ranking.ts';
import type { Holdings } from './shortfall.ts';
import { firstKeyOfLength } from './text-index.ts';
import type { Candidates } from './tiers.ts';
import { typosAllowed } from './typos.ts';

/** Among texts shorter than this a word seldom repeats, so the shortest that hold it are the best. */
const LONG_TEXT = 300;

/**
 * `weighed` is how many entries one query may compare, which is what keeps it quick in a large index. `spare` is how
 * many more than a page are read, since the order of an index is rough.
 */
const EFFORT = { short: { weighed: 120, spare: 4 }, long: { weighed: 4000, spare: 10 } };

/** Narrows a search, as to one category. It is asked only about entries that could be on the page. */
export type Keep = (entry: Entry) => boolean;

/** Picks candidates from one version of an FTS5 index, reading no more of it than a page needs. */
export class IndexReader {
  readonly #postings: Postings;
  readonly #entries: number;
  readonly #hasLongTexts: boolean;
  readonly #effort;
  readonly #sql;

  constructor(db: Database, name: string) {
    const value = (query: string) => db.prepare<[], number>(query).pluck().get()!;
    const matching = `FROM ${name}_fts WHERE ${name}_fts MATCH ?`;
    this.#postings = new Postings(db, name);
    this.#entries = value(`SELECT count(*) FROM ${name}_entry`);
    this.#hasLongTexts = value(`SELECT max(key) FROM ${name}_entry`) > firstKeyOfLength(LONG_TEXT);
    this.#effort = this.#hasLongTexts ? EFFORT.long : EFFORT.short;
    this.#sql = {
      entry: db
        .prepare<[number], [string, string, string, string]>(
          `SELECT id, language, title, body FROM ${name}_entry WHERE key = ?`,
        )
        .raw(),
      shortest: db.prepare<[string], number>(`SELECT rowid ${matching}`).pluck(),
      best: db
        .prepare<[string], number>(
          `SELECT key FROM (SELECT rowid AS key, bm25(${name}_fts, 3, 1) AS score ${matching} LIMIT ${EFFORT.long.weighed}) ORDER BY score`,
        )
        .pluck(),
    };
  }

  /** Does in slices the reading that a first search with a typo needs. */
  async readAheadFor(typed: string): Promise<void> {
    const words = piecesOf(fold(typed.slice(0, LONGEST_QUERY)).text);
    for (const word of words) if (!isSyllable(word) && typosAllowed(word) > 0) await this.#postings.readAheadFor(word);
  }

  /** The candidates for one search, among the records that `keep` accepts. */
  candidates(keep?: Keep): Candidates & Holdings {
    const lookups = new Map<Needle[], Lookup>();
    const lookupOf = ({ needles }: Clue) => {
      if (!lookups.has(needles)) lookups.set(needles, lookUp(needles, this.#postings));
      return lookups.get(needles)!;
    };
    const pool = (page: number) => new Pool(page + this.#effort.spare, (key) => this.#entry(key), keep);
    return {
      statistics: { entries: this.#entries, frequency: (clue) => lookupOf(clue).frequency },
      fillsPage: (clue, page) => {
        const { lists, frequency } = lookupOf(clue);
        return frequency >= page && pool(page).add(merged(lists).take(this.#effort.weighed)).isFull;
      },
      withAll: (query, clues, page) => this.#withAll(query, clues.map(lookupOf), pool(page)),
      withSome: (query, clues, page) =>
        this.#withSome(
          [...clues.map((clue) => ({ weight: clue.weight, lookup: lookupOf(clue) })), ...this.#pairsOf(query)],
          pool(page),
        ),
    };
  }

  #entry(key: number): Entry | undefined {
    const row = this.#sql.entry.get(key);
    return row && { id: row[0], language: row[1], title: row[2], body: row[3] };
  }

  #withAll(query: Query, terms: Lookup[], pool: Pool): Entry[] {
    const [rarest, ...others] = terms.toSorted((one, other) => one.frequency - other.frequency);
    const matching = merged(rarest!.lists).filter((key) => others.every(({ lists }) => isAmong(key, lists)));
    const first = [];
    for (let next; first.length <= pool.size && !(next = matching.next()).done;) first.push(next.value);

    // When more match than can be read, those that hold the very words, or hold them in the title, go first.
    if (first.length > pool.size) {
      const verbatim = phrase(query.text);
      const every = terms.map(({ expressions }) => `(${expressions.join(' OR ')})`).join(' AND ');
      if (this.#hasLongTexts) {
        for (const expression of [`title : ${verbatim}`, `title : (${every})`, verbatim, every])
          if (!pool.isFull) pool.add(this.#sql.best.all(expression));
      } else {
        pool.add(terms.length === 1 ? this.#postings.keys(verbatim) : this.#sql.shortest.iterate(verbatim));
      }
    }
    return pool.add(first).add(matching).entries;
  }

  /** Long texts hold most common words somewhere, so what tells them apart is words that stand side by side. */
  #pairsOf({ terms }: Query): Weighed[] {
    if (!this.#hasLongTexts) return [];
    return terms.slice(1).map((term, at) => {
      const keys = this.#postings.keys(phrase(`${terms[at]!.text} ${term.text}`));
      return { weight: Math.min(term.weight, terms[at]!.weight), lookup: { lists: [keys], frequency: keys.length } };
    });
  }

  /** The rarest clues name the candidates, and every clue then adds its worth to those that hold it. */
  #withSome(clues: Weighed[], pool: Pool): Entry[] {
    const rarestFirst = clues
      .filter(({ lookup }) => lookup.frequency > 0)
      .sort((one, other) => one.lookup.frequency - other.lookup.frequency);
    const { weighed } = this.#effort;
    const named = new Set<number>();
    for (const { lookup } of rarestFirst)
      for (const keys of lookup.lists)
        for (let at = 0; at < keys.length && named.size < weighed; at++) named.add(keys[at]!);
    const keys = Uint32Array.from(named).sort();
    const scores = new Float64Array(keys.length);
    for (const { weight, lookup } of rarestFirst) {
      const worth = weight * rarity(lookup.frequency, this.#entries);
      for (const at of placesAmong(keys, lookup.lists)) scores[at]! += worth;
    }
    pool.add(
      Array.from(keys.keys())
        .sort((one, other) => scores[other]! - scores[one]!)
        .map((at) => keys[at]!),
    );
    for (const { lookup } of rarestFirst) if (!pool.isFull) pool.add(merged(lookup.lists).take(this.#effort.weighed));
    return pool.entries;
  }
}

interface Weighed {
  weight: number;
  lookup: Pick<Lookup, 'lists' | 'frequency'>;
}

/** Gathers entries, in the order offered, until they belong to `size` records. */
class Pool {
  readonly size: number;
  readonly #entries = new Map<number, Entry>();
  readonly #ids = new Set<string>();
  readonly #read: (key: number) => Entry | undefined;
  readonly #keep?: Keep;

  constructor(size: number, read: (key: number) => Entry | undefined, keep?: Keep) {
    this.size = size;
    this.#read = read;
    this.#keep = keep;
  }

  get isFull(): boolean {
    return this.#ids.size >= this.size;
  }

  get entries(): Entry[] {
    return [...this.#entries.values()];
  }

  add(keys: Iterable<number>): this {
    for (const key of keys) {
      if (this.isFull) break;
      const entry = this.#entries.has(key) ? undefined : this.#read(key);
      if (!entry || this.#keep?.(entry) === false) continue;
      this.#entries.set(key, entry);
      this.#ids.add(entry.id);
    }
    return this;
  }
}
