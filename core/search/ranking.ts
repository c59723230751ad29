import type { Clue } from './clues.ts';
import type { Query } from './expansion.ts';
import { fold, type Folded, STOP } from './folding.ts';
import { type Hit, hitsOf } from './hits.ts';

/** A record's text in one language. */
export interface Entry {
  id: string;
  /** Empty when the language is not known. */
  language: string;
  title: string;
  body: string;
}

/** What a store knows of its texts. The candidates stand in for whatever it does not know. */
export interface Statistics {
  entries: number;
  /** In how many entries a clue is found. */
  frequency(clue: Clue): number;
}

export interface Field extends Folded {
  /** The hits of each clue, in the clues' order. */
  hits: Hit[][];
}

export interface Ranked {
  entry: Entry;
  title: Field;
  body: Field;
  /** Whether it contains every term. */
  isMatch: boolean;
  score: number;
  /** Where, in the folded body, the sentence that best answers the query begins. */
  passage: number;
}

// BM25's constants, and what else counts beside it.
const SATURATION = 1;
const LENGTH_PENALTY = 0.6;
const TITLE = 3;
const PASSAGE = 0.7;
const NEIGHBOURS = 0.5;
const VERBATIM = 1.5;
const OTHER_ACCENTS = 0.3;
const OTHER_LANGUAGE = 0.8;
const NO_HITS: Hit[] = [];
const NO_TEXT = fold('');

/** Orders candidates from any store, best first, and leaves out those in which no clue is found. */
export function rank(query: Query, clues: Clue[], candidates: Entry[], statistics?: Statistics): Ranked[] {
  const read = candidates.map((entry) => ({
    entry,
    title: readField(query, clues, entry.title, true),
    body: readField(query, clues, entry.body, false),
  }));
  const entries = Math.max(statistics?.entries ?? 0, read.length);
  const frequencies = clues.map((clue, at) =>
    Math.max(statistics?.frequency(clue) ?? 0, read.filter((text) => has(text, at)).length),
  );
  const worths = clues.map((clue, at) => {
    // A resemblance is no rarer than its term, which comes just before it.
    const frequency = frequencies[at]! + (clue.role === 'resemblance' ? frequencies[at - 1]! : 0);
    return clue.weight * rarity(frequency, entries);
  });
  const usualLength = read.reduce((sum, text) => sum + lengthOf(text), 0) / read.length;
  const terms = clues.flatMap((clue, at) => (clue.role === 'term' ? [at] : []));
  // Terms that stand side by side, as they do in the query, are likely one word or one name.
  const pairs = terms.slice(1).map((second, at) => {
    const first = terms[at]!;
    const holders = new Set(
      read.filter(({ title, body }) => touch(title, first, second) || touch(body, first, second)),
    );
    const weight = Math.min(query.terms[at]!.weight, query.terms[at + 1]!.weight);
    return { holders, worth: NEIGHBOURS * weight * rarity(holders.size, entries) };
  });

  return read
    .filter((text) => clues.some(({ role }, at) => role !== 'syllable' && has(text, at)))
    .map((text): Ranked => {
      const { entry, title, body } = text;
      const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * lengthOf(text)) / usualLength);
      const passage = bestPassage(body, worths);
      let score = PASSAGE * passage.worth;
      for (const { holders, worth } of pairs) if (holders.has(text)) score += worth;
      for (const [at, worth] of worths.entries()) {
        const inTitle = bestFit(title.hits[at]!);
        const count = title.hits[at]!.length + body.hits[at]!.length;
        const fit = Math.max(inTitle, bestFit(body.hits[at]!));
        score += worth * ((fit * count * (SATURATION + 1)) / (count + damping) + TITLE * inTitle);
      }
      if (isVerbatim(query, title) || isVerbatim(query, body)) score *= VERBATIM;
      if (entry.language !== '' && entry.language !== query.language) score *= OTHER_LANGUAGE;
      return { entry, title, body, isMatch: terms.every((at) => has(text, at)), score, passage: passage.start };
    })
    .sort((one, other) => other.score - one.score);
}

type Fields = Pick<Ranked, 'title' | 'body'>;

const has = ({ title, body }: Fields, clue: number) => title.hits[clue]!.length + body.hits[clue]!.length > 0;
const lengthOf = ({ title, body }: Fields) => title.text.length + body.text.length;
const bestFit = (hits: Hit[]) => hits.reduce((best, hit) => Math.max(best, hit.fit), 0);
const isVerbatim = (query: Query, { text }: Folded) =>
  hitsOf([{ kind: 'text', text: query.text, fit: 1 }], text, false).length > 0;

function readField(query: Query, clues: Clue[], written: string, isTitle: boolean): Field {
  const { source, text, offsets } = written === '' ? NO_TEXT : fold(written);
  const hits: Hit[][] = [];
  for (const { term, role, needles } of clues) {
    const isSuperseded = role === 'resemblance' && hits.at(-1)!.length > 0;
    const found = written === '' || isSuperseded ? NO_HITS : hitsOf(needles, text, isTitle);
    const { accented } = query.terms[term]!;
    if (accented)
      for (const hit of found)
        if (hit.fit === 1 && source.slice(offsets[hit.start], offsets[hit.end - 1]! + 1).toLowerCase() !== accented)
          hit.fit = OTHER_ACCENTS;
    hits.push(found);
  }
  return { source, text, offsets, hits };
}

export function rarity(frequency: number, entries: number): number {
  return Math.log((entries + 1) / (Math.min(frequency, entries) + 0.5));
}

function touch({ hits }: Field, first: number, second: number): boolean {
  return hits[first]!.some(({ end }) => hits[second]!.some(({ start }) => start === end || start === end + 1));
}

function bestPassage({ text, hits }: Field, worths: number[]): { start: number; worth: number } {
  const best = { start: 0, worth: 0 };
  const sentences = new Map<number, number>();
  for (const [clue, found] of hits.entries()) {
    let end = 0;
    for (const hit of found) {
      if (hit.start < end) continue;
      const start = text.lastIndexOf(STOP, hit.start) + 1;
      end = text.indexOf(STOP, hit.start) + 1 || text.length;
      const worth = (sentences.get(start) ?? 0) + worths[clue]! * hit.fit;
      sentences.set(start, worth);
      if (worth > best.worth) Object.assign(best, { start, worth });
    }
  }
  return best;
}
