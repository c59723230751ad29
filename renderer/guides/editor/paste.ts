// What Word and web pages put on the clipboard, made into the structure that it stands for.
import { isSafeLink } from '#core/guides/structure.ts';

const WORD_LIST = /mso-list:\s*l(\d+) level(\d+)/i;
const WIDEST_MERGE = 50;

/** Word writes a list as paragraphs, each with its level in a style and its bullet or number as text. */
function gatherWordLists(page: Document): void {
  let open: HTMLElement[] = [];
  let listNumber: string | undefined;
  for (const paragraph of page.querySelectorAll('p')) {
    const [, number, level] = WORD_LIST.exec(paragraph.getAttribute('style') ?? '') ?? [];
    if (!level) continue;
    const marker = paragraph.querySelector('[style*="Ignore" i]');
    const label = marker?.textContent.trim() ?? '';
    marker?.remove();
    if (paragraph.previousElementSibling !== open[0] || (level === '1' && number !== listNumber)) open = [];
    if (level === '1') listNumber = number;

    const depth = Math.min(Number(level), open.length + 1);
    open = open.slice(0, depth);
    if (open.length < depth) {
      const list = page.createElement(/^\(?[\p{L}\p{N}]+[.)]|^\p{N}/u.test(label) ? 'ol' : 'ul');
      list.setAttribute('start', /^\d{1,5}/.exec(label)?.[0] ?? '1');
      const parent = open.at(-1)?.lastElementChild;
      if (parent) parent.append(list);
      else paragraph.before(list);
      open.push(list);
    }
    open.at(-1)?.appendChild(page.createElement('li')).append(paragraph);
  }
}

/** A guide's table has a header row and no merged cells. Each cell that a merged one covered repeats its words. */
function squareTable(table: HTMLTableElement, page: Document): void {
  const rows = [...table.rows];
  const sources = rows.map((): HTMLTableCellElement[] => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of row.cells) {
      while (sources[top]?.[left]) left++;
      for (const covered of sources.slice(top, top + Math.max(1, cell.rowSpan))) {
        for (let column = 0; column < Math.min(cell.colSpan, WIDEST_MERGE); column++) covered[left + column] = cell;
      }
    }
  });
  rows.forEach((row, top) => {
    const cells = Array.from(sources[top] ?? [], (source) => {
      const cell = page.createElement(top === 0 ? 'th' : 'td');
      if (source) cell.append(...source.cloneNode(true).childNodes);
      return cell;
    });
    row.replaceChildren(...cells);
  });
  // A cell holds only paragraphs, and anything else in one would split the table.
  const rename = (element: Element, tag: string) => {
    const renamed = page.createElement(tag);
    renamed.append(...element.childNodes);
    element.replaceWith(renamed);
  };
  for (const block of table.querySelectorAll(
    'ul, ol, li, h1, h2, h3, h4, h5, h6, blockquote, pre, hr, :scope table, :scope table *:is(tbody, thead, tr, td, th)',
  )) {
    rename(block, 'div');
  }
}

/** Pictures that are part of the clipboard itself, and so can be kept. */
export const embeddedPictures = (page: Document) => [
  ...page.querySelectorAll<HTMLImageElement>('img[src^="data:image/"]'),
];

export const parsePasted = (html: string) => new DOMParser().parseFromString(html, 'text/html');

/** `lost` counts pictures that are only files on the computer that copied them. One on the web becomes a link. */
export function tidyPasted(html: string): { html: string; lost: number } {
  const page = parsePasted(html);
  gatherWordLists(page);
  for (const table of page.querySelectorAll<HTMLTableElement>(
    'table:not(table table, [data-pm-slice] table, [data-pm-slice])',
  ))
    squareTable(table, page);
  for (const spacer of page.querySelectorAll('p.MsoNormal')) {
    if (!spacer.textContent.trim() && !spacer.querySelector('img')) spacer.remove();
  }
  let lost = 0;
  for (const picture of page.querySelectorAll<HTMLImageElement>('img:not([data-hash])')) {
    const href = picture.getAttribute('src') ?? '';
    if (isSafeLink(href))
      picture.replaceWith(Object.assign(page.createElement('a'), { href, text: picture.alt || href }));
    else lost++;
  }
  return { html: page.body.innerHTML, lost };
}
