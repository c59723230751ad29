// Breaks a paragraph into lines.
import type { Inline, Span, TextStyle } from './document.ts';
import type { Cluster } from './font.ts';
import { IDEOGRAPHIC, printable, type Segment, segmentOf, Typeface } from './typeface.ts';

export type Style = TextStyle &
  Required<Pick<TextStyle, 'size' | 'lineHeight' | 'color' | 'align'>> &
  Pick<Span, 'link'>;

/** Neighbouring clusters of one style. */
export interface Run {
  style: Style;
  clusters: Cluster[];
  width: number;
}

export interface Line {
  runs: Run[];
  width: number;
  /** Of its largest text. */
  size: number;
}

interface Piece {
  segment: Segment;
  style: Style;
  width: number;
}

/** `own` over `inherited`. Spelt out, so that every style has one shape and none carries a block's other fields. */
export function inherit(inherited: Style, own: TextStyle & Pick<Span, 'link'>): Style {
  return {
    size: own.size ?? inherited.size,
    bold: own.bold ?? inherited.bold,
    italic: own.italic ?? inherited.italic,
    underline: own.underline ?? inherited.underline,
    strike: own.strike ?? inherited.strike,
    color: own.color ?? inherited.color,
    tabular: own.tabular ?? inherited.tabular,
    lang: own.lang ?? inherited.lang,
    lineHeight: own.lineHeight ?? inherited.lineHeight,
    align: own.align ?? inherited.align,
    field: own.field ?? inherited.field,
    link: own.link,
  };
}

const pieceOf = (segment: Segment, style: Style): Piece => ({
  segment,
  style,
  width: (segment.advance * style.size) / 1000,
});

const widthOf = (pieces: Piece[]) => pieces.reduce((sum, piece) => sum + piece.width, 0);

/** Fills lines greedily. Spaces wait until the word after them is placed, and vanish at a wrap. */
class LineFiller {
  readonly lines: Line[] = [];
  readonly #width: number;
  readonly #size: number;
  #line: Line = { runs: [], width: 0, size: 0 };
  #spaces: Piece[] = [];
  #word: Piece[] = [];

  constructor(width: number, size: number) {
    // Text that fits exactly must not wrap for a rounding error.
    this.#width = width + 1e-6;
    this.#size = size;
  }

  add(piece: Piece) {
    this.#word.push(piece);
  }

  space(piece: Piece) {
    this.endWord();
    this.#spaces.push(piece);
  }

  endWord() {
    if (this.#word.length === 0) return;
    const width = widthOf(this.#word);
    if (width > this.#width) {
      for (const { segment, style } of this.#word) {
        for (const cluster of segment.clusters) this.#place([pieceOf(segmentOf([cluster]), style)]);
      }
    } else {
      this.#place(this.#word);
    }
    this.#word = [];
  }

  endLine() {
    this.endWord();
    this.#wrap();
  }

  #place(pieces: Piece[]) {
    if (this.#line.width + widthOf(this.#spaces) + widthOf(pieces) > this.#width) {
      if (this.#line.runs.length > 0) this.#wrap();
    } else {
      for (const space of this.#spaces) this.#append(space);
    }
    this.#spaces = [];
    for (const piece of pieces) this.#append(piece);
  }

  #append({ segment, style, width }: Piece) {
    const line = this.#line;
    let run = line.runs.at(-1);
    if (run?.style !== style) line.runs.push((run = { style, clusters: [], width: 0 }));
    for (const cluster of segment.clusters) run.clusters.push(cluster);
    run.width += width;
    line.width += width;
    line.size = Math.max(line.size, style.size);
  }

  #wrap() {
    this.#line.size ||= this.#size;
    this.lines.push(this.#line);
    this.#line = { runs: [], width: 0, size: 0 };
    this.#spaces = [];
  }
}

/** A word wider than the line is cut between clusters, with no hyphen added. */
export function breakLines(content: Inline, width: number, base: Style, fonts: string[]): Line[] {
  const filler = new LineFiller(width, base.size);
  for (const span of Array.isArray(content) ? content : [content]) {
    const style = typeof span === 'string' ? base : inherit(base, span);
    const text = printable(typeof span === 'string' ? span : span.text);
    const field = style.field ?? text.slice(0, 30);
    const typeface = Typeface.of(style, fonts);
    // Digits keep their width in a column of amounts, but the spaces between words need not.
    const space = pieceOf(
      (style.tabular ? Typeface.of({ ...style, tabular: false }) : typeface).segments(' ', field)[0]!,
      style,
    );
    if (/^\p{L}/u.test(text) && IDEOGRAPHIC.test(text[0]!)) filler.endWord();
    text.split('\n').forEach((line, lineIndex) => {
      if (lineIndex > 0) filler.endLine();
      line.split(' ').forEach((word, wordIndex) => {
        if (wordIndex > 0) filler.space(space);
        if (word === '') return;
        typeface.segments(word, field).forEach((segment, segmentIndex) => {
          if (segmentIndex > 0) filler.endWord();
          filler.add(pieceOf(segment, style));
        });
      });
    });
  }
  filler.endLine();
  return filler.lines;
}
