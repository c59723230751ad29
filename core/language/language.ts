import { z } from 'zod';

/** Texts that a language lacks come from this one. */
export const LAST_RESORT = 'en';

/** What carriers, employers and offices read: the other language of every bilingual sheet. */
export const KOREAN = 'ko';

/** A BCP 47 tag, which is also the name of the language's folder. */
export const languageCode = z.string().regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$/);

/** What search knows of a language. Only queries depend on it, so a change needs no new index. */
const grammar = z.object({
  /** The Unicode name of the script that the stemmer and suffixes apply to, such as `Cyrillic`. */
  script: z.string().refine(isScript).optional(),
  /** The name of a Snowball stemmer. */
  stemmer: z.string().optional(),
  /** Endings that leave a word the same word, separated by spaces. */
  suffixes: z.string().optional(),
  /** Words that say little of what a reader is after, separated by spaces. */
  stopWords: z.string().optional(),
  /** What the language's keyboard types for the keys of `QWERTY` in core/search/grammar.ts. */
  keyboard: z.string().optional(),
});

function isScript(name: string): boolean {
  try {
    return /^\w+$/.test(name) && Boolean(new RegExp(`\\p{sc=${name}}`, 'u'));
  } catch {
    return false;
  }
}

/** The `language.json` of a language's folder. Formats are here because Electron's ICU lacks many languages. */
export const languageFile = z.object({
  /** In the language itself. */
  name: z.string().min(1),
  /** Its place in lists. */
  order: z.number().default(100),
  /** `{n}` is the number. `{y}`, `{m}`, `{d}` are parts of a date, `{mm}`, `{dd}` padded, `{month}` the name. */
  formats: z.object({ won: z.string(), day: z.string(), shortDay: z.string(), month: z.string() }),
  group: z.string(),
  decimal: z.string(),
  /** Digits between separators after the first three: 2 gives 12,34,567. */
  groupSize: z.int().min(2).default(3),
  months: z.array(z.string()).length(12),
  /** Where a month's name changes after a day's number. */
  monthsInDate: z.array(z.string()).length(12).optional(),
  /** Short names, from Sunday. */
  weekdays: z.array(z.string()).length(7),
  firstWeekday: z.int().min(0).max(6),
  /** Letters in dictionary order, separated by spaces, for a language that ICU cannot sort. */
  alphabet: z.string().optional(),
  /** Font files in the language's folder, for a script that the bundled fonts lack. */
  fonts: z.array(z.object({ regular: z.string(), bold: z.string() })).default([]),
  search: grammar.default({}),
});

export type Language = z.output<typeof languageFile> & { code: string };
