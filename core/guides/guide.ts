// A published guide, and the rules for reading one. Other programs write these records too, so nothing is assumed.
import { z } from 'zod';
import { type Day, day } from '../calendar.ts';
import { KOREAN, languageCode } from '../language/language.ts';
import { resolveCard, type Translated, translated } from '../language/translated.ts';
import { type Fingerprint, fingerprintOf } from './fingerprint.ts';
import { fromMarkdown } from './from-markdown.ts';
import { cleanText, type Edition, LIMITS, oneLine } from './structure.ts';

export const slug = z.string().overwrite(oneLine).min(1).max(200);

/** What is the same in every language. */
export const details = z.object({
  category: z.string().overwrite(oneLine).max(60).nullish(),
  tags: z.array(z.string().overwrite(oneLine).min(1).max(60)).max(LIMITS.tags).nullish(),
  reviewBy: day.nullish(),
});
export type Details = z.output<typeof details>;

export const detailsOf = ({ category, tags, reviewBy }: Details): Details => ({ category, tags, reviewBy });

export const isDue = ({ reviewBy }: Details, today: Day) => reviewBy != null && reviewBy <= today;

/** A website's NULL, or a key that is no language, is kept as it came and passed over when reading. */
const written = z.record(z.string(), z.string().nullable());

/** Whatever an editor changes by publishing is keyed by language, so that work in two languages never clashes. */
export const guideFields = z.object({
  slug,
  /** The language that it was written in: the source of the others. */
  authored: languageCode.nullish(),
  title: written,
  /** Markdown, which plain text also is. */
  body: written,
  ...details.shape,
  /** For each translation, the fingerprint of the source that it was made from. */
  basis: z.record(z.string(), z.string()).nullish(),
  publishedAt: translated(z.number()).nullish(),
});
export type Guide = z.output<typeof guideFields>;

function filled(field: Guide['title']): Translated {
  const texts: Translated = {};
  for (const [code, text] of Object.entries(field)) {
    if (text?.trim() && languageCode.safeParse(code).success) texts[code] = text;
  }
  return texts;
}

export const textsOf = ({ title, body }: Guide) => ({ title: filled(title), body: filled(body) });

/** The languages that have any text. */
export function languagesOf(guide: Guide): string[] {
  const { title, body } = textsOf(guide);
  return Object.keys({ ...title, ...body });
}

export function authoredOf(guide: Guide): string {
  return guide.authored ?? resolveCard(textsOf(guide), KOREAN, KOREAN).locale;
}

export function editionOf(guide: Guide, language: string): Edition | undefined {
  const { title, body } = textsOf(guide);
  if (!title[language] && !body[language]) return undefined;
  return { title: oneLine(title[language] ?? ''), blocks: fromMarkdown(cleanText(body[language] ?? '')) };
}

export function sourceFingerprintOf(guide: Guide): Fingerprint | undefined {
  const source = editionOf(guide, authoredOf(guide));
  return source && fingerprintOf(source);
}

/** The translations whose source has changed since. One that came with no basis is taken to be current. */
export function outdatedIn(guide: Guide): string[] {
  const authored = authoredOf(guide);
  const known = languagesOf(guide).filter((language) => language !== authored && guide.basis?.[language]);
  const source = known.length > 0 && sourceFingerprintOf(guide);
  return source ? known.filter((language) => guide.basis?.[language] !== source) : [];
}
