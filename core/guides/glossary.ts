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

/** Words this long may end otherwise in a sentence, as карта does in карту. Hangul and Han only add endings. */
const INFLECTED = /^[^\p{sc=Hangul}\p{sc=Han}]{5,}$/u;

export function renderingsOf({ term, renderings }: FixedTerm, language: string): string[] {
  const accepted = [language === KOREAN ? term : '', ...(renderings[language] ?? '').split(';')];
  return accepted.map((each) => each.trim()).filter(fold);
}

/** `folded` has only letters and digits, and so has the pattern. */
function mentions(folded: string, rendering: string): boolean {
  const words = rendering.split(/\s+/).map(fold).filter(Boolean);
  const stems = words.map((word) => (INFLECTED.test(word) ? word.replace(word.length > 6 ? /..$/u : /.$/u, '') : word));
  return new RegExp(stems.join('.{0,5}'), 'u').test(folded);
}

/** The fixed terms of a source, each with what it should be called, and whether the translation does so. */
export function checkTerms(terms: readonly FixedTerm[], source: Wording, translation: Wording) {
  const [original, translated] = [fold(source.text), fold(translation.text)];
  return terms.flatMap((each) => {
    const term = renderingsOf(each, source.language).find((rendering) => mentions(original, rendering));
    const accepted = renderingsOf(each, translation.language);
    const [expected] = accepted;
    if (!term || !expected) return [];
    return { term, expected, isKept: accepted.some((rendering) => mentions(translated, rendering)) };
  });
}
