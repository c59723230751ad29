import type { Language } from './language.ts';

/** Compares texts in the language's own dictionary order. */
export function collatorOf({ code, alphabet }: Language): (a: string, b: string) => number {
  const { compare } = new Intl.Collator(code, { numeric: true });
  if (!alphabet) return compare;

  // Each letter, a digraph too, is replaced by a private-use character that sorts where the letter should.
  const letters = alphabet.split(' ');
  const places = new Map(letters.map((letter, place) => [letter, String.fromCodePoint(0xe000 + place)]));
  const longestFirst = new RegExp(letters.toSorted((a, b) => b.length - a.length).join('|'), 'g');
  const keyOf = (text: string) =>
    text
      .toLowerCase()
      .replaceAll(/['‘’`]/g, 'ʻ')
      .replace(longestFirst, (letter) => places.get(letter) ?? letter);
  const keys = new Map<string, string>();
  const known = (text: string) => keys.get(text) ?? (keys.set(text, keyOf(text)).get(text) as string);
  return (a, b) => compare(known(a), known(b));
}
