// What lists need of each guide. The bodies of 10,000 guides in seven languages are too much to read for a list.
import { setImmediate as breathe } from 'node:timers/promises';
import { type Desk, perDesk } from '../desk.ts';
import { resolveCard, type Translated } from '../language/translated.ts';
import type { Derived } from '../store/derived.ts';
import type { Store } from '../store/store.ts';
import { indexed } from '../sync/indexing.ts';
import { authoredOf, type Guide, languagesOf, outdatedIn, textsOf } from './guide.ts';
import { oneLine } from './structure.ts';

export interface Summary {
  slug: string;
  authored: string;
  title: Translated;
  /** Says only which languages have one, which is all that the fallback asks. */
  body: Translated<true>;
  /** The languages whose readers need no fallback. */
  complete: string[];
  outdated: string[];
  category: string | null;
  tags: string[];
  reviewBy: string | null;
}

export function summaryOf(guide: Guide): Summary {
  const { title, body } = textsOf(guide);
  return {
    slug: guide.slug,
    authored: authoredOf(guide),
    title: Object.fromEntries(Object.entries(title).map(([language, text]) => [language, oneLine(text)])),
    body: Object.fromEntries(Object.keys(body).map((language) => [language, true])),
    complete: languagesOf(guide).filter((language) => !resolveCard({ title, body }, language, language).fellBack),
    outdated: outdatedIn(guide),
    category: guide.category || null,
    tags: Array.isArray(guide.tags) ? guide.tags.map(String) : [],
    reviewBy: guide.reviewBy ?? null,
  };
}

/** A guide as one reader gets it. */
export function cardOf(summary: Summary, language: string) {
  const { title, body, authored, category, tags } = summary;
  const { value, locale, fellBack } = resolveCard({ title, body }, language, authored);
  const outdated = summary.outdated.includes(locale);
  return { slug: summary.slug, title: value.title ?? '', locale, fellBack, outdated, category, tags };
}

export const guideSummaries: Derived<Guide> = {
  name: 'guide_summary',
  mayLag: true,
  tables: {
    // Each writing of a summary has a stamp of its own, by which one that is already in memory is known.
    guide_summary: `CREATE TABLE guide_summary (
      row INTEGER PRIMARY KEY, stamp INTEGER NOT NULL DEFAULT (random() >> 11), summary TEXT NOT NULL) STRICT`,
  },

  update(store, changes) {
    for (const { row, after } of changes) {
      if (after)
        store.sql('REPLACE INTO guide_summary (row, summary) VALUES (?, ?)').run(row, JSON.stringify(summaryOf(after)));
      else store.sql('DELETE FROM guide_summary WHERE row = ?').run(row);
    }
  },

  drift(store, records) {
    const stored = new Map(store.sql<[number, string]>('SELECT row, summary FROM guide_summary').raw().all());
    let wrong = 0;
    for (const [row, guide] of records) {
      if (stored.get(row) !== JSON.stringify(summaryOf(guide))) wrong++;
      stored.delete(row);
    }
    return wrong + stored.size;
  },
};

/** One guide's summary, for work that should not wait for all of them. */
export function summaryFor(store: Store, slug: string): Summary | undefined {
  const stored = store.value<string>('SELECT summary FROM guide JOIN guide_summary USING (row) WHERE id = ?', slug);
  return stored === undefined ? undefined : JSON.parse(stored);
}

/** So many guides are read or sorted before the thread is offered to others. */
export const SLICE = 500;

const kept = perDesk(() => ({
  revision: -1,
  summaries: Promise.resolve<readonly Summary[]>([]),
  parsed: new Map<number, Summary>(),
}));

/** Every published guide, the last changed first. It is the same array until a guide changes. */
export async function summariesOf(desk: Desk): Promise<readonly Summary[]> {
  await indexed(desk, 'guide');
  const { store } = desk;
  const memory = kept(desk);
  store.topics.read('guide_summary');
  const revision =
    store.value<number>("SELECT max(number) FROM revision WHERE topic IN ('guide', 'guide_summary')") ?? 0;
  if (revision !== memory.revision) {
    memory.revision = revision;
    memory.summaries = readSummaries(store, memory.parsed).then((parsed) => [...(memory.parsed = parsed).values()]);
    memory.summaries.catch(() => (memory.revision = -1));
  }
  return memory.summaries;
}

/** By stamp. One that changes between slices is read as it is by then, and the next call sees the new revision. */
async function readSummaries(store: Store, known: Map<number, Summary>): Promise<Map<number, Summary>> {
  const stamped = `SELECT row, stamp FROM guide JOIN guide_summary USING (row) ORDER BY changed_at DESC, row DESC`;
  const stored = store.sql<string>('SELECT summary FROM guide_summary WHERE row = ?').pluck();
  const parsed = new Map<number, Summary>();
  let read = 0;
  for (const [row, stamp] of store.sql<[number, number]>(stamped).raw().all()) {
    if (!known.has(stamp) && ++read % SLICE === 0) await breathe();
    const summary: Summary | null = known.get(stamp) ?? JSON.parse(stored.get(row) ?? 'null');
    if (summary) parsed.set(stamp, summary);
  }
  return parsed;
}

const memos = new WeakMap<readonly Summary[], Map<string, { given: string; value: unknown }>>();

/** Keeps the result of work over every guide, until a guide changes or what else it was `given` does. */
export function memo<Value>(summaries: readonly Summary[], name: string, make: () => Value, given = ''): Value {
  const known = memos.get(summaries) ?? new Map();
  memos.set(summaries, known);
  if (known.get(name)?.given !== given) known.set(name, { given, value: make() });
  return known.get(name).value;
}

export const bySlug = (summaries: readonly Summary[]) =>
  memo(summaries, 'slugs', () => new Map(summaries.map((summary) => [summary.slug, summary])));
