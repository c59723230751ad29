import type { Needle, Query, Term } from './expansion.ts';
import { isSyllable, tokensOf } from './folding.ts';

/** One thing to look for in a text, and what finding it is worth. */
export interface Clue {
  /** The place in the query of the term that it comes from. */
  term: number;
  /** The term itself, something like it, or two or one of its syllables. One syllable is too little to be shown for. */
  role: 'term' | 'resemblance' | 'pair' | 'syllable';
  needles: Needle[];
  weight: number;
}

const WEIGHT = { run: 0.4, pair: 1, syllable: 0.4 };

/** The terms themselves, which is all that a match needs. */
export function termClues({ terms }: Query): Clue[] {
  return terms.map(({ needles, weight }, term) => ({ term, role: 'term', needles, weight }));
}

/** The terms, with whatever resembles them and the syllables that they are made of. */
export function allClues(query: Query, isUnknown: (term: Term) => boolean): Clue[] {
  return termClues(query).flatMap((clue): Clue[] => {
    const term = query.terms[clue.term]!;
    const isRun = isSyllable(term.text);
    const needles = term.resemblances(!isRun && isUnknown(term));
    return [
      isRun ? { ...clue, weight: clue.weight * WEIGHT.run } : clue,
      ...(needles.length > 0 ? [{ ...clue, role: 'resemblance' as const, needles }] : []),
      ...(isRun ? partsOf(term.text, clue) : []),
    ];
  });
}

function partsOf(run: string, whole: Clue): Clue[] {
  const part = (text: string, role: 'pair' | 'syllable'): Clue => ({
    term: whole.term,
    role,
    needles: [{ kind: 'text', text, fit: 1 }],
    weight: whole.weight * WEIGHT[role],
  });
  if (run.length === 1) return [];
  return [...tokensOf(run).map((pair) => part(pair, 'pair')), ...[...run].map((one) => part(one, 'syllable'))];
}
