import type { Needle, Query } from './expansion.ts';
import { isSyllable, piecesOf, tokensOf } from './folding.ts';
import { beginningWith, type Range } from './hangul.ts';

/** A query in PostgreSQL's terms. Tokens hold only letters and digits, so no user's text can become syntax. */
export interface ServerQuery {
  /** A tsquery that every match satisfies. */
  every: string | null;
  /** A tsquery for each term, or for what resembles it. */
  some: string[];
  /** A regular expression over titles, for initial consonants. */
  initials: string | null;
}

const group = (parts: string[], operator: string) => `(${parts.join(` ${operator} `)})`;
// On the server a syllable by itself is found as the beginning of a pair.
const lexeme = (token: string) => (token.length === 1 && isSyllable(token) ? `'${token}':*` : `'${token}'`);

function within([from, to]: Range): string[] {
  const first = from.charCodeAt(0);
  return Array.from({ length: to.charCodeAt(0) - first + 1 }, (_, at) => String.fromCharCode(first + at));
}

/** The server indexes a word's beginnings of these lengths. GIN skips through such a list, and reads all of a `:*`. */
export const BEGINNINGS = { mark: '>', shortest: 3, longest: 12 };

function beginning(root: string): string {
  const { length } = [...root];
  return length < BEGINNINGS.shortest || length > BEGINNINGS.longest ? `'${root}':*` : `'${BEGINNINGS.mark}${root}'`;
}

/** The server has no list of words to choose among, so it is asked more loosely, and the ranking sorts that out. */
function tsqueryOf(needle: Needle): string[] {
  if (needle.kind === 'initials') return [];
  if (needle.kind === 'word') return needle.root === '' ? [] : [beginning(needle.root)];
  if (needle.text === '') return [group(within(needle.next!).map(lexeme), '|')];
  return [group(piecesOf(needle.text).flatMap(tokensOf).map(lexeme), '&')];
}

export function serverQueryOf({ terms }: Query): ServerQuery {
  const anyOf = (needles: Needle[]) => {
    const ways = needles.flatMap(tsqueryOf);
    return ways.length > 0 ? [group(ways, '|')] : [];
  };
  const required = terms.flatMap(({ needles }) => anyOf(needles));
  const initials = terms.flatMap(({ needles }) => needles).find(({ kind }) => kind === 'initials');
  return {
    every: required.length > 0 ? group(required, '&') : null,
    some: terms.flatMap(({ text, needles, resemblances }) =>
      isSyllable(text) && text.length > 2 ? tokensOf(text).map(lexeme) : anyOf([...needles, ...resemblances(false)]),
    ),
    initials: initials ? [...initials.text].map((letter) => `[${beginningWith(letter).join('-')}]`).join(' ?') : null,
  };
}
