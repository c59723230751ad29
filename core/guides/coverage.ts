// Which guides each language has, and where a translator is needed.
import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { type Context, operation } from '../operation.ts';
import { fold } from '../sheets/sheet.ts';
import { isDue } from './guide.ts';
import { bySlug, cardOf } from './library.ts';
import { summariesOf, type Summary } from './summaries.ts';

export type State = 'missing' | 'draft' | 'current' | 'outdated';

export interface Coverage {
  language: string;
  /** What readers get. `draft` is a language that has one and is not published. */
  state: State;
  hasDraft: boolean;
}

export function statesOf(summary: Summary | undefined, drafted: string[], languages: string[]): Coverage[] {
  return languages.map((language) => {
    const hasDraft = drafted.includes(language);
    if (!summary?.complete.includes(language)) return { language, hasDraft, state: hasDraft ? 'draft' : 'missing' };
    return { language, hasDraft, state: summary.outdated.includes(language) ? 'outdated' : 'current' };
  });
}

interface DraftHeading {
  slug: string;
  language: string;
  title: string;
  details: string | null;
}

/** Guides that are not published yet, and then the rest, the last changed first. */
export function coverageOf({ desk, store, today }: Context, languages: string[]) {
  const headings = store.sql<DraftHeading>('SELECT slug, language, title, details FROM guide_draft').all();
  const drafts = Map.groupBy(headings.toReversed(), ({ slug }) => slug);
  const summaries = summariesOf(desk);
  const unpublished = [...drafts.keys()].filter((slug) => !bySlug(summaries).has(slug));
  return [...unpublished, ...summaries].map((each) => {
    const [slug, summary] = typeof each === 'string' ? [each] : [each.slug, each];
    const drafted = drafts.get(slug) ?? [];
    const reviewBy = summary?.reviewBy ?? null;
    return {
      slug,
      summary,
      firstDraft: drafted.find(({ details }) => details) ?? drafted[0],
      reviewBy,
      isDue: isDue({ reviewBy }, today),
      cells: statesOf(
        summary,
        drafted.map(({ language }) => language),
        languages,
      ),
    };
  });
}
type CoverageRow = ReturnType<typeof coverageOf>[number];

const FILTERS = {
  all: () => true,
  missing: ({ cells }) => cells.some(({ state }) => state === 'missing'),
  draft: ({ cells }) => cells.some(({ hasDraft }) => hasDraft),
  outdated: ({ cells }) => cells.some(({ state }) => state === 'outdated'),
  due: (row) => row.isDue,
} satisfies Record<string, (row: CoverageRow) => boolean>;

const filter = z.enum(['all', 'missing', 'draft', 'outdated', 'due']);
export type Filter = z.output<typeof filter>;

export const coverage = operation({
  input: z.object({
    language: languageCode,
    only: filter.default('all'),
    query: z.string().max(200).default(''),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).default(50),
  }),
  permission: 'edit',
  run({ language, only, query, offset, limit }, context) {
    const languages = context.languages.list().map(({ code }) => code);
    const rows = coverageOf(context, languages);
    const wanted = fold(query);
    const isNamed = ({ slug, summary, firstDraft }: CoverageRow) =>
      fold([slug, firstDraft?.title, summary?.title[language], summary?.title[summary.authored]].join()).includes(
        wanted,
      );
    const found = rows.filter((row) => FILTERS[only](row) && (!wanted || isNamed(row)));
    return {
      total: found.length,
      counts: filter.options.map((name) => ({ name, count: rows.filter(FILTERS[name]).length })),
      languages,
      rows: found.slice(offset, offset + limit).map(({ summary, firstDraft, ...row }) => {
        const unpublished = { title: firstDraft?.title ?? '', locale: firstDraft?.language ?? language };
        const { title, locale } = summary ? cardOf(summary, language) : unpublished;
        return { ...row, title, locale, authored: summary?.authored ?? locale };
      }),
    };
  },
});
