import type { Aliases } from './aliases.ts';
import { fold, isSyllable, piecesOf } from './folding.ts';
import type { Grammars } from './grammar.ts';
import { areInitials, beginningWith, completions, type Range, readingsOf } from './hangul.ts';
import { isWithin, typosAllowed } from './typos.ts';

/** Whole words that begin with `root` and for which `fit` is above zero; 1 is `text` itself. */
export interface WordNeedle {
  kind: 'word';
  text: string;
  root: string;
  fit(word: string): number;
}

/** Folded text as it stands, followed by a character within `next` if there is one. */
export interface TextNeedle {
  kind: 'text';
  text: string;
  next?: Range;
  fit: number;
}

/** Syllables in a title that begin with these consonants. */
interface InitialsNeedle {
  kind: 'initials';
  text: string;
  fit: number;
}

/** One way in which a term may be written. Each store turns needles into its own query language. */
export type Needle = WordNeedle | TextNeedle | InitialsNeedle;

export interface Term {
  /** The term, folded. */
  text: string;
  /** The term with its accents, if it was typed with any. */
  accented?: string;
  weight: number;
  /** A text that has any of these contains the term. */
  needles: Needle[];
  /** What only resembles it. Wider and dearer when the term itself is found nowhere. */
  resemblances(isUnknown: boolean): Needle[];
}

export interface Query {
  /** The whole query, folded. */
  text: string;
  language: string;
  terms: Term[];
}

/** What a desk knows of words. */
export interface Lexicon {
  grammars: Grammars;
  aliases: Aliases;
}

/** A longer query is cut here, so that pasting a page into the search box costs no more than a question does. */
export const LONGEST_QUERY = 300;
const MOST_TERMS = 40;
const LONGEST_ALIAS = 5;
/** Words that begin with this many of the same letters may be kin, as "employer" and "employment" are. */
const SHORTEST_KIN = 4;
const STOP_WORD_WEIGHT = 0.2;
const FIT = {
  stem: 0.85,
  alias: 0.85,
  initials: 0.7,
  unfinished: 0.6,
  typo: 0.6,
  romanised: 0.6,
  kin: 0.5,
  inside: 0.4,
};

let segmenter: Intl.Segmenter | undefined;

/** Turns what was typed into terms, each with the ways it may be written. The last may be unfinished. */
export function expand(typed: string, language: string, { grammars, aliases }: Lexicon): Query {
  const query = typed.slice(0, LONGEST_QUERY);
  const words = query.split(/\s+/).flatMap(wordsOf).slice(0, MOST_TERMS);
  const terms: Term[] = [];
  for (const [at, { text, accented, attached }] of words.entries()) {
    const previous = terms.at(-1);
    if (attached && previous && isSyllable(previous.text) && text.length === 1 && areInitials(text)) {
      previous.needles = [{ kind: 'text', text: previous.text, next: beginningWith(text), fit: 1 }];
      continue;
    }
    const isOpen = at === words.length - 1 && /[\p{L}\p{M}\d]$/u.test(query);
    const weight = grammars.isStopWord(accented ?? text, language) ? STOP_WORD_WEIGHT : 1;
    terms.push({ text, accented, weight, ...(isSyllable(text) ? run : word)(text, isOpen, grammars) });
  }
  addAliases(terms, aliases, grammars);
  return { text: piecesOf(fold(query).text).join(' '), language, terms };
}

function wordsOf(chunk: string): { text: string; accented?: string; attached: boolean }[] {
  const { source, text, offsets } = fold(chunk);
  let end = 0;
  return piecesOf(text)
    .flatMap((piece) => (isSyllable(piece) && !/[가-힣]/.test(piece) ? segment(piece) : piece))
    .map((piece, at) => {
      const start = text.indexOf(piece, end);
      end = start + piece.length;
      const written = source.slice(offsets[start], offsets[end - 1]! + 1).toLowerCase();
      const hasAccents = !isSyllable(piece) && written.length === piece.length && written !== piece;
      return { text: piece, accented: hasAccents ? written : undefined, attached: at > 0 };
    });
}

/** Chinese, Japanese and Thai are typed without spaces, so a dictionary tells the terms apart. */
function segment(piece: string): string[] {
  if (piece.length < 3) return [piece];
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  return Array.from(segmenter.segment(piece), (part) => part.segment);
}

type Spellings = Pick<Term, 'needles' | 'resemblances'>;

function run(text: string, isOpen: boolean, grammars: Grammars): Spellings {
  const needles: Needle[] = [{ kind: 'text', text, fit: 1 }];
  for (const stem of grammars.stemsOf(text))
    if (stem !== text) needles.push({ kind: 'text', text: stem, fit: FIT.stem });
  if (isOpen) for (const way of completions(text)) needles.push({ kind: 'text', ...way, fit: FIT.unfinished });
  // 폰을 may be 폰 with a particle, but 사과 is no 사: too unsure for a match.
  const bare: Needle[] =
    text.length === 2 && grammars.isSuffix(text[1]!) ? [{ kind: 'text', text: text[0]!, fit: FIT.kin }] : [];
  return { needles, resemblances: () => bare };
}

function word(text: string, isOpen: boolean, grammars: Grammars): Spellings {
  if (areInitials(text)) return { needles: [{ kind: 'initials', text, fit: FIT.initials }], resemblances: () => [] };
  const stems = grammars.stemsOf(text);
  const fit = (other: string): number => {
    if (other === text) return 1;
    // Endings differ at the end: "insurence" has the stem of "insurance", but is a slip of it.
    if (other.length === text.length && other.endsWith(text.slice(-2))) return 0;
    if (stems.some((stem, at) => other.startsWith(stem.slice(0, -1)) && grammars.stemsOf(other)[at] === stem))
      return FIT.stem;
    return isOpen && other.startsWith(text) ? FIT.unfinished : 0;
  };
  // A stemmer may rewrite a last letter, as when "study" and "studies" become "studi".
  const root = stems.reduce(
    (shared, stem) => sharedStart(shared, stem.length > 3 ? stem.replace(/[ie]$/, '') : stem),
    text,
  );
  return { needles: [{ kind: 'word', text, root, fit }], resemblances: (isUnknown) => resemblances(text, isUnknown) };
}

function resemblances(text: string, isUnknown: boolean): Needle[] {
  const typos = typosAllowed(text);
  if (text.length < SHORTEST_KIN) return [];
  const kin = /\d/.test(text) ? text : text.slice(0, Math.max(SHORTEST_KIN, Math.ceil(text.length * 0.6)));
  const fit = (other: string): number => {
    if (isWithin(typos, text, other)) return FIT.typo;
    if (other.startsWith(kin)) return FIT.kin;
    return other.includes(text) ? FIT.inside : 0;
  };
  return [
    { kind: 'word', text, root: isUnknown ? '' : kin, fit },
    ...readingsOf(text).map((reading): Needle => ({ kind: 'text', text: reading, fit: FIT.romanised })),
  ];
}

function sharedStart(one: string, other: string): string {
  let length = 1;
  while (length < one.length && one[length] === other[length]) length++;
  return one.slice(0, length);
}

/** A name of several words, such as "residence card", gives its other names to each of them. */
function addAliases(terms: Term[], aliases: Aliases, grammars: Grammars): void {
  for (let start = 0; start < terms.length; start++) {
    for (let end = Math.min(terms.length, start + LONGEST_ALIAS); end > start; end--) {
      const named = terms.slice(start, end);
      const words = named.map((term) => term.text);
      const last = words.pop()!;
      const names = [last, ...grammars.stemsOf(last)]
        .map((form) => aliases.of([...words, form]))
        .find((found) => found.length > 0);
      if (!names) continue;
      for (const term of named)
        term.needles.push(...names.map((text): Needle => ({ kind: 'text', text, fit: FIT.alias })));
      start = end - 1;
      break;
    }
  }
}
