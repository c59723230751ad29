// A guide on paper, in one language, or in two side by side so that staff can point along.
import type { Context } from '../operation.ts';
import type { Box, Content, PdfDocument, Span } from '../pdf/document.ts';
import type { Reading } from './library.ts';
import { findImage } from './pictures.ts';
import { type Part, textOf, type Tone } from './structure.ts';

const QUIET = '#5c6370';
const LINK = '#1c56c4';
const FILLS = { note: '#eef3fc', tip: '#ebf7ef', warning: '#fff3dc' } satisfies Record<Tone, Box['fill']>;

/** No font of the app draws emoji, and one smiley must not keep a guide from the printer. */
const printable = (text: string) =>
  text.replaceAll(/\p{Emoji_Presentation}|\p{Extended_Pictographic}?\uFE0F\u20E3?|\u200D(?!\p{L})/gu, '');

function spansOf(inline: Part[] = []): Span[] {
  return inline.flatMap((part, index): Span | Span[] => {
    const has = (type: string) => part.marks?.some((mark) => mark.type === type) || undefined;
    const linkOf = (each?: Part) => each?.marks?.find(({ attrs }) => attrs)?.attrs?.href;
    const link = linkOf(part);
    const text = printable(textOf(part));
    const span: Span = { text, ...(has('bold') && { bold: true }), italic: has('italic'), strike: has('strike') };
    if (!link) return span;
    // Paper cannot be clicked, so the address follows its words.
    const address = link.replace(/^\w+:(\/\/)?|\/$/g, '');
    const isSaid = text.includes(address) || linkOf(inline[index + 1]) === link;
    return [{ ...span, link, color: LINK }, ...(isSaid ? [] : [{ text: ` (${address})`, color: QUIET } as const])];
  });
}

function contentOf(block: Part, context: Context): Content {
  const { attrs = {}, content = [] } = block;
  const inside = (part: Part) => (part.content ?? []).map((each) => contentOf(each, context));
  switch (block.type) {
    case 'heading': {
      const size = (attrs.level ?? 2) > 2 ? 11.5 : 13;
      return { type: 'text', content: spansOf(content), size, bold: true, before: 6, keepWithNext: true };
    }
    case 'bulletList':
      return { type: 'list', items: content.map(inside), gap: 3 };
    case 'orderedList':
      return { type: 'list', items: content.map(inside), gap: 3, start: attrs.start ?? 1 };
    case 'callout':
      return { type: 'box', content: inside(block), fill: FILLS[attrs.tone ?? 'note'], padding: 8, radius: 4, gap: 4 };
    case 'table': {
      const [header = [], ...rows] = content.map((row) => (row.content ?? []).map(inside));
      return { type: 'table', widths: header.map(() => '*' as const), header, rows, lines: 'grid' };
    }
    case 'image': {
      const bytes = attrs.hash ? findImage(context.store, attrs.hash) : undefined;
      return [bytes && { type: 'image', bytes, maxHeight: 280 }, attrs.alt && quiet(attrs.alt)];
    }
    case 'horizontalRule':
      return { type: 'rule' };
    default:
      return { type: 'text', content: spansOf(content) };
  }
}

const quiet = (text: string): Content => ({ type: 'text', content: printable(text), size: 9, color: QUIET });

export function guideDocument(asked: { language: string; reading: Reading }[], context: Context): PdfDocument {
  const { languages, today } = context;
  const notesOn = ({ language, reading: { fellBack, outdated, locale } }: (typeof asked)[number]) => {
    const t = languages.t(language, 'guides');
    const name = languages.find(locale)?.name ?? locale;
    return [fellBack && quiet(t('fellBack', { language: name })), outdated && quiet(t('outdatedNotice'))];
  };
  // Two languages that fall back to one are printed once, under the notes of both.
  const columns = [...Map.groupBy(asked, ({ reading }) => reading.locale).values()].map((readers) => {
    const [{ reading }] = readers as [(typeof asked)[number]];
    const title: Content = { type: 'text', content: printable(reading.title), size: 19, bold: true, lineHeight: 1.3 };
    return {
      lang: reading.locale,
      shape: reading.blocks.map(({ type }) => type),
      head: [title, readers.map(notesOn)],
      blocks: reading.blocks.map((block) => contentOf(block, context)),
    };
  });
  const row = (cellOf: (column: (typeof columns)[number]) => Content, keepWithNext = false): Content => ({
    type: 'columns',
    gap: 20,
    keepWithNext,
    cells: columns.map((column) => ({ type: 'box', lang: column.lang, gap: 7, content: cellOf(column) })),
  });
  const [{ shape, lang }] = columns as [(typeof columns)[number]];
  const inStep = columns.every((column) => column.shape.join() === shape.join());
  const body = inStep
    ? shape.map((type, index) => row(({ blocks }) => blocks[index], type === 'heading'))
    : row(({ blocks }) => blocks);
  return {
    title: asked[0]?.reading.title ?? '',
    lang,
    size: columns.length > 1 ? 10 : 11,
    footer: languages.formats(asked[0]?.language ?? lang).day(today),
    content: { type: 'box', gap: 9, content: [row(({ head }) => head), { type: 'rule' }, body] },
  };
}
