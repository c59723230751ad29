import type { Needle, TextNeedle, WordNeedle } from './expansion.ts';
import { fold, isSyllable, piecesOf, tokensOf } from './folding.ts';
import { initialsOf } from './hangul.ts';
import { isAmong, type Keys, type Postings } from './postings.ts';

/** The entries that hold any of some needles. */
export interface Lookup {
  /** One list for each spelling. */
  lists: Keys[];
  /** The same as FTS5 expressions. Tokens hold only letters and digits, so no user's text can become syntax. */
  expressions: string[];
  /** About how many entries that is. */
  frequency: number;
}

const LONGEST_INITIALS = 4;
const FEW_COMPLETIONS = 4;
const MOST_SPELLINGS = 120;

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

export function lookUp(needles: Needle[], postings: Postings): Lookup {
  const lookup: Lookup = { lists: [], expressions: [], frequency: 0 };
  const add: Add = (expression, make) => {
    const keys = postings.keys(expression, make);
    if (keys.length === 0 || lookup.expressions.includes(expression)) return;
    lookup.lists.push(keys);
    lookup.expressions.push(expression);
    lookup.frequency += keys.length;
  };
  for (const needle of needles) {
    if (needle.kind === 'word') addWords(needle, postings, add);
    else if (needle.kind === 'text') addText(needle, postings, add);
    else add(`"${needle.text.slice(0, LONGEST_INITIALS)}"*`);
  }
  return lookup;
}

type Add = (expression: string, make?: () => Keys) => void;

function addWords({ text, root, fit }: WordNeedle, postings: Postings, add: Add): void {
  let spellings = (root === '' ? postings.tokensLike(text) : postings.tokensBeginning(root)).filter(
    (word) => fit(word) > 0,
  );
  const completions = spellings.filter((word) => word.startsWith(text)).length;
  if (completions > FEW_COMPLETIONS && completions === postings.tokensBeginning(text).length) {
    add(`"${text}"*`);
    spellings = spellings.filter((word) => !word.startsWith(text));
  }
  if (spellings.length > MOST_SPELLINGS)
    spellings = spellings.sort((one, other) => fit(other) - fit(one)).slice(0, MOST_SPELLINGS);
  for (const word of spellings) add(`"${word}"`);
}

function addText({ text, next }: TextNeedle, postings: Postings, add: Add): void {
  // Most of a romanised word's readings begin with a syllable that no text has.
  if (text !== '' && isSyllable(text) && postings.keys(`"${text[0]}"`).length === 0) return;
  if (!next) return addTokens(piecesOf(text).flatMap(tokensOf), postings, add);
  const last = text.slice(-1);
  const endings = last === '' ? postings.tokensBetween(...next) : postings.tokensBeginning(last);
  for (const ending of endings) {
    const syllable = ending.slice(last.length);
    if (syllable.length === 1 && syllable >= next[0] && syllable <= next[1])
      addTokens(tokensOf(text + syllable), postings, add);
  }
}

/** Entries with all of the tokens, wherever they stand. Whether they stand together is for the ranking to see. */
function addTokens(tokens: string[], postings: Postings, add: Add): void {
  if (tokens.length === 1) return add(`"${tokens[0]}"`);
  add(`"${tokens.join(' ')}"`, () => {
    const lists: Keys[] = [];
    for (const token of tokens) {
      lists.push(postings.keys(`"${token}"`));
      if (lists.at(-1)!.length === 0) break;
    }
    const [rarest, ...others] = lists.sort((one, other) => one.length - other.length);
    return rarest!.filter((key) => others.every((keys) => isAmong(key, [keys])));
  });
}
