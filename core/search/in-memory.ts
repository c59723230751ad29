import type { Desk } from '../desk.ts';
import type { Clue } from './clues.ts';
import { fold } from './folding.ts';
import { hitsOf } from './hits.ts';
import { lexiconOf } from './lexicon.ts';
import type { Entry } from './ranking.ts';
import type { Result } from './results.ts';
import { type Candidates, search, type SearchOptions } from './tiers.ts';

export type Found<Item> = Result & { record: Item };

/**
 * Makes a search over a short list, which it reads from end to end; `memoryIndex` is for all the records of a kind.
 * Each record's text is folded once, while the object lives.
 */
export function memorySearch<Item extends { id: string }>(textOf: (record: Item) => { title: string; body?: string }) {
  const read = new WeakMap<Item, { entry: Entry; folded: string }>();
  const readingOf = (record: Item) => {
    if (!read.has(record)) {
      const { title, body = '' } = textOf(record);
      read.set(record, { entry: { id: record.id, language: '', title, body }, folded: fold(`${title}\n${body}`).text });
    }
    return read.get(record)!;
  };

  return (desk: Desk, records: readonly Item[], query: string, options: SearchOptions) => {
    const texts = records.map(readingOf);
    const has = (folded: string, { needles }: Clue) => hitsOf(needles, folded, true).length > 0;
    const best = (page: number, worthOf: (folded: string) => number) =>
      texts
        .flatMap((text) => {
          const worth = worthOf(text.folded);
          return worth > 0 ? [{ entry: text.entry, worth }] : [];
        })
        .sort((one, other) => other.worth - one.worth || one.entry.title.length - other.entry.title.length)
        .slice(0, 2 * page)
        .map(({ entry }) => entry);
    const candidates: Candidates = {
      withAll: ({ text }, clues, page) =>
        best(page, (folded) => (clues.every((clue) => has(folded, clue)) ? 1 + earliness(text, folded) : 0)),
      withSome: (_query, clues, page) =>
        best(page, (folded) => clues.reduce((sum, clue) => sum + (has(folded, clue) ? clue.weight : 0), 0)),
    };

    const { matches, similar, retyped } = search(query, candidates, lexiconOf(desk), options);
    const withRecord = (result: Result): Found<Item> => ({
      ...result,
      record: records.find(({ id }) => id === result.id)!,
    });
    return { matches: matches.map(withRecord), similar: similar.map(withRecord), retyped };
  };
}

/** From 1, when a text begins with the query as typed, down to 0, when it lacks it. */
function earliness(query: string, folded: string): number {
  const at = folded.indexOf(query);
  return at < 1 ? 0 : 1 / at;
}
