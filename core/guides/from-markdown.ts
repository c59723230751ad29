import { createRequire } from 'node:module';
import type { MarkdownIt, Token } from 'markdown-it';
import { isSafeLink, LIMITS, type Mark, MARK_TYPES, type Part, type Tone } from './structure.ts';

const ATTACHMENT = /^attachment:([0-9a-f]{64})$/;
const TONE = /^\[!(\w+)\]\s*/;
const TONE_NAMES: Record<string, Tone> = { TIP: 'tip', WARNING: 'warning', CAUTION: 'warning', IMPORTANT: 'warning' };

const CONTAINERS: Record<string, Part['type']> = {
  bullet_list: 'bulletList',
  ordered_list: 'orderedList',
  list_item: 'listItem',
  blockquote: 'callout',
  table: 'table',
  tr: 'tableRow',
  th: 'tableHeader',
  td: 'tableCell',
};
const MARKS: Record<string, Mark['type']> = { strong: 'bold', em: 'italic', s: 'strike', a: 'link' };

let loaded: MarkdownIt | undefined;

/** Indexing needs it inside a transaction, which cannot await, and start-up should not pay for it. */
function parser(): MarkdownIt {
  if (loaded) return loaded;
  const create: typeof import('markdown-it').default = createRequire(import.meta.url)('markdown-it');
  // With `html` off, markup is text like any other. Plain text is often indented, and is not code for that.
  loaded = create({ html: false }).disable('code');
  loaded.validateLink = (href) => isSafeLink(href) || ATTACHMENT.test(href);
  loaded.normalizeLink = (href) => href;
  return loaded;
}

/** Reads Markdown, or plain text, whose line breaks are kept. It accepts any text. */
export function fromMarkdown(markdown: string): Part[] {
  const blocks: Part[] = [];
  const open = [blocks];
  let heading: number | undefined;
  for (const token of parser().parse(markdown, {})) {
    const siblings = open.at(-1) ?? blocks;
    const type = CONTAINERS[token.type.replace(/_(open|close)$/, '')];
    // What is nested past the limit joins the deepest container that fits.
    const fits = open.length < LIMITS.nesting;
    if (type && token.nesting > 0) {
      const start = type === 'orderedList' && {
        attrs: { start: Math.min(99_999, Number(token.attrGet('start') ?? 1)) },
      };
      const content = fits ? [] : siblings;
      if (fits) siblings.push({ type, ...start, content });
      open.push(content);
    } else if (type) {
      const content = open.pop();
      const container = open.at(-1)?.at(-1);
      if (container && container.content === content) finish(container);
    } else if (token.type.startsWith('heading')) {
      heading = token.nesting > 0 ? Number(token.tag.slice(1)) : undefined;
    } else if (token.type === 'inline') {
      siblings.push(...paragraphsOf(inlineOf(token.children ?? []), heading));
    } else if (token.type === 'fence' && token.content.trim()) {
      siblings.push({ type: 'codeBlock', content: [{ type: 'text', text: token.content.replace(/\n$/, '') }] });
    } else if (token.type === 'hr') {
      siblings.push({ type: 'horizontalRule' });
    }
  }
  return blocks;
}

/** The words of one paragraph, with their emphasis and links. */
export function fromInlineMarkdown(markdown: string): Part[] {
  const [token] = parser().parseInline(markdown, {});
  return inlineOf(token?.children ?? []).filter(({ type }) => type !== 'image');
}

/** Gives a container what the editor expects of it. */
function finish(container: Part): void {
  const { type, content = [] } = container;
  if (type === 'callout') container.attrs = { tone: takeTone(content) };
  if (type === 'tableCell' || type === 'tableHeader') {
    for (const paragraph of content) paragraph.content &&= paragraph.content.flatMap(breakLines);
  }
  if (content.length === 0 || (type === 'listItem' && content[0]?.type !== 'paragraph')) {
    content.unshift({ type: 'paragraph' });
  }
}

/** A quotation is a callout. `[!WARNING]` on its first line gives the tone, as on GitHub. */
function takeTone(blocks: Part[]): Tone {
  const words = blocks[0]?.type === 'paragraph' ? (blocks[0].content ?? []) : [];
  const [label, name] = TONE.exec(words[0]?.text ?? '') ?? [];
  if (!label || !name || !words[0]?.text) return 'note';
  words[0].text = words[0].text.slice(label.length);
  if (words[0].text === '') words.splice(0, words[1]?.type === 'hardBreak' ? 2 : 1);
  if (words.length === 0) blocks.shift();
  return TONE_NAMES[name.toUpperCase()] ?? 'note';
}

/** A table's row is one line of Markdown, so `<br>` stands for a line break in a cell. */
function breakLines(part: Part): Part[] {
  if (part.text === undefined) return [part];
  return part.text
    .split(/<br ?\/?>/)
    .flatMap((text, index): Part[] => [...(index > 0 ? [{ type: 'hardBreak' } as const] : []), { ...part, text }])
    .filter(({ text }) => text !== '');
}

function inlineOf(tokens: Token[]): Part[] {
  const parts: Part[] = [];
  const open: Mark[] = [];
  const addText = (text: string, ...more: Mark[]) => {
    const all = [...open, ...more].filter(({ attrs }) => !attrs || isSafeLink(attrs.href));
    const marks = MARK_TYPES.flatMap((type) => all.find((each) => each.type === type) ?? []);
    if (text) parts.push({ type: 'text', text, ...(marks.length > 0 && { marks }) });
  };
  for (const token of tokens) {
    const type = MARKS[token.tag];
    if (type && token.nesting > 0) open.push(type === 'link' ? linkTo(token.attrGet('href')) : { type });
    else if (type) open.pop();
    else if (token.type === 'code_inline') addText(token.content, { type: 'code' });
    else if (token.type.endsWith('break')) parts.push({ type: 'hardBreak' });
    else if (token.type === 'image') {
      const source = String(token.attrGet('src'));
      const alt = token.children?.map(({ content }) => content).join('') ?? '';
      const hash = ATTACHMENT.exec(source)?.[1];
      // A picture on the web becomes a link: opening a guide must not call another server.
      if (hash) parts.push({ type: 'image', attrs: { hash, alt } });
      else addText(alt || source, linkTo(source));
    } else addText(token.content);
  }
  return parts;
}

const linkTo = (href: unknown): Mark => ({ type: 'link', attrs: { href: String(href) } });

/** Markdown puts a picture inside a paragraph; here it stands between two. */
function paragraphsOf(inline: Part[], level?: number): Part[] {
  const blocks: Part[] = [];
  for (const part of inline) {
    const words = blocks.at(-1)?.content;
    if (part.type === 'image') blocks.push(part);
    else if (words) words.push(part);
    else if (level) blocks.push({ type: 'heading', attrs: { level }, content: [part] });
    else if (part.type === 'text') blocks.push({ type: 'paragraph', content: [part] });
  }
  return blocks;
}
