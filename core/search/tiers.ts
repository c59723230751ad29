import { allClues, type Clue, termClues } from './clues.ts';
import { expand, type Lexicon, type Query, type Term } from './expansion.ts';
import { otherLayouts } from './keyboard.ts';
import { type Entry, rank, type Statistics } from './ranking.ts';
import { page, type Result, type Results } from './results.ts';

/** Where candidates come from. A store may offer too many: the ranking reads each, and decides its tier. */
export interface Candidates {
  /** The entries of a page or more of the records that are likeliest to hold every clue. */
  withAll(query: Query, clues: Clue[], page: number): Entry[];
  /** The entries of a page or more of the records that hold the most of the clues. */
  withSome(query: Query, clues: Clue[], page: number): Entry[];
  statistics?: Statistics;
}

export interface SearchOptions {
  /** The reader's language. Texts in every language are searched, and theirs rank first. */
  language: string;
  /** The size of the page. */
  limit?: number;
  matchesOnly?: boolean;
}

export const PAGE = 20;

/** Finds the matches and then, only if they leave room on the page, the similar results. */
export function search(
  typed: string,
  store: Candidates,
  lexicon: Lexicon,
  { language, limit = PAGE, matchesOnly }: SearchOptions,
): Results {
  const matchesOf = (query: Query): Result[] => {
    const clues = termClues(query);
    const ranked = rank(query, clues, store.withAll(query, clues, limit), store.statistics);
    return page(
      ranked.filter(({ isMatch }) => isMatch),
      clues,
      limit,
    );
  };

  const query = expand(typed, language, lexicon);
  if (query.terms.length === 0) return { matches: [], similar: [] };
  const results: Results = { matches: matchesOf(query), similar: [] };
  if (results.matches.length === limit || matchesOnly) return results;

  const terms = termClues(query);
  const isUnknown = (term: Term) => !store.statistics?.frequency(terms[query.terms.indexOf(term)]!);
  if (results.matches.length === 0 && query.terms.some(isUnknown))
    for (const retyped of otherLayouts(typed.normalize('NFC').trim(), lexicon.grammars.keyboards)) {
      const matches = matchesOf(expand(retyped, language, lexicon));
      if (matches.length > 0) {
        Object.assign(results, { matches, retyped });
        break;
      }
    }

  const room = limit - results.matches.length;
  const clues = allClues(query, isUnknown);
  if (room > 0 && clues.length > 1)
    results.similar = page(
      rank(query, clues, store.withSome(query, clues, limit), store.statistics),
      clues,
      room,
      results.matches,
    );
  return results;
}
