import type students from '#resources/languages/en/students.json';
import { LAST_RESORT } from '../language/language.ts';
import type { Languages } from '../language/languages.ts';

/** The area's texts in one language, as plain data for templates and workbooks. */
export type Words = typeof students;

const known = new WeakMap<Languages, Map<string, Words>>();

/** What a language pack has not translated comes from English. */
function over<Texts>(fallback: Texts, own: unknown): Texts {
  if (typeof fallback !== 'object' || !fallback) return (own || fallback) as Texts;
  const texts = (own ?? {}) as Record<string, unknown>;
  return Object.fromEntries(Object.entries(fallback).map(([key, text]) => [key, over(text, texts[key])])) as Texts;
}

export function wordsOf(languages: Languages, code: string): Words {
  const byCode = known.get(languages) ?? new Map<string, Words>();
  known.set(languages, byCode);
  if (!byCode.has(code))
    byCode.set(code, over(languages.read(LAST_RESORT, 'students') as Words, languages.read(code, 'students')));
  return byCode.get(code)!;
}
