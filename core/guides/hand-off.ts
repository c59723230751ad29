// Work for an outside translator, a paragraph at a time, and what comes back.
import { pairUp } from './changes.ts';
import { type Fingerprint, printOf, printsIn, segmentsOf } from './fingerprint.ts';
import { fromInlineMarkdown } from './from-markdown.ts';
import { cleanText, type Edition, mapParagraphs, oneLine, type Part, textOf } from './structure.ts';
import { toInlineMarkdown } from './to-markdown.ts';

/** A title, a paragraph or a picture's description. Emphasis and links are Markdown. */
export interface Unit {
  slug: string;
  language: string;
  /** Its place in the guide, from 0 for the title. */
  place: number;
  /** The print of the source that went out, by which a source that has moved since is noticed. */
  print: string;
  source: string;
  target: string;
}

/** Marks the print of a paragraph that came back blank, so that it shows as still to be translated. */
const UNTRANSLATED = '?';

function wordsOf(segment: Part, isTitle: boolean): string {
  return isTitle || segment.type === 'image' || segment.type === 'codeBlock'
    ? textOf(segment)
    : toInlineMarkdown(segment.content);
}

function withWords(segment: Part, words: string): Part {
  if (segment.type === 'image') return { ...segment, attrs: { ...segment.attrs, alt: oneLine(words) } };
  const content: Part[] = segment.type === 'codeBlock' ? [{ type: 'text', text: words }] : fromInlineMarkdown(words);
  return { ...segment, content };
}

/** The source in units. What is already translated, and has not changed since, is filled in. */
export function unitsOf(source: Edition, existing?: { text: Edition; basis: Fingerprint }) {
  const segments = segmentsOf(source);
  const prints = segments.map(printOf);
  const done = existing ? segmentsOf(existing.text) : [];
  const basis = existing ? printsIn(existing.basis) : [];
  // A translator who split or joined paragraphs leaves no safe way to line them up.
  const pairings = done.length === basis.length ? pairUp(basis, prints).filter(({ same }) => same) : [];
  const translated = new Map(pairings.map(({ before = -1, after }) => [after, done[before]]));
  return segments.map((segment, place) => {
    const target = translated.get(place);
    const isTitle = place === 0;
    return {
      place,
      print: printOf(segment),
      source: wordsOf(segment, isTitle),
      target: target ? wordsOf(target, isTitle) : '',
    };
  });
}

/**
 * The source as it is now, in the translator's words. A paragraph that they left blank or never saw keeps what was
 * translated before, or else the source's words. The basis tells the truth about each, so the editor marks them.
 */
export function assemble(source: Edition, returned: Unit[], existing?: { text: Edition; basis: Fingerprint }) {
  const now = unitsOf(source, existing);
  const sent = returned.toSorted((a, b) => a.place - b.place);
  const pairings = pairUp(
    sent.map(({ print }) => print),
    now.map(({ print }) => print),
  );
  const stillThere = new Set(now.map(({ print }) => print));
  const words: string[] = [];
  const basis: string[] = [];
  let untranslated = 0;
  for (const { before = -1, after = -1, same } of pairings) {
    const current = now[after];
    if (!current) continue;
    const inItsPlace = same || !stillThere.has(sent[before]?.print ?? '') ? sent[before] : undefined;
    const unit = same ? inItsPlace : (sent.find(({ print }) => print === current.print) ?? inItsPlace);
    const given = cleanText(unit?.target ?? '').trim();
    const isMissing = !given && !current.target && current.source !== '';
    words.push(given || current.target || current.source);
    basis.push(given && unit ? unit.print : current.print + (isMissing ? UNTRANSLATED : ''));
    if (isMissing) untranslated++;
  }
  const [title = '', ...paragraphs] = words;
  const blocks = mapParagraphs(source.blocks, (segment) => withWords(segment, paragraphs.shift() ?? ''));
  return {
    text: { title, blocks },
    basis: basis.join(' '),
    untranslated,
    /** Paragraphs of the source that were changed or removed while the file was out. */
    moved: sent.filter(({ print }) => !stillThere.has(print)).length,
  };
}
