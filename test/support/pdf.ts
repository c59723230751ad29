// Reads a PDF as another program would, through Poppler.
import { execFileSync } from 'node:child_process';

const poppler = (tool: string, options: string[], pdf: Uint8Array) =>
  execFileSync(tool, options, { input: pdf, maxBuffer: 1 << 28 });

/** The text of each page in the order it was written, with white space collapsed. */
export function pdfPages(pdf: Uint8Array): string[] {
  const pages = poppler('pdftotext', ['-raw', '-', '-'], pdf).toString().split('\f').slice(0, -1);
  return pages.map((page) => page.replaceAll(/\s+/g, ' ').trim());
}

export const pdfText = (pdf: Uint8Array) => pdfPages(pdf).join(' ');

export interface PdfWord {
  text: string;
  /** From 1. */
  page: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Each word with its box, in points from the top left corner. */
export function pdfWords(pdf: Uint8Array): PdfWord[] {
  const pages = poppler('pdftotext', ['-bbox', '-', '-'], pdf).toString().split('<page ');
  return pages.flatMap((xml, page) =>
    [...xml.matchAll(/<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<\/word>/g)].map((match) => {
      const [left, top, right, bottom] = match.slice(1, 5).map(Number) as [number, number, number, number];
      return { text: match[5]!, page, left, top, right, bottom };
    }),
  );
}

/** The names of the embedded fonts, without their subset tags. */
export function pdfFonts(pdf: Uint8Array): string[] {
  return (
    poppler('pdffonts', ['-'], pdf)
      .toString()
      .match(/(?<=^[A-Z]{6}\+)\S+/gm) ?? []
  );
}

/** One page as a PNG. */
export function pageImage(pdf: Uint8Array, page = 1, dpi = 80): Buffer {
  return poppler('pdftoppm', ['-png', '-r', `${dpi}`, '-f', `${page}`, '-l', `${page}`, '-'], pdf);
}

/** Rasterises a page once, and returns a measure of the share of dark pixels in any box of it. */
export function inkOn(pdf: Uint8Array, page = 1): (box: Omit<PdfWord, 'text' | 'page'>) => number {
  const scale = 2;
  const image = poppler('pdftoppm', ['-gray', '-r', `${72 * scale}`, '-f', `${page}`, '-l', `${page}`, '-'], pdf);
  const [header, width] = /^P5\s(\d+) \d+\s255\s/.exec(image.toString('latin1', 0, 32))!;
  return ({ left, top, right, bottom }) => {
    let dark = 0;
    for (let y = Math.round(top * scale); y < bottom * scale; y++) {
      for (let x = Math.round(left * scale); x < right * scale; x++) {
        if (image[header.length + y * Number(width) + x]! < 200) dark++;
      }
    }
    return dark / ((right - left) * (bottom - top) * scale ** 2);
  };
}

/** The words that can be extracted but are drawn blank. Empty in a sound PDF. */
export function blankWords(pdf: Uint8Array): string[] {
  const words = pdfWords(pdf).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  return [...new Set(words.map(({ page }) => page))].flatMap((page) => {
    const onPage = words.filter((word) => word.page === page);
    const ink = inkOn(pdf, page);
    return onPage.filter((word) => ink(word) < 0.02).map((word) => word.text);
  });
}
