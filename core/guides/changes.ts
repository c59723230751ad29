import { diffArrays, diffWords } from 'diff';
import { printOf, segmentsOf } from './fingerprint.ts';
import { type Edition, textOf } from './structure.ts';

/** Past this many differences, all of it has changed, and finding out more would take seconds. */
const MOST_EDITS = 1000;

/** A place in the earlier list, in the later one, or in both. */
export interface Pairing {
  before?: number;
  after?: number;
  same: boolean;
}

/** Lines up two lists of prints. Where some were replaced by others, each is paired with the one in its place. */
export function pairUp(before: string[], after: string[]): Pairing[] {
  const runs = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { removed: true, added: false, count: before.length },
    { removed: false, added: true, count: after.length },
  ];
  const pairings: Pairing[] = [];
  let [from, to] = [0, 0];
  let vacant: Pairing[] = [];
  for (const { added, removed, count } of runs) {
    for (let step = 0; step < count; step++) {
      const replaced = added ? vacant.shift() : undefined;
      if (replaced) replaced.after = to++;
      else
        pairings.push({
          same: !added && !removed,
          ...(!added && { before: from++ }),
          ...(!removed && { after: to++ }),
        });
    }
    vacant = removed ? pairings.slice(-count) : [];
  }
  return pairings;
}

export interface Words {
  text: string;
  change?: 'added' | 'removed';
}

/** Two editions, paragraph by paragraph, with the words that differ. */
export function changesBetween(before: Edition, after: Edition, language: string): { same: boolean; words: Words[] }[] {
  const [old, now] = [segmentsOf(before), segmentsOf(after)];
  const options = { intlSegmenter: new Intl.Segmenter(language, { granularity: 'word' }), maxEditLength: MOST_EDITS };
  return pairUp(old.map(printOf), now.map(printOf)).map((pairing) => {
    const [from = '', to = ''] = [old[pairing.before ?? -1], now[pairing.after ?? -1]].map(
      (part) => part && textOf(part),
    );
    if (pairing.same) return { same: true, words: [{ text: to }] };
    const words = diffWords(from, to, options)?.map(({ value, added, removed }): Words => ({
      text: value,
      change: added ? 'added' : removed ? 'removed' : undefined,
    }));
    return {
      same: false,
      words: words ?? [
        { text: from, change: 'removed' },
        { text: to, change: 'added' },
      ],
    };
  });
}
