// Finds a rule's words in a listing, whatever their case, accents or spacing.
import { fold, type Folded, isSyllable } from '../search/folding.ts';
import type { Rule } from './rule.ts';

/** Korean mobile numbers, however they are broken up; e-mail addresses; links. */
const CONTACTS =
  /(?<!\d)(?:\+82\W{0,3}0?|0)1[016789](?:\W{0,3}\d){7,8}(?!\d)|[\w.+-]{1,64}@[\w-]{1,63}\.[a-z.]{2,20}|(?:https?:\/\/|\bwww\.|\b(?:t|wa|zalo)\.me\/)\S{1,80}/gi;

/** Folded text has only letters, digits, spaces and full stops, so the stop is all there is to escape. */
function patternOf(phrase: string): string[] {
  const text = fold(phrase).text.trim();
  if (!/[^ .]/.test(text)) return [];
  const start = isSyllable(text) ? '' : '(?<= )';
  const end = phrase.trim().endsWith('*') ? '[^ ]*' : isSyllable(text.at(-1)!) ? '' : '(?= )';
  return [start + text.replaceAll('.', '\\.') + end];
}

function finderOf(lists: Rule['words']): RegExp | undefined {
  const patterns = Object.values(lists).flatMap((list) => list.split(/[,，、\n]/).flatMap(patternOf));
  const longestFirst = [...new Set(patterns)].sort((one, other) => other.length - one.length);
  return patterns.length > 0 ? new RegExp(longestFirst.join('|'), 'g') : undefined;
}

/** Gives the rule's words as the seller wrote them. Every language's list applies to every text. */
export function wordFinder({ type, words, except }: Rule): (texts: Folded[]) => string[] {
  const wanted = finderOf(words);
  const harmless = finderOf(except);

  function wordsIn({ source, text, offsets }: Folded): string[] {
    if (!wanted || text.search(wanted) < 0) return [];
    const rest = harmless ? text.replace(harmless, (phrase) => ' '.repeat(phrase.length)) : text;
    return [...rest.matchAll(wanted)].flatMap(({ index, 0: { length } }) => {
      const start = offsets[index]!;
      const written = source.slice(start, offsets[index + length - 1]! + 1);
      // Folding joins syllables across spaces, where the end of one word and the start of the next can spell a third.
      const straddles = written.includes(' ') && isSyllable(written) && isSyllable(source[start - 1] ?? ' ');
      return straddles ? [] : written;
    });
  }

  const contactsIn = ({ source }: Folded) => (type === 'contact' && source.normalize('NFKC').match(CONTACTS)) || [];
  return (texts) => [...new Set(texts.flatMap((text) => [...wordsIn(text), ...contactsIn(text)]))];
}
