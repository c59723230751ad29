import type { Needle, Query, Term } from './expansion.ts';
import { isSyllable, tokensOf } from './folding.ts';

/** One thing to look for in a text, and what finding it is worth. */
export interface Clue {
  /** The place in the query of the term that it comes from. */
  term: number;
  /** Whether it is the term itself, something like it, or only some of its syllables. */
  role: 'term' | 'resemblance' | 'part';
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
    if (isSyllable(term.text)) return [{ ...clue, weight: clue.weight * WEIGHT.run }, ...partsOf(term.text, clue)];
    const needles = term.resemblances(isUnknown(term));
    return needles.length > 0 ? [clue, { ...clue, role: 'resemblance', needles }] : [clue];
  });
}

function partsOf(run: string, whole: Clue): Clue[] {
  const part = (text: string, weight: number): Clue => ({
    term: whole.term,
    role: 'part',
    needles: [{ kind: 'text', text, fit: 1 }],
    weight: whole.weight * weight,
  });
  if (run.length === 1) return [];
  return [
    ...tokensOf(run).map((pair) => part(pair, WEIGHT.pair)),
    ...[...run].map((one) => part(one, WEIGHT.syllable)),
  ];
}
