// Finding and reading published guides, which everyone at every desk may do.
import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { type Context, nothing, operation } from '../operation.ts';
import { type Counts, countsOf, countView, isLiked, setLiked } from '../popularity/counts.ts';
import { Refusal } from '../refusal.ts';
import type { Keep } from '../search/index-reader.ts';
import type { Result } from '../search/results.ts';
import type { Store } from '../store/store.ts';
import type { GuideView } from './customer-view.ts';
import { editionOf, type Guide, isDue, slug, textsOf } from './guide.ts';
import { guide, guideIndex } from './kinds.ts';
import { type Order, order, ORDERS, quietly } from './orders.ts';
import { dataUrlOf, fetchImages } from './pictures.ts';
import { imageHash, imagesIn, plainTextOf } from './structure.ts';
import { cardOf, memo, summariesOf, type Summary, summaryFor, summaryOf } from './summaries.ts';

const EXCERPT = 200;

export const inLanguage = z.object({ slug, language: languageCode });

const shelf = z.object({ language: languageCode, category: z.string().nullish(), tag: z.string().nullish() });

export function requireGuide(store: Store, id: string): Guide {
  const found = store.get(guide, id);
  if (!found) throw new Refusal('guides.noSuchGuide', { slug: id });
  return found;
}

export function readingOf(record: Guide, language: string) {
  const summary = summaryOf(record);
  const card = cardOf(summary, language);
  return {
    ...card,
    authored: summary.authored,
    publishedAt: record.publishedAt?.[card.locale] ?? null,
    blocks: editionOf(record, card.locale)?.blocks ?? [],
  };
}
export type Reading = ReturnType<typeof readingOf>;

function excerptOf(store: Store, card: { slug: string; locale: string }): string {
  const record = store.get(guide, card.slug);
  const blocks = (record && editionOf(record, card.locale)?.blocks) ?? [];
  return plainTextOf(blocks).slice(0, EXCERPT).toWellFormed();
}

const isOn = ({ category, tag }: z.output<typeof shelf>, summary: Summary) =>
  (!category || summary.category === category) && (!tag || summary.tags.includes(tag));

async function onShelf(input: z.output<typeof shelf> & { order: Order }, context: Context) {
  const all = await ORDERS[input.order](context, input.language);
  return input.category || input.tag ? all.filter((summary) => isOn(input, summary)) : all;
}

function tally(names: (string | null)[]): { name: string; count: number }[] {
  const groups = Map.groupBy(names, (name) => name);
  return [...groups]
    .flatMap(([name, group]) => (name ? { name, count: group.length } : []))
    .sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
}

export const libraryOperations = {
  /** Every guide, by title alone. */
  titles: operation({
    input: shelf.extend({ order: order.default('title') }),
    permission: 'signedIn',
    run: async (input, context) => (await onShelf(input, context)).map((summary) => cardOf(summary, input.language)),
  }),

  page: operation({
    input: shelf.extend({ order, offset: z.int().min(0).default(0), limit: z.int().min(1).max(200).default(30) }),
    permission: 'signedIn',
    async run({ offset, limit, ...input }, context) {
      const { store } = context;
      const found = await onShelf(input, context);
      const cards = found.slice(offset, offset + limit).map((summary) => {
        const card = cardOf(summary, input.language);
        return {
          ...card,
          excerpt: excerptOf(store, card),
          ...quietly(store, () => countsOf(store, guide.name, card.slug)),
        };
      });
      return { cards, total: found.length };
    },
  }),

  shelves: operation({
    input: nothing,
    permission: 'signedIn',
    async run(_, { desk }) {
      const summaries = await summariesOf(desk);
      return memo(summaries, 'shelves', () => ({
        total: summaries.length,
        categories: tally(summaries.map(({ category }) => category)),
        tags: tally(summaries.flatMap(({ tags }) => tags)).slice(0, 200),
      }));
    },
  }),

  search: operation({
    input: shelf.extend({ query: z.string() }),
    permission: 'signedIn',
    async run({ query, ...input }, { desk }) {
      await guideIndex.readAheadFor(desk, query);
      const isKept: Keep = ({ id }) => [summaryFor(desk.store, id)].some((summary) => summary && isOn(input, summary));
      const keep = input.category || input.tag ? isKept : undefined;
      const found = guideIndex.search(desk, query, { language: input.language, keep });
      const withCards = (results: Result[]) =>
        results.flatMap((result) => {
          const summary = summaryFor(desk.store, result.id);
          if (!summary) return [];
          // A snippet in another language than the card's would make a mixed card.
          const card = cardOf(summary, input.language);
          return { ...result, card, excerpt: card.locale === result.language ? '' : excerptOf(desk.store, card) };
        });
      return { ...found, matches: withCards(found.matches), similar: withCards(found.similar) };
    },
  }),

  read: operation({
    input: inLanguage,
    permission: 'signedIn',
    run({ slug: id, language }, context) {
      const { store, today } = context;
      const record = requireGuide(store, id);
      return {
        ...readingOf(record, language),
        ...countsOf(store, guide.name, id),
        liked: isLiked(context, guide.name, id),
        isSample: store.isSample(guide, id),
        isDue: isDue(record, today),
      };
    },
  }),

  forCustomer: operation({
    input: inLanguage,
    permission: 'signedIn',
    async run({ slug: id, language }, { desk }): Promise<GuideView> {
      const { title, blocks, locale, fellBack, outdated } = readingOf(requireGuide(desk.store, id), language);
      const fetched = await fetchImages(desk, imagesIn(blocks));
      const images = Object.fromEntries([...fetched].map(([hash, bytes]) => [hash, dataUrlOf(bytes)]));
      return { type: 'guide', title, blocks, locale, fellBack, outdated, images };
    },
  }),

  /** The guide as Markdown, for scripts. It counts one view. */
  show: operation({
    input: inLanguage,
    permission: 'signedIn',
    async run({ slug: id, language }, context) {
      const record = requireGuide(context.store, id);
      const card = cardOf(summaryOf(record), language);
      return { ...card, body: textsOf(record).body[card.locale] ?? '', ...(await countView(context, guide.name, id)) };
    },
  }),

  view: operation({
    input: z.object({ slug }),
    permission: 'signedIn',
    run: ({ slug: id }, context): Promise<Counts> =>
      countView(context, guide.name, requireGuide(context.store, id).slug),
  }),

  like: operation({
    input: z.object({ slug, liked: z.boolean() }),
    permission: 'signedIn',
    run: ({ slug: id, liked }, context) => setLiked(context, guide.name, requireGuide(context.store, id).slug, liked),
  }),

  image: operation({
    input: z.object({ hash: imageHash }),
    permission: 'signedIn',
    async run({ hash }, { desk, may }) {
      const bytes = (await fetchImages(desk, [hash], may('edit'))).get(hash);
      return bytes ? dataUrlOf(bytes) : null;
    },
  }),
};
