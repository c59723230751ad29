// Whether two listings say the same, and the prints by which an index finds the few that might.
import { fold, piecesOf } from '../search/folding.ts';
import type { Listing } from './listing.ts';

type Worded = Pick<Listing, 'seller' | 'title' | 'description'>;

/** Ten bands of three min-hashes: texts that share 70% of their trigrams meet in some band 98 times in 100. */
const BANDS = 10;
const ROWS = 3;
/** Enough of a description to tell it from another. */
const COMPARED = 1200;
/** With fewer trigrams, such as a bare "Desk", two sellers can agree by chance. */
const DISTINCTIVE = 16;
/** A description this long does not come out the same from two sellers, whatever their titles. */
const COPIED = 80;

/** Without case, accents, spaces or punctuation. */
export const gist = (text: string) => piecesOf(fold(text.slice(0, COMPARED)).text).join('');

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** A print of any text that must be equal, such as a photo's hash. */
export function printOf(text: string): number {
  let print = 0;
  for (let at = 0; at < text.length; at++) print = mix(print + text.charCodeAt(at) + 1);
  return print;
}

function trigramsOf(text: string): Set<number> {
  const trigrams = new Set<number>();
  for (let at = 0; at < Math.max(1, text.length - 2); at++) {
    trigrams.add(mix(mix(text.charCodeAt(at) | (text.charCodeAt(at + 1) << 16)) + (text.charCodeAt(at + 2) || 0)) >> 1);
  }
  return trigrams;
}

/** A listing's text in one language, ready for comparing. */
export interface Wording {
  seller: string;
  title: string;
  whole: string;
  trigrams: Set<number>;
}

export function wordingsOf({ seller, title, description }: Worded): Wording[] {
  return [...new Set([...Object.keys(title), ...Object.keys(description)])].flatMap((language) => {
    const heading = gist(title[language] ?? '');
    const whole = heading + gist(description[language] ?? '');
    return whole ? { seller, title: heading, whole, trigrams: trigramsOf(whole) } : [];
  });
}

const MULTIPLIERS = Int32Array.from({ length: BANDS * ROWS }, (_, index) => mix(index + 1) | 1);

export function textPrints({ seller, title, whole, trigrams }: Wording): number[] {
  const least = new Int32Array(MULTIPLIERS.length).fill(2 ** 31 - 1);
  for (const trigram of trigrams) {
    for (let index = 0; index < least.length; index++) {
      least[index] = Math.min(least[index]!, Math.imul(trigram, MULTIPLIERS[index]!));
    }
  }
  const bands = Array.from({ length: BANDS }, (_, band) =>
    least.subarray(band * ROWS, (band + 1) * ROWS).reduce((print, value) => mix(print + value), band),
  );
  // A common band is crowded, and only its nearest rows are read. These two find a plain repeat however far back.
  return [...bands, printOf(whole), printOf(`${seller}\n${title}`)];
}

function shared(one: Set<number>, other: Set<number>): number {
  let count = 0;
  for (const trigram of one) if (other.has(trigram)) count++;
  return count;
}

function wordingLikeness(one: Wording, other: Wording): number {
  const sameSeller = one.seller === other.seller;
  if (sameSeller && one.title !== '' && one.title === other.title) return 1;
  if (!sameSeller && one.trigrams.size < DISTINCTIVE) return 0;
  const common = shared(one.trigrams, other.trigrams);
  const likeness = common / (one.trigrams.size + other.trigrams.size - common);
  if (!sameSeller && one.whole.length - one.title.length >= COPIED) return likeness;
  // A seller who is moving out puts the same directions under a desk and under a lamp.
  const [mine, theirs] = [trigramsOf(one.title), trigramsOf(other.title)];
  return 2 * shared(mine, theirs) >= Math.min(mine.size, theirs.size) ? likeness : 0;
}

/** From 0 to 1, in the pair of languages in which the two are closest. */
export function likeness(one: Wording[], other: Wording[]): number {
  return Math.max(0, ...one.flatMap((mine) => other.map((theirs) => wordingLikeness(mine, theirs))));
}

/** A photo's look is 64 bits that survive resizing and recompression, in hexadecimal. */
const ALIKE_WITHIN_BITS = 4;

/** Looks that differ in up to three bits share a quarter, and nine in ten that differ in four do. */
export function lookPrints(look: string): number[] {
  return [0, 4, 8, 12].map((at) => printOf(`${at}:${look.slice(at, at + 4)}`));
}

export function looksAlike(one: string, other: string): boolean {
  const difference = BigInt(`0x${one}`) ^ BigInt(`0x${other}`);
  return difference.toString(2).replaceAll('0', '').length <= ALIKE_WITHIN_BITS;
}
