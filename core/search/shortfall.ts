import { type Clue, termClues } from './clues.ts';
import type { Needle, Query, Term } from './expansion.ts';
import { isSyllable } from './folding.ts';
import type { Statistics } from './ranking.ts';
import { isWithin, typosAllowed } from './typos.ts';

/** What the desk's own index can tell before the server is asked. */
export interface Holdings {
  statistics: Statistics;
  /** Whether a page of the records being searched hold the clue. */
  fillsPage(clue: Clue, page: number): boolean;
}

/** The similar results that the desk is short of. Matches are always asked for. */
export interface Shortfall {
  /** The terms for which to fetch records that hold or resemble only part of the query. */
  terms: Term[];
  /** Whether to look through the titles for other spellings. */
  spellings: boolean;
}

/**
 * The commoner a word, the more it costs the server to offer similar results, and the likelier it is that the desk has
 * a page of them that are as good.
 */
export function shortfallOf(query: Query, { statistics, fillsPage }: Holdings, page: number): Shortfall {
  const { terms } = query;
  const clues = termClues(query);
  if (clues.every((clue) => statistics.frequency(clue) > 0)) {
    // With one term the server sees for itself when matches suffice. Of three, a record may hold two, and beat the page.
    const scarce = terms.length === 2 ? terms.filter((_, at) => !fillsPage(clues[at]!, page)) : terms;
    return { terms: scarce, spellings: false };
  }
  const isCorrected = terms.length === 1 && fillsPage({ ...clues[0]!, needles: correctionsOf(terms[0]!) }, page);
  return { terms, spellings: !isCorrected };
}

function correctionsOf({ text }: Term): Needle[] {
  const typos = isSyllable(text) ? 0 : typosAllowed(text);
  return typos > 0 ? [{ kind: 'word', text, root: '', fit: (word) => Number(isWithin(typos, text, word)) }] : [];
}
