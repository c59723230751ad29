import { setImmediate as breathe } from 'node:timers/promises';
import type { Database, Statement } from 'better-sqlite3';

/** The keys of some entries, in rising order: shortest text first. */
export type Keys = Uint32Array;

const ALPHABET = 0x80;
/** Tokens are read by their first letter, and kept sorted out by this many. */
const SHELF_DEPTH = 2;
/** About eight megabytes, counting what each list costs besides its keys. */
const MOST_KEYS_KEPT = 2_000_000;
const COST_OF_A_LIST = 50;

/**
 * One version of an FTS5 index, read a token at a time and remembered. A seek in FTS5 costs more than all else in a
 * search, and each keystroke asks again for what the last one did.
 */
export class Postings {
  readonly #matching: Statement<[string], string>;
  readonly #between: Statement<[string, string], string>;
  readonly #keys = new Map<string, Keys>();
  readonly #shelves = new Map<string, string[]>();
  #kept = 0;

  constructor(db: Database, name: string) {
    this.#matching = db
      .prepare<[string], string>(`SELECT json_group_array(rowid) FROM ${name}_fts WHERE ${name}_fts MATCH ?`)
      .pluck();
    this.#between = db
      .prepare<[string, string], string>(`SELECT term FROM ${name}_vocabulary WHERE term >= ? AND term <= ?`)
      .pluck();
  }

  /** The entries that an FTS5 expression finds. `make` is a cheaper way to know, where there is one. */
  keys(expression: string, make = (): Keys => new Uint32Array(JSON.parse(this.#matching.get(expression)!))): Keys {
    let keys = this.#keys.get(expression);
    if (!keys) {
      if (this.#kept > MOST_KEYS_KEPT) {
        this.#keys.clear();
        this.#kept = 0;
      }
      this.#keys.set(expression, (keys = make()));
      this.#kept += keys.length + COST_OF_A_LIST;
    }
    return keys;
  }

  /** The tokens from `from` to `to`, and those that begin with `to`. */
  tokensBetween(from: string, to: string): string[] {
    let shelf = this.#shelves.get(from + to);
    if (!shelf) this.#shelves.set(from + to, (shelf = this.#between.all(from, `${to}\uffff`)));
    return shelf;
  }

  tokensBeginning(root: string): string[] {
    if (root.length === 1) return this.tokensBetween(root, root);
    let shelf = this.#shelves.get(root + root);
    if (!shelf) {
      shelf = this.tokensBeginning(root.slice(0, -1)).filter((token) => token.startsWith(root));
      if (root.length <= SHELF_DEPTH) this.#shelves.set(root + root, shelf);
    }
    return shelf;
  }

  /** Every token that begins with a letter of the same alphabet as this word does. */
  tokensLike(word: string): string[] {
    const alphabet = alphabetOf(word);
    let shelf = this.#shelves.get(alphabet);
    if (!shelf) this.#shelves.set(alphabet, (shelf = [...alphabet].flatMap((letter) => this.tokensBeginning(letter))));
    return shelf;
  }

  /** Reads for `tokensLike` a letter at a time, if the word looks like a typo. At once it would hold up the thread. */
  async readAheadFor(word: string): Promise<void> {
    if (this.tokensBeginning(word).length > 0 || this.#shelves.has(alphabetOf(word))) return;
    for (const letter of alphabetOf(word)) {
      if (this.#shelves.has(letter + letter)) continue;
      await breathe();
      this.tokensBeginning(letter);
    }
  }
}

/** The letters that a folded word in this script may begin with. */
function alphabetOf(word: string): string {
  const first = word.charCodeAt(0) - (word.charCodeAt(0) % ALPHABET);
  return String.fromCharCode(...Array.from({ length: ALPHABET }, (_, at) => first + at)).replace(
    /[^\p{L}\p{M}]|\p{Lu}/gu,
    '',
  );
}

/** Where a key is, or would be. */
function placeOf(key: number, keys: Keys, low = 0): number {
  for (let high = keys.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (keys[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function isAmong(key: number, lists: Keys[]): boolean {
  for (const keys of lists) if (keys[placeOf(key, keys)] === key) return true;
  return false;
}

/** The places in `keys` of those that are in any of the lists. It walks the shorter side and searches the longer. */
export function placesAmong(keys: Keys, lists: Keys[]): Iterable<number> {
  const places: number[] = [];
  for (const list of lists) {
    const [few, many] = list.length < keys.length ? [list, keys] : [keys, list];
    for (let at = 0, place = 0; at < few.length; at++) {
      place = placeOf(few[at]!, many, place);
      if (many[place] === few[at]) places.push(few === keys ? at : place);
    }
  }
  return lists.length > 1 ? new Set(places) : places;
}

/** The keys of all the lists in rising order, each once, and only as far as they are asked for. */
export function merged(lists: Keys[]): IteratorObject<number> {
  return lists.length === 1 ? lists[0]!.values() : interleaved(lists);
}

function* interleaved(lists: Keys[]): Generator<number> {
  const places = lists.map(() => 0);
  for (;;) {
    let lowest = Infinity;
    for (let at = 0; at < lists.length; at++)
      if (places[at]! < lists[at]!.length) lowest = Math.min(lowest, lists[at]![places[at]!]!);
    if (lowest === Infinity) return;
    for (let at = 0; at < lists.length; at++) if (lists[at]![places[at]!] === lowest) places[at]!++;
    yield lowest;
  }
}
