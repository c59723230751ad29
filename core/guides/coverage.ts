// Which guides each language has, and where a translator is needed.
import { z } from 'zod';
import type { Day } from '../calendar.ts';
import { languageCode } from '../language/language.ts';
import { type Context, operation } from '../operation.ts';
import { isDue } from './guide.ts';
import { oneLine } from './structure.ts';
import { bySlug, cardOf, memo, summariesOf, type Summary } from './summaries.ts';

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
function rowsOf(summaries: readonly Summary[], headings: DraftHeading[], languages: string[], today: Day) {
  const drafts = Map.groupBy(headings, ({ slug }) => slug);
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
type CoverageRow = ReturnType<typeof rowsOf>[number];

const FILTERS = {
  all: () => true,
  missing: ({ cells }) => cells.some(({ state }) => state === 'missing'),
  draft: ({ cells }) => cells.some(({ hasDraft }) => hasDraft),
  outdated: ({ cells }) => cells.some(({ state }) => state === 'outdated'),
  due: (row) => row.isDue,
} satisfies Record<string, (row: CoverageRow) => boolean>;

const filter = z.enum(['all', 'missing', 'draft', 'outdated', 'due']);
export type Filter = z.output<typeof filter>;

export async function coverageOf({ desk, store, today }: Context, languages: string[]) {
  const summaries = await summariesOf(desk);
  const headings = store.sql<DraftHeading>('SELECT slug, language, title, details FROM guide_draft').all();
  const make = () => {
    const rows = rowsOf(summaries, headings, languages, today);
    return new Map(filter.options.map((name) => [name, rows.filter(FILTERS[name])]));
  };
  return memo(summaries, 'coverage', make, JSON.stringify([headings, languages, today]));
}

const names = new WeakMap<Summary, string>();

/** Its slug and its title in every language, as one text to look in. */
function namesOf(summary: Summary): string {
  const known = names.get(summary) ?? [summary.slug, ...Object.values(summary.title)].join('\n').toLowerCase();
  names.set(summary, known);
  return known;
}

export const coverage = operation({
  input: z.object({
    language: languageCode,
    only: filter.default('all'),
    query: z.string().max(200).default(''),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).default(50),
  }),
  permission: 'edit',
  async run({ language, only, query, offset, limit }, context) {
    const languages = context.languages.list().map(({ code }) => code);
    const filtered = await coverageOf(context, languages);
    const rows = filtered.get(only) ?? [];
    const wanted = oneLine(query).toLowerCase();
    const isNamed = ({ summary, firstDraft }: CoverageRow) =>
      summary ? namesOf(summary).includes(wanted) : firstDraft?.title.toLowerCase().includes(wanted);
    const found = wanted ? rows.filter(isNamed) : rows;
    return {
      total: found.length,
      counts: [...filtered].map(([name, { length }]) => ({ name, count: length })),
      languages,
      rows: found.slice(offset, offset + limit).map(({ summary, firstDraft, ...row }) => {
        const unpublished = { title: firstDraft?.title ?? '', locale: firstDraft?.language ?? language };
        const { title, locale } = summary ? cardOf(summary, language) : unpublished;
        return { ...row, title, locale, authored: summary?.authored ?? locale };
      }),
    };
  },
});
