import { diffArrays } from 'diff';

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Each with the space after it. Spaces that matched by themselves would shuffle two sentences together. */
function wordsOf(text: string): string[] {
  const starts = [...segmenter.segment(text)].filter(({ index, segment }) => index === 0 || segment.trim());
  return starts.map(({ index }, at) => text.slice(index, starts[at + 1]?.index));
}

/** What two texts in any script share and do not, word by word; undefined past the `limit`. */
export function compareWords(was: string, now: string, limit: { maxEditLength: number } | { timeout: number }) {
  const runs = diffArrays(wordsOf(was), wordsOf(now), limit);
  return runs?.map(({ value, added, removed }) => ({ text: value.join(''), added, removed }));
}
