// Turns a word into glyphs, taking each character from the first font that has it.
import { LineBreaker } from 'linebreak';
import { Refusal } from '../refusal.ts';
import { resourcePath } from '../resources.ts';
import type { TextStyle } from './document.ts';
import { type Cluster, Font } from './font.ts';

/** Clusters that stay together on a line. */
export interface Segment {
  clusters: Cluster[];
  advance: number;
}

const MAIN = 'Pretendard';
const HAN = ['NotoSansKR', 'NotoSansSC', 'NotoSansJP'];
const HAN_OF_LANGUAGE: Record<string, string> = { zh: 'NotoSansSC', ja: 'NotoSansJP' };
// The small files come first, so that a Nepali name does not load 20 MB of Han.
const FAMILIES = [MAIN, 'NotoSansDevanagari', 'NotoSansThai', ...HAN];

export const IDEOGRAPHIC = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\u30fc\uff00-\uffef]/u;
const HANGUL = /\p{sc=Hangul}/u;
const GRAPHEME = /.[\p{M}\u200c\u200d]*/gsu;
const JOINER = /[\u200c\u200d]/;
/** Lines are set left to right only, so these are refused even where a language pack brings a font. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
/** Most words: the main font has every character, and no line may break inside. */
const PLAIN_WORD = /^[\w가-힣.,:()]+$/;
const PLAIN_TEXT = /^[ -~가-힣\n]*$/;
const INVISIBLE = /(?![\n\u200c\u200d])[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;

/** Bounds the memory of each typeface's cache, in characters. */
const REMEMBERED = 200_000;

/** Composed, with one kind of line end, and without characters that draw nothing. */
export function printable(text: string): string {
  if (PLAIN_TEXT.test(text)) return text;
  return text
    .replaceAll(/\r\n?|[\v\f\u2028\u2029]/g, '\n')
    .replaceAll(/[\u2007\u202f]/g, '\u00a0')
    .replaceAll(/[\t\u2000-\u200a\u205f\u3000]/g, ' ')
    .replaceAll(INVISIBLE, '')
    .normalize('NFC');
}

const typefaces = new Map<string, Typeface>();

export class Typeface {
  readonly #lang: string;
  readonly #tabular: boolean;
  readonly #paths: string[];
  readonly #hanPaths: string[];
  readonly #words = new Map<string, Segment[]>();
  #remembered = 0;

  /** `added` are the paths of a language pack's TrueType files; those with Bold in their name serve bold text. */
  static of({ lang = 'ko', bold = false, tabular = false }: TextStyle, added: string[] = []): Typeface {
    const key = `${lang} ${bold} ${tabular} ${added.join()}`;
    let typeface = typefaces.get(key);
    if (!typeface) typefaces.set(key, (typeface = new Typeface(lang, bold, tabular, added)));
    return typeface;
  }

  private constructor(lang: string, bold: boolean, tabular: boolean, added: string[]) {
    const path = (family: string) => resourcePath('fonts', `${family}-${bold ? 'Bold' : 'Regular'}.ttf`);
    const otherWeight = (file: string) => Number(/bold[^/\\]*$/i.test(file) !== bold);
    const ownHan = HAN_OF_LANGUAGE[lang.split('-')[0]!];
    this.#lang = lang;
    this.#tabular = tabular;
    this.#paths = [...FAMILIES.map(path), ...added.toSorted((a, b) => otherWeight(a) - otherWeight(b))];
    this.#hanPaths = (ownHan ? [ownHan] : HAN).map(path);
  }

  /** A space, or printable text without one, cut where a line may break. Refuses a character that no font has. */
  segments(word: string, field: string): Segment[] {
    let segments = this.#words.get(word);
    if (segments) return segments;
    segments = PLAIN_WORD.test(word)
      ? [segmentOf(Font.at(this.#paths[0]!).shape(word, this.#lang, this.#tabular))]
      : cutAtBreaks(word, this.#shape(word, field));
    this.#remembered += word.length;
    if (this.#remembered > REMEMBERED) {
      this.#words.clear();
      this.#remembered = word.length;
    }
    this.#words.set(word, segments);
    return segments;
  }

  /** The distinct characters of a text that cannot be drawn. */
  missing(text: string): string[] {
    if (PLAIN_TEXT.test(text)) return [];
    const graphemes = new Set(printable(text).replaceAll('\n', ' ').match(GRAPHEME));
    return [...graphemes].filter((grapheme) => !firstWith(grapheme, this.#paths));
  }

  #shape(word: string, field: string): Cluster[] {
    // One font for all the Han of a word where possible, so that a name is not set in two styles.
    const han = Array.from(word).filter((character) => IDEOGRAPHIC.test(character));
    const hanFont = han.length > 0 ? firstWith(han.join(''), this.#hanPaths) : undefined;
    const runs: { font: Font; text: string }[] = [];
    for (const grapheme of word.match(GRAPHEME) ?? []) {
      const font =
        (IDEOGRAPHIC.test(grapheme) &&
          (hanFont && covers(hanFont, grapheme) ? hanFont : firstWith(grapheme, this.#hanPaths))) ||
        firstWith(grapheme, this.#paths);
      if (!font) throw new Refusal('pdf.noGlyph', { character: grapheme, field });
      const last = runs.at(-1);
      if (last?.font === font) last.text += grapheme;
      else runs.push({ font, text: grapheme });
    }
    return runs.flatMap(({ font, text }) => font.shape(text, this.#lang, this.#tabular));
  }
}

function covers(font: Font, text: string): boolean {
  for (const character of text) if (!font.has(character) && !JOINER.test(character)) return false;
  return true;
}

function firstWith(text: string, paths: string[]): Font | undefined {
  if (RIGHT_TO_LEFT.test(text)) return undefined;
  const path = paths.find((candidate) => covers(Font.at(candidate), text));
  return path === undefined ? undefined : Font.at(path);
}

export function segmentOf(clusters: Cluster[]): Segment {
  return { clusters, advance: clusters.reduce((sum, cluster) => sum + cluster.advance, 0) };
}

/** Unicode's line breaks, except that Korean breaks only between words. */
function cutAtBreaks(word: string, clusters: Cluster[]): Segment[] {
  const breaks = new Set(Array.from(new LineBreaker(word), ({ position }) => position));
  const segments: Cluster[][] = [];
  let at = 0;
  for (const cluster of clusters) {
    const korean = HANGUL.test(word.slice(at - 1, at + 1)) && !/[-/,·]/.test(word[at - 1] ?? '');
    if (at === 0 || (breaks.has(at) && !korean)) segments.push([]);
    segments.at(-1)!.push(cluster);
    at += cluster.text.length;
  }
  return segments.map(segmentOf);
}
