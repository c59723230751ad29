// CommonMark with GitHub's tables and alerts, written so that `fromMarkdown` and any website read the same structure.
import { type Mark, MARK_TYPES, type Part, textOf } from './structure.ts';

const DELIMITERS = { bold: '**', italic: '_', strike: '~~' };
const WOULD_BE_MARKUP = /[\\*_`[\]]|^~|~$|~(?=~)|(?<=~)~|<(?=\S)|&(?=#?\w+;)|!$/g;
const WOULD_START_A_BLOCK = /^(?:\d+(?=[.)](?:\s|$))|(?=[#>+=|:-]))/;
const IN_A_WORD = /^[^\s\p{P}\p{S}]$/u;

export function toMarkdown(blocks: readonly Part[] = []): string {
  // Two lists in a row would be read as one, unless their markers differ.
  let otherMarker = false;
  const written = blocks.filter((block) => block.type !== 'paragraph' || textOf(block).trim());
  return written
    .map((block, index) => blockOf(block, (otherMarker = written[index - 1]?.type === block.type && !otherMarker)))
    .filter(Boolean)
    .join('\n\n');
}

function blockOf(block: Part, otherMarker: boolean): string {
  const { type, attrs = {}, content = [] } = block;
  switch (type) {
    case 'heading':
      return `${'#'.repeat(attrs.level ?? 2)} ${linesOf(content).join(' ').replace(/#$/, '\\#')}`;
    case 'bulletList':
    case 'orderedList':
      return content
        .map((item, index) => {
          const [bullet, stop] = otherMarker ? '*)' : '-.';
          const marker = type === 'bulletList' ? `${bullet} ` : `${(attrs.start ?? 1) + index}${stop} `;
          return marker + toMarkdown(item.content).replaceAll(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`);
        })
        .join('\n');
    case 'callout': {
      const tone = attrs.tone && attrs.tone !== 'note' ? `[!${attrs.tone.toUpperCase()}]\n\n` : '';
      return (tone + toMarkdown(content)).replaceAll(/^/gm, '> ');
    }
    case 'table':
      return tableOf(content.map((row) => (row.content ?? []).map(cellOf)));
    case 'image':
      return attrs.hash ? `![${escape(attrs.alt ?? '')}](attachment:${attrs.hash})` : '';
    case 'codeBlock': {
      const fence = backticksAround(textOf(block), 3);
      return `${fence}\n${textOf(block)}\n${fence}`;
    }
    case 'horizontalRule':
      return '___';
    default:
      return linesOf(content)
        .map((line) => line.replace(WOULD_START_A_BLOCK, '$&\\'))
        .join('\\\n');
  }
}

function cellOf({ content = [] }: Part): string {
  const lines = content.flatMap((part) => (part.type === 'image' ? blockOf(part, false) : linesOf(part.content ?? [])));
  return lines.join('<br>').replaceAll('|', '\\|');
}

function tableOf(rows: string[][]): string {
  const columns = Math.max(0, ...rows.map((row) => row.length));
  const [header = [], ...body] = rows;
  const line = (cells: string[]) => `| ${Array.from({ length: columns }, (_, at) => cells[at] ?? '').join(' | ')} |`;
  return columns > 0 ? [header, Array<string>(columns).fill('---'), ...body].map(line).join('\n') : '';
}

/** The words of one paragraph, with their emphasis and links. */
export const toInlineMarkdown = (inline: readonly Part[] = []) => linesOf(inline).join('\n');

function linesOf(inline: readonly Part[]): string[] {
  const lines: Part[][] = [[]];
  for (const part of inline) {
    for (const [index, text] of textOf(part).split('\n').entries()) {
      if (index > 0) lines.push([]);
      if (text) lines.at(-1)?.push({ ...part, text });
    }
  }
  const written = lines.map((line) => lineOf(line).trim());
  return written.slice(written.findIndex(Boolean), written.findLastIndex(Boolean) + 1);
}

const escape = (text: string) => text.replaceAll(WOULD_BE_MARKUP, '\\$&');

const backticksAround = (text: string, least: number) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));

function codeOf(text: string): string {
  const fence = backticksAround(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

interface Piece {
  text: string;
  /** For a delimiter of emphasis: the side on which its words lie. */
  facing?: 1 | -1;
}

function edgeOf({ type, attrs }: Mark, facing: 1 | -1): Piece {
  if (type !== 'link') return { text: type === 'code' ? '' : DELIMITERS[type], facing };
  return { text: facing > 0 ? '[' : `](${attrs?.href.replaceAll(/[\\()<>]|&(?=#?\w+;)/g, '\\$&')})` };
}

function lineOf(line: Part[]): string {
  const pieces: Piece[] = [];
  let open: Mark[] = [];
  // Emphasis may not begin or end with a space, so a space waits until the marks around it are known.
  let space = '';
  for (const { text = '', marks = [] } of joinEqualRuns(line)) {
    const words = text.trim();
    space += text.slice(0, text.length - text.trimStart().length);
    if (!words) continue;
    const wanted = MARK_TYPES.flatMap((type) => marks.find((mark) => mark.type === type && type !== 'code') ?? []);
    const differing = open.findIndex((mark, index) => JSON.stringify(mark) !== JSON.stringify(wanted[index]));
    const kept = differing < 0 ? open.length : differing;
    pieces.push(
      ...open
        .slice(kept)
        .toReversed()
        .map((mark) => edgeOf(mark, -1)),
    );
    if (space) pieces.push({ text: space });
    pieces.push(...wanted.slice(kept).map((mark) => edgeOf(mark, 1)));
    pieces.push({ text: marks.some(({ type }) => type === 'code') ? codeOf(words) : escape(words) });
    open = wanted;
    space = text.slice(text.trimEnd().length);
  }
  pieces.push(...open.toReversed().map((mark) => edgeOf(mark, -1)));
  return keepEmphasis(pieces);
}

function joinEqualRuns(line: Part[]): Part[] {
  const runs: Part[] = [];
  for (const part of line) {
    const last = runs.at(-1);
    if (last && JSON.stringify(last.marks ?? []) === JSON.stringify(part.marks ?? [])) last.text += textOf(part);
    else runs.push({ ...part });
  }
  return runs;
}

/**
 * CommonMark does not see `**(ARC)**을` as bold, because a particle follows the bracket with no space.
 * Writing that one letter as a character reference is the standard's own way round it.
 */
function keepEmphasis(pieces: Piece[]): string {
  const letterAt = (piece: Piece | undefined, side: number) => [...(piece?.text ?? '')].at(side > 0 ? 0 : -1) ?? '';
  const closers = [...pieces.keys()].filter((at) => pieces[at]?.facing === -1);
  const openers = [...pieces.keys()].filter((at) => pieces[at]?.facing === 1);
  for (const at of [...closers, ...openers.toReversed()]) {
    const { text, facing = 1 } = pieces[at] as Piece;
    const outside = pieces[at - facing];
    const letter = letterAt(outside, -facing);
    const isPlain = text !== DELIMITERS.italic && IN_A_WORD.test(letterAt(pieces[at + facing], facing));
    if (!outside || isPlain || !IN_A_WORD.test(letter)) continue;
    const reference = `&#${letter.codePointAt(0)};`;
    outside.text =
      facing > 0 ? outside.text.slice(0, -letter.length) + reference : reference + outside.text.slice(letter.length);
  }
  return pieces.map(({ text }) => text).join('');
}
