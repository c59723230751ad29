import { setImmediate as breathe } from 'node:timers/promises';
import { z } from 'zod';
import { perDesk } from '../desk.ts';
import { collatorOf } from '../language/collation.ts';
import type { Context } from '../operation.ts';
import type { Store } from '../store/store.ts';
import { guide } from './kinds.ts';
import { bySlug, cardOf, memo, SLICE, summariesOf, type Summary } from './summaries.ts';

/** A like says more than a look. */
const VIEWS_PER_LIKE = 5;

const RANKING = `SELECT record FROM popularity WHERE kind = ? ORDER BY views + ${VIEWS_PER_LIKE} * likes DESC, record`;

/** Opening a guide counts a view, which must not make the list refresh and shuffle under the reader's hand. */
export const quietly = <Value>(store: Store, read: () => Value) => store.topics.watching(new Set(), read);

interface Alphabet {
  compare(one: string, other: string): number;
  /** As it was last sorted. */
  sorted: { summary: Summary; title: string }[];
}

const alphabets = perDesk(() => new Map<string, Alphabet>());

function placeOf(title: string, { compare, sorted }: Alphabet): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(sorted[middle]!.title, title) > 0) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Only the guides that changed are given a place, one at a time, so that even the first sort can pause. */
async function byTitle(summaries: readonly Summary[], { desk, languages }: Context, language: string) {
  const installed = languages.find(language);
  const last = alphabets(desk).get(language);
  const compare = last?.compare ?? (installed ? collatorOf(installed) : new Intl.Collator('und').compare);
  const unplaced = new Set(summaries);
  const sorted = last?.sorted.filter(({ summary }) => unplaced.delete(summary)) ?? [];
  const alphabet = { compare, sorted };
  for (const summary of unplaced) {
    const { title } = cardOf(summary, language);
    sorted.splice(placeOf(title, alphabet), 0, { summary, title });
    if (sorted.length % SLICE === 0) await breathe();
  }
  alphabets(desk).set(language, alphabet);
  return sorted.map(({ summary }) => summary);
}

export const order = z.enum(['popular', 'recent', 'title']);
export type Order = z.output<typeof order>;

export const ORDERS: Record<Order, (context: Context, language: string) => Promise<readonly Summary[]>> = {
  recent: ({ desk }) => summariesOf(desk),

  async title(context, language) {
    const summaries = await summariesOf(context.desk);
    return memo(summaries, `title ${language}`, () => byTitle(summaries, context, language));
  },

  async popular({ desk, store }) {
    const summaries = await summariesOf(desk);
    const ranked = quietly(store, () => store.values<string>(RANKING, guide.name));
    const known = bySlug(summaries);
    const make = () => [...new Set([...ranked.flatMap((slug) => known.get(slug) ?? []), ...summaries])];
    return memo(summaries, 'popular', make, ranked.join());
  },
};
