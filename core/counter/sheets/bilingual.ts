// The pieces that the counter's sheets share. The customer's language leads, and Korean follows for the shop.
import type { Formats } from '../../language/formats.ts';
import { KOREAN } from '../../language/language.ts';
import type { Languages } from '../../language/languages.ts';
import { box, columns, rule, table, text } from '../../pdf/blocks.ts';
import type { Content, Inline, PdfDocument, TextStyle } from '../../pdf/document.ts';
import { benefitOf, labelOf, noteOf, type QuoteTexts, type Row, subtitleOf, titleOf } from '../breakdown.ts';
import type { Priced } from '../proposal.ts';
import type { Shop } from '../quote.ts';

export const ink = {
  text: '#191f28',
  muted: '#5f6b7a',
  line: '#dde1e6',
  wash: '#f3f5f8',
  accent: '#1b64da',
  accentWash: '#e8f1fe',
  warning: '#b4500a',
  warningWash: '#fff4e5',
} as const;

export type Words = (t: QuoteTexts, language: string) => string;

export class Bilingual {
  readonly language: string;
  readonly t: QuoteTexts;
  readonly formats: Formats;
  readonly #korean: QuoteTexts;

  constructor(languages: Languages, language: string) {
    this.language = language;
    this.t = languages.t(language, 'quote');
    this.formats = languages.formats(language);
    this.#korean = languages.t(KOREAN, 'quote');
  }

  /** Korean follows on the same line, or after `between`. */
  say(words: Words, between = '  ', koreanSize = 7.2): Inline {
    const [own, korean] = [words(this.t, this.language), words(this.#korean, KOREAN)];
    if (own === korean) return own;
    return [own, { text: between + korean, lang: KOREAN, size: koreanSize, color: ink.muted, bold: false }];
  }

  stacked(words: Words, style?: TextStyle): Content {
    return text(this.say(words, '\n'), style);
  }

  heading(words: Words): Content {
    return text(this.say(words, '  ', 8), { size: 10, bold: true, after: 2, keepWithNext: true });
  }

  offer(priced: Priced): Content {
    return box([
      text(
        this.say((t) => titleOf(priced.offer, t), '  ', 10),
        { size: 14, bold: true },
      ),
      text(this.say((t) => [subtitleOf(priced.offer, t), benefitOf(priced, t)].filter(Boolean).join(' · '))),
    ]);
  }

  /** Labels, with a figure to the right of each. */
  figures(rows: Content[][]): Content {
    return table({ widths: ['*', 66], aligns: ['left', 'right'], lineColor: ink.line, padding: [2.5, 0], rows });
  }

  amounts(rows: Row[]): Content {
    const cells = (row: Row) => {
      const label = this.say((t) => labelOf(row, t));
      const note = this.say((t) => noteOf(row, t), '  ', 6.5);
      return [
        [text(label, { bold: row.sum }), note !== '' && text(note, { size: 7, color: ink.muted })],
        text(this.formats.won(row.amount), { bold: row.sum, tabular: true }),
      ];
    };
    return this.figures(rows.map(cells));
  }

  notice(content: Content): Content {
    return box(content, { fill: ink.warningWash, radius: 6, padding: [6, 10], gap: 3, keepTogether: true });
  }

  document(title: Words, shop: Shop, facts: (Words | false)[], content: Content[]): PdfDocument {
    const masthead = columns(
      [
        [
          text(this.say(title, '  ', 12), { size: 19, bold: true }),
          text([{ text: shop.name, bold: true }, shop.name && shop.contact ? '  ' : '', shop.contact], {
            color: ink.muted,
          }),
        ],
        facts.map((fact) => fact && text(this.say(fact), { align: 'right', size: 8 })),
      ],
      { valign: 'bottom' },
    );
    return {
      title: title(this.t, this.language),
      lang: this.language,
      size: 9,
      lineHeight: 1.3,
      color: ink.text,
      margin: [32, 38, 36, 38],
      content: box([masthead, rule({ color: ink.text, thickness: 1 }), ...content], { gap: 8 }),
    };
  }
}
