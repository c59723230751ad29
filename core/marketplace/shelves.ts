// Pages of the marketplace, by keyset. One query serves the desk and the server, so a page may come from either.
import { z } from 'zod';
import { isOpen, type Listing, listingFields, OPEN } from './listing.ts';

export const PAGE = 24;

/** Ranked results have no place to go on from, so a search grows its one page, up to this. */
export const MOST_FOUND = 16 * PAGE;

/** What a grid shows of a listing. It names no seller, since pages rest in Redis. */
const card = listingFields
  .pick({ key: true, authored: true, title: true, category: true, price: true, place: true, status: true })
  .extend({ edition: z.int(), postedAt: z.int(), photo: z.string().nullable(), views: z.int() });
export type Card = z.output<typeof card>;

export function cardOf(listing: Listing, views: number): Card {
  const { key, authored, title, category, price, place, status, edition, postedAt, photos } = listing;
  return { key, authored, title, category, price, place, status, edition, postedAt, photo: photos[0] ?? null, views };
}

/** Where a card stands in an order: its run, its value there, and its key. */
const place = z.tuple([z.int().min(0).max(1), z.int(), z.string()]);
export type Place = z.output<typeof place>;

export const shelf = z.object({
  category: z.string().default(''),
  order: z.enum(['newest', 'cheapest', 'dearest', 'popular']).default('newest'),
  /** Sold, expired, rejected and taken down, in place of what is on offer. */
  closed: z.boolean().default(false),
  after: place.nullish(),
});
export type Shelf = z.output<typeof shelf>;

/** A shelf's name in the server's search index. */
export const nameOf = ({ closed, category }: Pick<Shelf, 'closed' | 'category'>) =>
  `#${closed ? 'closed' : 'open'} ${category}`;

const STANDING = `CASE WHEN ${isOpen('status')} THEN '#open ' ELSE '#closed ' END`;
export const SHELVES_OF_A_ROW = `ARRAY[${STANDING}, ${STANDING} || category]`;

/** `next` is the `after` of the page that follows. */
export const page = z.object({ cards: z.array(card), next: place.nullable() });
export type Page = z.output<typeof page>;

type Field = 'postedAt' | 'price' | 'views';

/** Each run follows an index. Popularity takes two: the viewed, and then the rest by recency. */
const RUNS: Record<Shelf['order'], Field[]> = {
  newest: ['postedAt'],
  cheapest: ['price'],
  dearest: ['price'],
  popular: ['views', 'postedAt'],
};

function placeOf({ order }: Shelf, one: Card): Place {
  const run = order === 'popular' && one.views === 0 ? 1 : 0;
  return [run, one[RUNS[order][run]!], one.key];
}

/** Keys compare by their bytes, as they do in both stores. */
function compare({ order }: Shelf, [run, value, key]: Place, [otherRun, otherValue, otherKey]: Place): number {
  const rising = value - otherValue || Buffer.compare(Buffer.from(key), Buffer.from(otherKey));
  return run - otherRun || (order === 'cheapest' ? rising : -rising);
}

export interface Dialect {
  /** What gives a card. */
  select: string;
  open: string;
  placeholder(number: number): string;
}

export const ON_SERVER: Dialect = {
  select: `jsonb_build_object(
    'key', key, 'authored', authored, 'title', title, 'category', category, 'price', price, 'place', place,
    'status', status, 'edition', edition, 'postedAt', posted_at, 'photo', photos ->> 0, 'views', coalesce(views, 0)
  ) AS card`,
  open: `(${isOpen('status')})`,
  placeholder: (number) => `$${number}`,
};

export const ON_DESK: Dialect = {
  select: 'data, coalesce(views, 0) AS views',
  open: 'open',
  placeholder: () => '?',
};

export function queryOf({ category, order, closed, after }: Shelf, run: number, dialect: Dialect) {
  const field = RUNS[order][run]!;
  // A bare `views` would order by the selected expression, which no index holds.
  const column = { postedAt: 'posted_at', price: 'price', views: 'popularity.views' }[field];
  const key = field === 'views' ? 'record' : 'listing.id';
  const [beyond, direction] = order === 'cheapest' ? ['>', 'ASC'] : ['<', 'DESC'];
  const params: unknown[] = [];
  const bind = (value: unknown) => dialect.placeholder(params.push(value));
  const counted = `popularity.kind = 'listing' AND popularity.record = listing.id`;
  const from =
    field === 'views'
      ? `popularity CROSS JOIN listing WHERE ${counted} AND views > 0 AND`
      : `listing LEFT JOIN popularity ON ${counted} WHERE`;
  const conditions = [
    `${dialect.open} = ${!closed}`,
    category && `category = ${bind(category)}`,
    run > 0 && 'coalesce(views, 0) = 0',
    after?.[0] === run && `(${column}, ${key}) ${beyond} (${bind(after[1])}, ${bind(after[2])})`,
  ];
  const text = `SELECT ${dialect.select} FROM ${from} ${conditions.filter(Boolean).join(' AND ')}
    ORDER BY ${column} ${direction}, ${key} ${direction} LIMIT ${PAGE + 1}`;
  return { text, params };
}

export async function readPage(wanted: Shelf, readRun: (run: number) => Card[] | Promise<Card[]>): Promise<Page> {
  const found: Card[] = [];
  for (let run = wanted.after?.[0] ?? 0; run < RUNS[wanted.order].length && found.length <= PAGE; run++) {
    found.push(...(await readRun(run)));
  }
  const cards = found.slice(0, PAGE);
  return { cards, next: found.length > PAGE ? placeOf(wanted, cards.at(-1)!) : null };
}

/** Lays this desk's own changes over a page that may be older than they are. */
export function withOwnChanges(wanted: Shelf, { cards, next }: Page, own: Card[]): Page {
  const { category, closed, after } = wanted;
  const shown = new Map(cards.map((each) => [each.key, each]));
  for (const mine of own) {
    const theirs = shown.get(mine.key);
    // Only the server knows where a listing stands in popularity.
    if (theirs ? theirs.edition >= mine.edition : wanted.order === 'popular') continue;
    const changed = { ...mine, views: theirs?.views ?? mine.views };
    const at = placeOf(wanted, changed);
    const fits = OPEN.includes(mine.status) !== closed && (!category || mine.category === category);
    const falls = (!after || compare(wanted, after, at) < 0) && (!next || compare(wanted, at, next) <= 0);
    if (fits && falls) shown.set(mine.key, changed);
    else shown.delete(mine.key);
  }
  const inOrder = (one: Card, other: Card) => compare(wanted, placeOf(wanted, one), placeOf(wanted, other));
  return { cards: [...shown.values()].sort(inOrder), next };
}
