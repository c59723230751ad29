// Fixed terms, such as 외국인등록증, must read the same in every guide: people repeat them at an office.
import { KOREAN } from '../language/language.ts';
import type { Translated } from '../language/translated.ts';
import { fold } from '../sheets/sheet.ts';

export interface FixedTerm {
  /** In Korean. */
  term: string;
  renderings: Translated;
}

export interface Wording {
  language: string;
  text: string;
}

const UNSPACED = /[\p{sc=Hangul}\p{sc=Han}\p{sc=Thai}]/u;

/** Only letters and digits are left, so they are safe in a pattern. */
const wordsOf = (text: string) =>
  text
    .split(/[\s()/,-]+/)
    .map(fold)
    .filter(Boolean);

function renderingsOf({ term, renderings }: FixedTerm, language: string): string[] {
  const accepted = [language === KOREAN ? term : '', ...(renderings[language] ?? '').split(';')];
  return accepted.map((each) => each.trim()).filter(fold);
}

/** A word may end otherwise in a sentence, as карта does in карту, unless it is as short as ARC. */
function patternOf(word: string): string {
  if (/^\w{1,3}$/.test(word)) return word;
  return `${word.replace(/(?<=.{4}).{1,2}$/u, '')}\\S*`;
}

function mentions(text: string, rendering: string): boolean {
  if (UNSPACED.test(rendering)) return text.replaceAll(' ', '').includes(fold(rendering));
  return new RegExp(`(^| )${wordsOf(rendering).map(patternOf).join(' ')}( |$)`, 'u').test(text);
}

/** The fixed terms of a source, each with what it should be called, and whether the translation does so. */
export function checkTerms(terms: readonly FixedTerm[], source: Wording, translation: Wording) {
  const [original, translated] = [wordsOf(source.text).join(' '), wordsOf(translation.text).join(' ')];
  return terms.flatMap((each) => {
    const term = renderingsOf(each, source.language).find((rendering) => mentions(original, rendering));
    const accepted = renderingsOf(each, translation.language);
    const [expected] = accepted;
    if (!term || !expected) return [];
    return { term, expected, isKept: accepted.some((rendering) => mentions(translated, rendering)) };
  });
}
