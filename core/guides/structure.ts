// A guide's text as a tree, in the shape that the editor uses. Nothing outside this vocabulary can be stored or shown.
import { z } from 'zod';

export const LIMITS = {
  title: 300,
  /** Characters of Markdown, in one language. */
  body: 200_000,
  nesting: 20,
  tags: 20,
  imageMegabytes: 5,
};

const PART_TYPES = [
  'paragraph',
  'heading',
  'bulletList',
  'orderedList',
  'listItem',
  'callout',
  'table',
  'tableRow',
  'tableHeader',
  'tableCell',
  'image',
  'codeBlock',
  'horizontalRule',
  'text',
  'hardBreak',
] as const;

/** From the outermost to the innermost. */
export const MARK_TYPES = ['link', 'bold', 'italic', 'strike', 'code'] as const;

export const TONES = ['note', 'tip', 'warning'] as const;
export type Tone = (typeof TONES)[number];

export interface Mark {
  type: (typeof MARK_TYPES)[number];
  attrs?: { href: string };
}

export interface Part {
  type: (typeof PART_TYPES)[number];
  text?: string;
  marks?: Mark[];
  attrs?: { level?: number; start?: number; tone?: Tone; hash?: string; alt?: string };
  content?: Part[];
}

/** A guide in one language. */
export interface Edition {
  title: string;
  blocks: Part[];
}

export const isSafeLink = (href: string) => /^(https?:\/\/|mailto:|tel:)\S+$/i.test(href);

/** Composed, and without the control characters that PostgreSQL and XML refuse. */
export const cleanText = (text: string) =>
  text
    .replaceAll(/\r\n?/g, '\n')
    .replaceAll(/(?![\n\t])\p{Cc}/gu, '')
    .toWellFormed()
    .normalize();

export const oneLine = (text: string) => cleanText(text).replaceAll(/\s+/g, ' ').trim();

export const imageHash = z.string().regex(/^[0-9a-f]{64}$/);

const mark = z.object({ type: z.enum(MARK_TYPES), attrs: z.object({ href: z.string() }).optional() });

const leaf = z.object({
  type: z.enum(PART_TYPES),
  text: z.string().max(LIMITS.body).overwrite(cleanText).optional(),
  marks: z
    .array(mark)
    .overwrite((marks) => marks.filter(({ type, attrs }) => type !== 'link' || isSafeLink(attrs?.href ?? '')))
    .optional(),
  attrs: z
    .object({
      level: z.int().min(1).max(6),
      start: z.int().min(0).max(99_999),
      tone: z.enum(TONES),
      hash: imageHash,
      alt: z.string().overwrite(oneLine),
    })
    .partial()
    .optional(),
});

function partsWithin(depth: number): z.ZodType<Part[], Part[]> {
  const content = depth > 0 ? partsWithin(depth - 1) : z.array(z.never());
  return z.array(leaf.extend({ content: content.optional() }));
}

export const editionFields = {
  // Not trimmed: a draft is saved in the pause after a space, and the space must still be there for the next word.
  title: z.string().max(LIMITS.title).overwrite(cleanText),
  blocks: partsWithin(LIMITS.nesting + 1),
};

/** Every part, each before those inside it. */
export function partsIn(parts: readonly Part[] = []): Part[] {
  return parts.flatMap((part) => (part.content ? [part, ...partsIn(part.content)] : part));
}

/** The words of a paragraph or a heading, or the description of a picture. */
export function textOf(part: Part): string {
  if (part.type === 'hardBreak') return '\n';
  return part.text ?? part.attrs?.alt ?? part.content?.map(textOf).join('') ?? '';
}

/** Whether a part is a unit of translation: a picture, or a block of words that is not blank. */
export function isParagraph(part: Part): boolean {
  const holdsWords = part.type === 'paragraph' || part.type === 'heading' || part.type === 'codeBlock';
  return holdsWords ? textOf(part).trim() !== '' : part.type === 'image';
}

export const paragraphsIn = (blocks: readonly Part[]) => partsIn(blocks).filter(isParagraph);

export const plainTextOf = (blocks: readonly Part[]) => paragraphsIn(blocks).map(textOf).join('\n');

export const wordsIn = ({ title, blocks }: Edition) => `${title}\n${plainTextOf(blocks)}`;

export const imagesIn = (blocks: readonly Part[]) => partsIn(blocks).flatMap(({ attrs }) => attrs?.hash ?? []);

/** The same tree, with each paragraph replaced in reading order. */
export function mapParagraphs(blocks: readonly Part[], replace: (paragraph: Part) => Part): Part[] {
  return blocks.map((part) => {
    if (isParagraph(part)) return replace(part);
    return part.content ? { ...part, content: mapParagraphs(part.content, replace) } : part;
  });
}
