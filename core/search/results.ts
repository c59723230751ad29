import type { Clue } from './clues.ts';
import type { Field, Ranked } from './ranking.ts';

/** Text cut into parts, of which every second one is highlighted: `['Health ', 'insurance', '']`. Never HTML. */
export type Highlighted = string[];

export interface Result {
  id: string;
  /** The language in which it was found, which need not be the reader's. Empty when unknown. */
  language: string;
  title: Highlighted;
  /** The part of the body that best answers the query. */
  snippet: Highlighted;
}

export interface Results {
  /** These contain every term. */
  matches: Result[];
  /** These fill the rest of the page: some of the terms, a typo, a romanised word. */
  similar: Result[];
  /** The query under another keyboard layout, when that is what found the matches. */
  retyped?: string;
}

const SNIPPET = 160;
const LEAD_IN = 40;

/** The best entry of each record, up to `limit` of them, leaving out the records in `taken`. */
export function page(ranked: Ranked[], clues: Clue[], limit: number, taken: Result[] = []): Result[] {
  const seen = new Set(taken.map(({ id }) => id));
  const results: Result[] = [];
  for (const { entry, title, body, passage } of ranked) {
    if (results.length === limit) break;
    if (seen.has(entry.id)) continue;
    seen.add(entry.id);
    results.push({
      id: entry.id,
      language: entry.language,
      title: highlight(title.source, marksOf(title, clues), 0, title.source.length),
      snippet: snippetOf(body, marksOf(body, clues), passage),
    });
  }
  return results;
}

type Mark = [start: number, end: number];

function marksOf({ hits, offsets }: Field, clues: Clue[]): Mark[] {
  const marks: Mark[] = [];
  for (const [clue, found] of hits.entries())
    for (const { start, end } of found)
      if (clues[clue]!.role !== 'syllable') marks.push([offsets[start]!, offsets[end - 1]! + 1]);
  return marks.sort((one, other) => one[0] - other[0]);
}

function snippetOf({ source, offsets }: Field, marks: Mark[], passage: number): Highlighted {
  if (source === '') return [];
  const sentence = offsets[passage]!;
  const firstMark = marks.find(([start]) => start >= sentence)?.[0] ?? sentence;
  const isCut = firstMark - sentence > 2 * LEAD_IN;
  const start = isCut ? nextBreak(source, firstMark - LEAD_IN) : sentence;
  const end = nextBreak(source, start + SNIPPET);
  const parts = highlight(source, marks, start, end).map((part) => part.replace(/\s+/g, ' ').toWellFormed());
  if (isCut) parts[0] = `…${parts[0]!.trimStart()}`;
  if (end < source.length) parts[parts.length - 1] += '…';
  return parts;
}

/** The end of the word at `at`. Text without spaces breaks anywhere. */
function nextBreak(source: string, at: number): number {
  return Math.min(source.length, at + Math.max(0, source.slice(at, at + 20).search(/\s/)));
}

function highlight(source: string, marks: Mark[], start: number, end: number): Highlighted {
  const parts: Highlighted = [];
  let at = start;
  for (const [from, to] of marks) {
    if (to <= at || from >= end) continue;
    if (from <= at && parts.length > 0) parts[parts.length - 1] += source.slice(at, to);
    else parts.push(source.slice(at, from), source.slice(Math.max(at, from), to));
    at = to;
  }
  parts.push(source.slice(at, end));
  return parts;
}
