import type { Needle, TextNeedle, WordNeedle } from './expansion.ts';
import { fold, isSyllable, piecesOf, tokensOf } from './folding.ts';
import { initialsOf } from './hangul.ts';
import type { Tokens, Vocabulary } from './vocabulary.ts';

/** Something to ask FTS5 for. Tokens hold only letters and digits, so no user's text can become syntax. */
export interface Lookup {
  expression: string;
  /** About how many entries it finds. */
  frequency: number;
  /** A cheaper expression for the commonest of very many spellings. It is `expression` itself when they are few. */
  brief: string;
}

const LONGEST_INITIALS = 4;
const MOST_SPELLINGS = 12;

/** The tokens under which a text is indexed: in order, for phrases, and then each syllable by itself. */
export function indexedTokens(written: string, isTitle: boolean): string {
  if (written === '') return '';
  const { source, text, offsets } = fold(written);
  let [inOrder, loose] = ['', ''];
  for (let start = 1, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf(' ', start);
    if (end - start < 2 || !isSyllable(text[start]!)) {
      inOrder += text.slice(start, end + 1);
    } else {
      for (let at = start; at < end; at++) {
        if (at + 1 < end) inOrder += `${text[at]}${text[at + 1]} `;
        loose += `${text[at]} `;
      }
    }
    if (isTitle && text[start]! >= '가' && text[start]! <= '힣')
      for (let at = start; at < end; at++)
        if (at === start || source[offsets[at]! - 1] === ' ')
          loose += `${initialsOf(text.slice(at, Math.min(end, at + LONGEST_INITIALS)))} `;
  }
  return inOrder + loose;
}

export const phrase = (text: string) => `"${piecesOf(text).flatMap(tokensOf).join(' ')}"`;
export const anyOf = (expressions: string[]) => `(${expressions.join(' OR ')})`;
export const allOf = (expressions: string[]) => `(${expressions.join(' AND ')})`;

/** How to find any of these needles, or undefined if the index holds none of them. */
export function lookUp(needles: Needle[], vocabulary: Vocabulary): Lookup | undefined {
  const found = needles
    .map((needle) => {
      if (needle.kind === 'word') return lookUpWord(needle, vocabulary);
      if (needle.kind === 'text') return lookUpText(needle, vocabulary);
      const initials = needle.text.slice(0, LONGEST_INITIALS);
      return oneOf(vocabulary.beginningWith(initials), `"${initials}"*`);
    })
    .filter(({ frequency }) => frequency > 0);
  if (found.length < 2) return found[0];
  return {
    expression: anyOf(found.map(({ expression }) => expression)),
    brief: anyOf(found.map(({ brief }) => brief)),
    frequency: Math.max(...found.map(({ frequency }) => frequency)),
  };
}

function lookUpWord({ text, root, fit }: WordNeedle, vocabulary: Vocabulary): Lookup {
  const shelf = root === '' ? vocabulary.inAlphabetOf(text) : vocabulary.beginningWith(root);
  const spellings = shelf.filter(([word]) => fit(word) > 0);
  return oneOf(spellings, root === '' ? undefined : `"${root}"*`, fit);
}

function lookUpText({ text, next }: TextNeedle, vocabulary: Vocabulary): Lookup {
  const tokens = piecesOf(text).flatMap(tokensOf);
  let frequency = Infinity;
  for (const token of tokens) if (frequency > 0) frequency = Math.min(frequency, vocabulary.frequency(token));
  const settled = `"${tokens.join(' ')}"`;
  if (!next || frequency === 0) return { expression: settled, brief: settled, frequency };
  const last = text.slice(-1);
  const ending = oneOf(
    vocabulary.between(last + next[0], last + next[1]).filter(([token]) => token.length === last.length + 1),
  );
  if (text.length < 2) return ending;
  return {
    expression: allOf([settled, ending.expression]),
    brief: allOf([settled, ending.brief]),
    frequency: Math.min(frequency, ending.frequency),
  };
}

/** `wildcard`, if given, covers all the spellings, and is cheaper than listing a great many. */
function oneOf(spellings: Tokens, wildcard?: string, fit: (word: string) => number = () => 1): Lookup {
  const list = (tokens: Tokens) => anyOf(tokens.map(([token]) => `"${token}"`));
  const frequency = spellings.reduce((sum, [, entries]) => sum + entries, 0);
  if (spellings.length <= MOST_SPELLINGS) return { expression: list(spellings), brief: list(spellings), frequency };
  const likeliest = spellings
    .map((spelling) => ({ spelling, fit: fit(spelling[0]) }))
    .sort((one, other) => other.fit - one.fit || other.spelling[1] - one.spelling[1])
    .map(({ spelling }) => spelling);
  return {
    expression: wildcard ?? list(likeliest.slice(0, 10 * MOST_SPELLINGS)),
    brief: list(likeliest.slice(0, MOST_SPELLINGS)),
    frequency,
  };
}
