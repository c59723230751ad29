import { DAY } from '../calendar.ts';
import type { Store } from '../store/store.ts';
import { type Compared, flagsOf } from './flags.ts';
import { listing as listingKind } from './kinds.ts';
import { lookPrints, printOf, textPrints, wordingsOf } from './likeness.ts';
import type { Listing } from './listing.ts';
import { forgetPrints } from './review-tables.ts';
import { type Flag, isOutside, PRICE_SAMPLE, type PriceRange, priceRangeOf, riskOf } from './rule.ts';
import type { ReadyRule } from './rulebook.ts';

/** How many rows on each side of a listing are read under one print. It keeps a check flat as listings grow. */
const NEAREST = 6;
const CANDIDATES = 8;

const nearest = (side: string, order: string) => `
  SELECT near.row FROM json_each(:prints) wanted JOIN listing_print near ON near.print = wanted.value AND near.row IN (
    SELECT row FROM listing_print WHERE print = wanted.value AND row ${side} :row ORDER BY row ${order} LIMIT ${NEAREST})`;

/** Compares listings with the others on this desk. Make one for each piece of work: it remembers what it has read. */
export class Screener {
  readonly #store: Store;
  readonly #rules: ReadyRule[];
  readonly #ranges = new Map<string, PriceRange | undefined>();
  readonly #compared = new Map<number, Compared | undefined>();

  constructor(store: Store, rules: ReadyRule[]) {
    this.#store = store;
    this.#rules = rules;
  }

  usualPrices(category: string): PriceRange | undefined {
    if (!this.#ranges.has(category)) {
      // The plus keeps SQLite off the index by price, from which it would sort the whole category.
      const prices = this.#store.values<number>(
        'SELECT price FROM listing WHERE open = 1 AND category = ? AND +price > 0 ORDER BY posted_at DESC LIMIT ?',
        category,
        PRICE_SAMPLE.most,
      );
      this.#ranges.set(category, priceRangeOf(prices));
    }
    return this.#ranges.get(category);
  }

  isOddPrice({ category, price }: Pick<Listing, 'category' | 'price'>): boolean {
    const usual = this.usualPrices(category);
    const rules = this.#rules.filter(({ type, enabled }) => type === 'price' && enabled);
    return rules.some(({ factor }) => usual && isOutside(price, usual, factor));
  }

  /** `elsewhere` are listings from the server that it might repeat as well. */
  flags(row: number, elsewhere: Listing[] = []): Flag[] {
    const mine = this.#at(row);
    return mine ? this.#flags(row, mine, printsOf(mine), elsewhere) : [];
  }

  /** Those of the server's listings that it was last found to repeat. */
  repeatedElsewhere(row: number): Listing[] {
    return JSON.parse(this.#store.value<string>('SELECT repeated FROM listing_queue WHERE row = ?', row) ?? '[]');
  }

  /** Indexes a listing and gives it its turn in the queue. Call inside a transaction. `answer` is the server's. */
  screen(row: number, answer?: Listing[]): void {
    const store = this.#store;
    store.sql('DELETE FROM listing_unscreened WHERE row = ?').run(row);
    const mine = this.#at(row);
    if (!mine) return;
    const prints = printsOf(mine);
    const json = JSON.stringify(Object.values(prints).flat());
    if (json !== store.value('SELECT prints FROM listing_screened WHERE row = ?', row)) {
      forgetPrints(store, row);
      store.sql('INSERT OR IGNORE INTO listing_print SELECT value, ? FROM json_each(?)').run(row, json);
      store.sql('INSERT INTO listing_screened VALUES (?, ?)').run(row, json);
    }
    const { queuedAt, category, reviewed } = mine.listing;
    if (queuedAt === null) return;
    const elsewhere = answer ?? this.repeatedElsewhere(row);
    const flags = this.#flags(row, mine, prints, elsewhere);
    const repeated = elsewhere.filter(({ key }) => flags.some((flag) => 'of' in flag && flag.of === key));
    const found = [JSON.stringify(flags), answer ? 1 : 0, JSON.stringify(repeated)];
    store
      .sql('INSERT OR REPLACE INTO listing_queue VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
      .run(row, queuedAt - riskOf(flags) * DAY, queuedAt, category, reviewed ? 1 : 0, ...found);
  }

  #flags(row: number, mine: Compared, prints: Prints, elsewhere: Listing[]): Flag[] {
    const { key, editedAt, category } = mine.listing;
    // Only the later of two listings is the repeat. Those of one import share an instant, and go by their order.
    const isEarlier = ({ postedAt }: Listing, at = 0) => postedAt < editedAt || (postedAt === editedAt && at < row);
    const held = [...new Set(Object.values(prints).flatMap((each) => this.#sharing(row, each)))].flatMap((at) => {
      const other = this.#at(at);
      return other && isEarlier(other.listing, at) ? other : [];
    });
    const far = elsewhere.filter((other) => other.key !== key && other.postedAt < editedAt);
    const earlier = [...held, ...far.map((other) => this.#compare(other))];
    return flagsOf(mine, this.#rules, earlier, this.usualPrices(category));
  }

  /** The rows that share the most of these prints. */
  #sharing(row: number, prints: number[]): number[] {
    if (prints.length === 0) return [];
    return this.#store.values<number>(
      `SELECT row FROM (${nearest('<', 'DESC')} UNION ALL ${nearest('>', 'ASC')})
       GROUP BY row ORDER BY row > :row, count(*) DESC, row LIMIT ${CANDIDATES}`,
      { row, prints: JSON.stringify(prints) },
    );
  }

  #at(row: number): Compared | undefined {
    if (!this.#compared.has(row)) {
      const [found] = this.#store.find(listingKind, 'WHERE row = ?', row);
      this.#compared.set(row, found && this.#compare(found));
    }
    return this.#compared.get(row);
  }

  #compare(listing: Listing): Compared {
    const looks = listing.photos.flatMap((hash) => {
      const look = this.#store.value<string | null>('SELECT look FROM listing_photo WHERE hash = ?', hash);
      return look ? [[hash, look] as const] : [];
    });
    return { listing, wordings: wordingsOf(listing), looks: new Map(looks) };
  }
}

type Prints = Record<'text' | 'photos', number[]>;

function printsOf({ listing, wordings, looks }: Compared): Prints {
  const text = new Set(wordings.flatMap(textPrints));
  const photos = new Set([...listing.photos.map(printOf), ...looks.values().flatMap(lookPrints)]);
  return { text: [...text], photos: [...photos.difference(text)] };
}
