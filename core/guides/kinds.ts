import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { translated } from '../language/translated.ts';
import { searchIndex } from '../search/search-index.ts';
import { kind, type RowOf } from '../store/kind.ts';
import { details, editionOf, type Guide, guideFields, languagesOf, slug, textsOf } from './guide.ts';
import { guideOnServer } from './server.ts';
import { cleanText, editionFields, imagesIn, oneLine, plainTextOf } from './structure.ts';
import { guideSummaries } from './summaries.ts';

export const guideIndex = searchIndex<Guide>({
  name: 'guide',
  permission: 'signedIn',
  mayLag: true,
  texts: (record) =>
    languagesOf(record).map((language) => {
      const { title = '', blocks = [] } = editionOf(record, language) ?? {};
      return { language, title, body: plainTextOf(blocks) };
    }),
});

export const IMAGE_IN_MARKDOWN = /\]\(attachment:([0-9a-f]{64})\)/g;

export const imagesOf = (record: Guide) =>
  Object.values(textsOf(record).body).flatMap((body) =>
    [...body.matchAll(IMAGE_IN_MARKDOWN)].flatMap(([, hash]) => hash ?? []),
  );

/** What is published. Every desk reads it, and so do the organisation's websites. */
export const guide = kind({
  name: 'guide',
  area: 'guides',
  server: guideOnServer,
  schema: guideFields,
  key: ['slug'],
  indexes: ['(changed_at)'],
  // These differ only when two desks publish one language, and then it is the texts that a person must choose between.
  blend: { publishedAt: Math.max, basis: (mine: string) => mine },
  derived: [guideSummaries, guideIndex],
  attachments: imagesOf,
});

const inOneLanguage = {
  slug,
  language: languageCode,
  ...editionFields,
  /** For a translation, the fingerprint of the source that it is made from. */
  basis: z.string().nullish(),
};

/** Work on one language of a guide that readers cannot see yet. */
export const draft = kind({
  name: 'guide_draft',
  area: 'guides',
  schema: z.object({
    ...inOneLanguage,
    /** The source of a guide that is not published keeps what the `guide` record will hold. */
    details: details.nullish(),
  }),
  key: ['slug', 'language'],
  blend: { basis: (mine: string) => mine },
  columns: ['slug', 'language', 'title', { details: "data ->> 'details'" }],
  // It covers the coverage matrix, which then reads no draft's text.
  indexes: ['(slug, language, title, details)'],
  attachments: ({ blocks }) => imagesIn(blocks),
});
export type Draft = RowOf<typeof draft>;

/** A text that was once published. */
export const revision = kind({
  name: 'guide_revision',
  area: 'guides',
  schema: z.object({
    ...inOneLanguage,
    at: z.number(),
    /** The name of whoever published it. Null for a text that came from a file or another program. */
    by: z.string().nullable(),
  }),
  personal: ['by'],
  merge: 'append',
  columns: ['slug', 'language', 'at'],
  indexes: ['(slug, language, at)'],
  attachments: ({ blocks }) => imagesIn(blocks),
});

/** A fixed term of the glossary. A language may accept several renderings, separated by `;`. */
export const term = kind({
  name: 'guide_term',
  area: 'guides',
  schema: z.object({
    term: z.string().overwrite(oneLine).min(1).max(200),
    renderings: translated(z.string().overwrite(cleanText).max(200)),
  }),
  key: ['term'],
});
