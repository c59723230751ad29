import type { Database } from 'better-sqlite3';
import type { Clue } from './clues.ts';
import type { Needle, Query } from './expansion.ts';
import { allOf, anyOf, type Lookup, lookUp, phrase } from './fts-query.ts';
import type { Entry } from './ranking.ts';
import { firstKeyOfLength } from './text-index.ts';
import type { Candidates } from './tiers.ts';
import { Vocabulary } from './vocabulary.ts';

/** Among texts shorter than this a word seldom repeats, so the shortest that hold it are the best. */
const LONG_TEXT = 300;
/** How many entries FTS5 may score for one query, which is what keeps a search quick in a large index. */
const SCORED = { short: 400, long: 4000 };
/** Up to this many terms, it is worth looking for all but one of them. */
const FEW_TERMS = 5;

/** Picks candidates from an FTS5 index, reading no more of it than a page needs. */
export class IndexReader {
  readonly #vocabulary: Vocabulary;
  readonly #sql;
  #known?: { version: number; entries: number; hasLongTexts: boolean };

  constructor(db: Database, name: string) {
    const matching = `FROM ${name}_fts WHERE ${name}_fts MATCH ?`;
    this.#vocabulary = new Vocabulary(db, `${name}_vocabulary`);
    this.#sql = {
      entries: db.prepare<[], number>(`SELECT count(*) FROM ${name}_entry`).pluck(),
      lastKey: db.prepare<[], number | null>(`SELECT max(key) FROM ${name}_entry`).pluck(),
      entry: db
        .prepare<[number], [string, string, string, string]>(
          `SELECT id, language, title, body FROM ${name}_entry WHERE key = ?`,
        )
        .raw(),
      shortest: db.prepare<[string], number>(`SELECT rowid ${matching}`).pluck(),
      best: db
        .prepare<[string, number], number>(
          `SELECT key FROM (SELECT rowid AS key, bm25(${name}_fts, 3, 1) AS score ${matching} LIMIT ?) ORDER BY score`,
        )
        .pluck(),
    };
  }

  /** The candidates for one search, among the records that `keep` accepts. `version` changes when the index does. */
  candidates(version: number, keep?: (id: string) => boolean): Candidates {
    const { entries, hasLongTexts } = this.#survey(version);
    const lookups = new Map<Needle[], Lookup | undefined>();
    const lookupOf = ({ needles }: Clue) => {
      if (!lookups.has(needles)) lookups.set(needles, lookUp(needles, this.#vocabulary));
      return lookups.get(needles);
    };
    const pool = (count: number) => new Pool(count, (key) => this.#entry(key), keep);
    return {
      statistics: { entries, frequency: (clue) => lookupOf(clue)?.frequency ?? 0 },
      withAll: (query, clues, count) => {
        const terms = clues.map(lookupOf);
        return terms.every((term) => term !== undefined)
          ? this.#withAll(query, terms, hasLongTexts, () => pool(count))
          : [];
      },
      withSome: (query, clues, count) => this.#withSome(query, clues, lookupOf, hasLongTexts, pool(count)),
    };
  }

  #survey(version: number) {
    if (this.#known?.version !== version) {
      this.#vocabulary.forget();
      const hasLongTexts = (this.#sql.lastKey.get() ?? 0) > firstKeyOfLength(LONG_TEXT);
      this.#known = { version, entries: this.#sql.entries.get()!, hasLongTexts };
    }
    return this.#known;
  }

  #entry(key: number): Entry | undefined {
    const row = this.#sql.entry.get(key);
    return row && { id: row[0], language: row[1], title: row[2], body: row[3] };
  }

  #withAll(query: Query, terms: Lookup[], hasLongTexts: boolean, newPool: () => Pool): Entry[] {
    const { shortest, best } = this.#sql;
    const brief = allOf(terms.map((term) => term.brief));
    const whole = allOf(terms.map((term) => term.expression));
    const first = newPool().add(shortest.iterate(brief));
    if (!first.isFull) return (whole === brief ? first : first.add(shortest.iterate(whole))).entries;

    // More match than can be read, so those that hold the very words, or hold them in the title, go first.
    const verbatim = phrase(query.text);
    if (!hasLongTexts && brief.replace(/[()]/g, '') === verbatim) return first.entries;
    const pool = newPool().add(shortest.iterate(`title : ${verbatim}`));
    if (hasLongTexts)
      for (const expression of [`title : ${brief}`, verbatim, brief])
        if (!pool.isFull) pool.add(best.all(expression, SCORED.long));
    return pool.take(first).entries;
  }

  #withSome(
    { terms: typed }: Query,
    clues: Clue[],
    lookupOf: (clue: Clue) => Lookup | undefined,
    hasLongTexts: boolean,
    pool: Pool,
  ): Entry[] {
    const budget = hasLongTexts ? SCORED.long : SCORED.short;
    const { shortest, best } = this.#sql;
    const found = clues.flatMap((clue) => {
      const lookup = lookupOf(clue);
      return lookup ? [{ ...clue, ...lookup }] : [];
    });
    found.sort((one, other) => one.frequency - other.frequency);
    let spent = 0;
    const rare = found.filter(({ frequency }) => (spent += frequency) <= budget);

    // Clues too common to score still count where they meet: every term in some form, then all but the commonest.
    if (rare.length < found.length) {
      const byTerm = Map.groupBy(
        found.filter(({ role }) => role !== 'part'),
        ({ term }) => term,
      );
      const terms = [...byTerm.values()].map((ways) => anyOf(ways.map((way) => way.brief)));
      const isWidened = found.some(({ role }) => role === 'resemblance') || byTerm.size < typed.length;
      if (terms.length > 1 && terms.length <= FEW_TERMS) {
        if (isWidened) pool.add(shortest.iterate(allOf(terms)));
        if (terms.length > 2 && !pool.isFull) pool.add(shortest.iterate(allOf(terms.slice(0, -1))));
      }
    }
    const telling = rare.filter(({ term }) => typed[term]!.weight === 1).map(({ brief }) => brief);
    if (hasLongTexts) telling.push(...typed.slice(1).map((term, at) => phrase(`${typed[at]!.text} ${term.text}`)));
    if (telling.length > 0 && !pool.isFull) pool.add(best.all(anyOf([...new Set(telling)]), budget));
    for (const { brief } of found.slice(rare.length)) if (!pool.isFull) pool.add(shortest.iterate(brief));
    return pool.entries;
  }
}

/** Gathers entries, in the order offered, until they belong to `count` records. */
class Pool {
  readonly #entries = new Map<number, Entry>();
  readonly #ids = new Set<string>();
  readonly #count: number;
  readonly #read: (key: number) => Entry | undefined;
  readonly #keep?: (id: string) => boolean;

  constructor(count: number, read: (key: number) => Entry | undefined, keep?: (id: string) => boolean) {
    this.#count = count;
    this.#read = read;
    this.#keep = keep;
  }

  get isFull(): boolean {
    return this.#ids.size >= this.#count;
  }

  get entries(): Entry[] {
    return [...this.#entries.values()];
  }

  add(keys: Iterable<number>, read = this.#read): this {
    for (const key of keys) {
      if (this.isFull) break;
      const entry = this.#entries.has(key) ? undefined : read(key);
      if (!entry || this.#keep?.(entry.id) === false) continue;
      this.#entries.set(key, entry);
      this.#ids.add(entry.id);
    }
    return this;
  }

  take(other: Pool): this {
    return this.add(other.#entries.keys(), (key) => other.#entries.get(key));
  }
}
