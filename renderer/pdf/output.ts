// A PDF on paper, or as a picture to send through a messenger. Neither leaves a temporary file on the disk.
import './print.css';
import type { NamedFile } from '#core/operation.ts';
import { saveFile } from '../controls/files.ts';
import { call } from '../controls/operations.ts';

/** A4 across at 300 dpi. */
const PRINT_PIXELS = 2480;
const PICTURE_PIXELS = 1240;
/** Chromium's canvases end at 32,767 pixels. */
const TALLEST_PICTURE = 30_000;

const pngOf = (canvas: HTMLCanvasElement) =>
  new Promise<Blob>((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The page is too large to draw')))),
  );

async function* drawn(bytes: Uint8Array, width: (pages: number) => number, intent?: 'print') {
  const { drawPage, openPdf } = await import('./reader.ts');
  const { pages, close } = await openPdf(bytes);
  try {
    for (const page of pages) yield await drawPage(page, width(pages.length), intent);
  } finally {
    close();
  }
}

/** Prints each page on one A4 sheet. Without the dialog it goes to the default printer. False if the person declined. */
export async function printPdf(bytes: Uint8Array, { dialog = true } = {}): Promise<boolean> {
  const sheets: HTMLImageElement[] = [];
  const holder = Object.assign(document.createElement('div'), { id: 'sheets-to-print' });
  try {
    for await (const canvas of drawn(bytes, () => PRINT_PIXELS, 'print')) {
      const sheet = Object.assign(new Image(), { alt: '', src: URL.createObjectURL(await pngOf(canvas)) });
      sheets.push(sheet);
      await new Promise((loaded) => sheet.addEventListener('load', loaded));
    }
    holder.append(...sheets);
    document.body.append(holder);
    return await call('window.print', { dialog });
  } finally {
    holder.remove();
    for (const { src } of sheets) URL.revokeObjectURL(src);
  }
}

/** All pages in one PNG, one under another. */
export async function savePdfAsImage({ name, bytes }: NamedFile): Promise<boolean> {
  const pages = await Array.fromAsync(
    drawn(bytes, (count) => Math.floor(Math.min(PICTURE_PIXELS, TALLEST_PICTURE / count / Math.SQRT2))),
  );
  const picture = document.createElement('canvas');
  picture.width = pages[0]?.width ?? 1;
  picture.height = pages.reduce((sum, { height }) => sum + height, 0);
  let top = 0;
  for (const page of pages) {
    picture.getContext('2d')?.drawImage(page, 0, top);
    top += page.height;
  }
  return saveFile({ name: name.replace(/(\.pdf)?$/i, '.png'), bytes: await (await pngOf(picture)).bytes() });
}
