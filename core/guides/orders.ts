import { z } from 'zod';
import { perDesk } from '../desk.ts';
import { collatorOf } from '../language/collation.ts';
import type { Context } from '../operation.ts';
import type { Store } from '../store/store.ts';
import { guide } from './kinds.ts';
import { bySlug, cardOf, memo, summariesOf, type Summary } from './summaries.ts';

/** A like says more than a look. */
const VIEWS_PER_LIKE = 5;

const RANKING = `SELECT record FROM popularity WHERE kind = ? ORDER BY views + ${VIEWS_PER_LIKE} * likes DESC, record`;

/** Opening a guide counts a view, which must not make the list refresh and shuffle under the reader's hand. */
export const quietly = <Value>(store: Store, read: () => Value) => store.topics.watching(new Set(), read);

interface Alphabet {
  compare(one: string, other: string): number;
  /** As it was last sorted. */
  titles: Map<Summary, string>;
}

const alphabets = perDesk(() => new Map<string, Alphabet>());

function byTitle({ desk, languages }: Context, language: string): Summary[] {
  const installed = languages.find(language);
  const { compare, titles } = alphabets(desk).get(language) ?? {
    compare: installed ? collatorOf(installed) : new Intl.Collator('und').compare,
    titles: new Map<Summary, string>(),
  };
  // Sorting what is nearly in order takes one pass, so the last order is the start of the next.
  const present = new Set(summariesOf(desk));
  for (const summary of titles.keys()) if (!present.delete(summary)) titles.delete(summary);
  for (const summary of present) titles.set(summary, cardOf(summary, language).title);
  const sorted = new Map([...titles].sort(([, one], [, other]) => compare(one, other)));
  alphabets(desk).set(language, { compare, titles: sorted });
  return [...sorted.keys()];
}

export const order = z.enum(['popular', 'recent', 'title']);
export type Order = z.output<typeof order>;

export const ORDERS: Record<Order, (context: Context, language: string) => readonly Summary[]> = {
  recent: ({ desk }) => summariesOf(desk),

  title: (context, language) => memo(summariesOf(context.desk), `title ${language}`, () => byTitle(context, language)),

  popular({ desk, store }) {
    const ranked = quietly(store, () => store.values<string>(RANKING, guide.name));
    const summaries = summariesOf(desk);
    const known = bySlug(summaries);
    return [...new Set([...ranked.flatMap((slug) => known.get(slug) ?? []), ...summaries])];
  },
};
