import { createRequire } from 'node:module';
import type { Language } from '../language/language.ts';
import { fold, isSyllable } from './folding.ts';

export const QWERTY = "`qwertyuiop[]asdfghjkl;'zxcvbnm,.-=";

type Stemmer = (word: string) => string;
interface Snowball {
  algorithms(): string[];
  newStemmer(name: string): { stem: Stemmer };
}

const SHORTEST_STEM = 3;
const SHORTEST_RUN = 2;
const MOST_REMEMBERED = 50_000;

function wordsOf(list: string): string[] {
  return list
    .split(/\s+/)
    .map((word) => fold(word).text.trim())
    .filter(Boolean);
}

function snowball(name: string): Stemmer {
  let stem: Stemmer | undefined;
  return (word) => {
    if (!stem) {
      // Nearly a megabyte, which only a search should pay for.
      const library = createRequire(import.meta.url)('snowball-stemmers') as Snowball;
      stem = library.algorithms().includes(name) ? library.newStemmer(name).stem : String;
    }
    return stem(word);
  };
}

/** Takes off the longest suffix, and then again, since plural and case endings pile up. */
function suffixStripper(list: string): Stemmer {
  const suffixes = wordsOf(list).sort((one, other) => other.length - one.length);
  const strip: Stemmer = (word) => {
    const shortest = isSyllable(word) ? SHORTEST_RUN : SHORTEST_STEM;
    const suffix = suffixes.find((ending) => word.length - ending.length >= shortest && word.endsWith(ending));
    return suffix ? word.slice(0, -suffix.length) : word;
  };
  return (word) => strip(strip(word));
}

/** The grammars of all installed languages. A query may be in any of them, so each word goes by its script. */
export class Grammars {
  readonly keyboards: string[] = [];
  readonly #stemmers: { script: RegExp; stem: Stemmer }[] = [];
  readonly #suffixes = new Set<string>();
  readonly #stopWords = new Map<string, Set<string>>();
  readonly #stems = new Map<string, string[]>();

  constructor(languages: Language[]) {
    for (const { code, search } of languages) {
      const script = new RegExp(search.script ? `^\\p{sc=${search.script}}` : '', 'u');
      if (search.stemmer) this.#stemmers.push({ script, stem: snowball(search.stemmer) });
      if (search.suffixes) this.#stemmers.push({ script, stem: suffixStripper(search.suffixes) });
      for (const suffix of wordsOf(search.suffixes ?? '')) this.#suffixes.add(suffix);
      if (search.keyboard) this.keyboards.push(search.keyboard);
      this.#stopWords.set(code, new Set(search.stopWords?.normalize('NFC').split(/\s+/)));
    }
  }

  /** One stem from each grammar of the word's script. Two words are the same word if any one grammar says so. */
  stemsOf(word: string): string[] {
    let stems = this.#stems.get(word);
    if (!stems) {
      if (this.#stems.size > MOST_REMEMBERED) this.#stems.clear();
      stems = this.#stemmers.filter(({ script }) => script.test(word)).map(({ stem }) => stem(word));
      this.#stems.set(word, stems);
    }
    return stems;
  }

  isSuffix(text: string): boolean {
    return this.#suffixes.has(text);
  }

  isStopWord(word: string, language: string): boolean {
    return this.#stopWords.get(language)?.has(word) ?? false;
  }
}
