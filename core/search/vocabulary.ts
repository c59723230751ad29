import type { Database, Statement } from 'better-sqlite3';

/** Tokens, each with the number of entries that hold it. */
export type Tokens = [token: string, entries: number][];

const BLOCK = 0x80;

/** The tokens of an FTS5 index, read a first letter at a time as queries need them. */
export class Vocabulary {
  readonly #between: Statement<[string, string], Tokens[number]>;
  readonly #shelves = new Map<string, Tokens>();
  readonly #frequencies = new Map<string, number>();

  constructor(db: Database, table: string) {
    this.#between = db
      .prepare<[string, string], Tokens[number]>(`SELECT term, doc FROM ${table} WHERE term >= ? AND term <= ?`)
      .raw();
  }

  forget(): void {
    this.#shelves.clear();
    this.#frequencies.clear();
  }

  frequency(token: string): number {
    let entries = this.#frequencies.get(token);
    if (entries === undefined) this.#frequencies.set(token, (entries = this.#between.get(token, token)?.[1] ?? 0));
    return entries;
  }

  /** The tokens from `from` to `to`, and those that begin with `to`. */
  between(from: string, to: string): Tokens {
    let shelf = this.#shelves.get(from + to);
    if (!shelf) this.#shelves.set(from + to, (shelf = this.#between.all(from, `${to}\uffff`)));
    return shelf;
  }

  beginningWith(root: string): Tokens {
    const shelf = this.between(root[0]!, root[0]!);
    return shelf.slice(firstFrom(shelf, root), firstFrom(shelf, `${root}\uffff`));
  }

  /** Every token that begins with a letter of the same alphabet as this word does. */
  inAlphabetOf(word: string): Tokens {
    const first = word.charCodeAt(0) - (word.charCodeAt(0) % BLOCK);
    return this.between(first === 0 ? 'a' : String.fromCharCode(first), String.fromCharCode(first + BLOCK - 1));
  }
}

function firstFrom(shelf: Tokens, token: string): number {
  let [low, high] = [0, shelf.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (shelf[middle]![0] < token) low = middle + 1;
    else high = middle;
  }
  return low;
}
