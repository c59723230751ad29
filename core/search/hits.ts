import type { Needle, TextNeedle, WordNeedle } from './expansion.ts';
import { isSyllable } from './folding.ts';
import { initialsOf } from './hangul.ts';

/** A place in folded text where a needle was found. */
export interface Hit {
  start: number;
  end: number;
  fit: number;
}

/** Every place where any of the needles is found, in order. Of hits that overlap, the best fitting stays. */
export function hitsOf(needles: Needle[], text: string, isTitle: boolean): Hit[] {
  const hits: Hit[] = [];
  for (const needle of needles) {
    if (needle.kind === 'word') findWords(needle, text, hits);
    else if (needle.kind === 'text') findText(needle, text, hits);
    else if (isTitle) findText({ ...needle, kind: 'text' }, initialsOf(text), hits, false);
  }
  if (needles.length === 1 || hits.length < 2) return hits;
  hits.sort((one, other) => one.start - other.start || other.fit - one.fit);
  return hits.filter((hit, at) => at === 0 || hit.start >= hits[at - 1]!.end);
}

function findWords({ root, fit: fitOf }: WordNeedle, text: string, hits: Hit[]): void {
  const opening = ` ${root}`;
  for (let at = text.indexOf(opening); at !== -1 && at < text.length - 1;) {
    const end = text.indexOf(' ', at + 1);
    const fit = fitOf(text.slice(at + 1, end));
    if (fit > 0) hits.push({ start: at + 1, end, fit });
    at = text.indexOf(opening, end);
  }
}

function findText({ text: sought, next, fit }: TextNeedle, text: string, hits: Hit[], wholeWords = true): void {
  const opensWord = wholeWords && sought !== '' && !isSyllable(sought);
  const closesWord = wholeWords && sought !== '' && !isSyllable(sought.at(-1)!);
  for (let start = text.indexOf(sought); start !== -1 && start < text.length; start = text.indexOf(sought, start + 1)) {
    const end = start + sought.length;
    const after = text[end]!;
    if ((opensWord && text[start - 1] !== ' ') || (closesWord && after !== ' ')) continue;
    if (!next) hits.push({ start, end, fit });
    else if (after >= next[0] && after <= next[1]) hits.push({ start, end: end + 1, fit });
  }
}
