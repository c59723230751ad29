// pdf.js, which draws the very file that is saved. Import this lazily: it is large.
// The legacy build, because the other needs a newer Chromium than the oldest Electron that Changgu runs on.
import { getDocument, GlobalWorkerOptions, type PDFPageProxy, PDFWorker } from 'pdfjs-dist/legacy/build/pdf.mjs';
// oxlint-disable-next-line import/default -- `?url` is Vite's, and gives the file's address
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';

GlobalWorkerOptions.workerSrc = workerUrl;

/** What offices' own forms need: the decoders that scanners use, and the Korean character maps. */
const SUPPORT_FILES = import.meta.glob<string>(
  [
    '../../node_modules/pdfjs-dist/wasm/{jbig2,openjpeg}.wasm',
    '../../node_modules/pdfjs-dist/cmaps/{Adobe-Korea1-UCS2,KSC*-H,UniKS-*-H}.bcmap',
  ],
  { eager: true, exhaustive: true, query: '?url&no-inline', import: 'default' },
);

class SupportFiles {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const url = Object.entries(SUPPORT_FILES).find(([path]) => path.endsWith(`/${filename}`))?.[1];
    if (!url) throw new Error(`${filename} is not bundled`);
    return (await fetch(url)).bytes();
  }
}

/** Starting one takes longer than drawing a page, so all documents share it. */
let worker: PDFWorker | undefined;

export interface OpenPdf {
  pages: PDFPageProxy[];
  close(): void;
}

export async function openPdf(bytes: Uint8Array): Promise<OpenPdf> {
  worker ??= new PDFWorker();
  // pdf.js takes the buffer away from its caller, who may still want to save it.
  const task = getDocument({
    data: new Uint8Array(bytes),
    worker,
    BinaryDataFactory: SupportFiles,
    useWorkerFetch: false,
    verbosity: 0,
  });
  const pdf = await task.promise;
  const pages = await Promise.all(Array.from({ length: pdf.numPages }, (_, index) => pdf.getPage(index + 1)));
  return { pages, close: () => void task.destroy() };
}

/** Draws a page on a new canvas, `width` pixels across. On paper, a landscape page is turned to fill the sheet. */
export async function drawPage(page: PDFPageProxy, width: number, intent: 'display' | 'print' = 'display') {
  const shown = page.getViewport({ scale: 1 });
  const rotation = (page.rotate + (intent === 'print' && shown.width > shown.height ? 270 : 0)) % 360;
  const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1, rotation }).width, rotation });
  const canvas = Object.assign(document.createElement('canvas'), {
    width,
    height: Math.min(viewport.height, 4 * width),
  });
  await page.render({ canvas, viewport, intent }).promise;
  return canvas;
}

export async function textOf(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent();
  return items.map((item) => ('str' in item ? item.str + (item.hasEOL ? ' ' : '') : '')).join('');
}
