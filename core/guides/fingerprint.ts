// How a translation remembers the source that it was made from: by a short print of each paragraph.
import { type Edition, oneLine, paragraphsIn, type Part, textOf } from './structure.ts';

/** The prints of a source's title and paragraphs, in order, with a space between them. */
export type Fingerprint = string;

/** Words, addresses and pictures count. Emphasis and spacing do not, since they need no translator. */
export function printOf(paragraph: Part): string {
  const links = new Set(
    paragraph.content?.flatMap(({ marks = [] }) => marks.flatMap(({ attrs }) => attrs?.href ?? [])),
  );
  const text = [oneLine(textOf(paragraph)), ...links, paragraph.attrs?.hash ?? ''].join('\n');
  // FNV-1a, because the editor computes this too, while someone types, and Web Crypto cannot answer at once.
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** All that is translated of an edition. The first is its title. */
export function segmentsOf({ title, blocks }: Edition): Part[] {
  return [{ type: 'paragraph', content: [{ type: 'text', text: title }] }, ...paragraphsIn(blocks)];
}

export const fingerprintOf = (edition: Edition): Fingerprint => segmentsOf(edition).map(printOf).join(' ');

export const printsIn = (fingerprint: Fingerprint) => fingerprint.split(' ');
