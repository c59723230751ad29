// Writes text onto the pages of someone else's PDF, leaving what is there as it is.
import { PDFArray, PDFDict, PDFDocument, PDFName, type PDFPage } from 'pdf-lib';
import { concatTransformationMatrix, drawObject, popGraphicsState, pushGraphicsState } from 'pdf-lib';
import { Refusal } from '../refusal.ts';
import type { Align } from './document.ts';
import { deflated } from './embedded-font.ts';
import { type Area, type Mark, paragraph } from './frames.ts';
import { BODY } from './layout.ts';
import { breakLines, type Style } from './lines.ts';
import { Painter } from './painter.ts';

/** Its box is in points from the top left corner of the page as a reader shows it. */
export interface Stamp extends Area {
  page: number;
  text: string;
  /** Shrinks as far as needed to fit the box. */
  size: number;
  align: Align;
  /** What to call it in a refusal. */
  field: string;
}

const SMALLEST = 5;

async function open(bytes: Uint8Array): Promise<PDFDocument> {
  let pdf: PDFDocument;
  try {
    pdf = await PDFDocument.load(bytes, { updateMetadata: false, ignoreEncryption: true, parseSpeed: Infinity });
    if (!pdf.isEncrypted) for (const page of pdf.getPages()) page.getCropBox();
  } catch (cause) {
    throw new Refusal('pdf.unreadable', {}, { cause });
  }
  if (pdf.isEncrypted) throw new Refusal('pdf.encrypted');
  return pdf;
}

export async function countPages(bytes: Uint8Array): Promise<number> {
  return (await open(bytes)).getPageCount();
}

function fitted({ text, size, align, field, x, y, width, height }: Stamp, fonts: string[]): Mark[] {
  for (let tried = size; tried >= SMALLEST; tried -= 0.5) {
    const style: Style = { ...BODY, color: '#000000', size: tried, lineHeight: 1.15, align, field };
    const lines = breakLines(text, width, style, fonts);
    const frame = paragraph(lines, width, style);
    if (frame.height > height || lines.some((line) => line.width > width)) continue;
    const marks: Mark[] = [];
    frame.draw(marks, x, y + (height - frame.height) / 2);
    return marks;
  }
  throw new Refusal('pdf.doesNotFit', { field });
}

type Matrix = [number, number, number, number, number, number];

/** The page as it is shown, cropped and turned, and the matrix from there to the page's own space. */
function shown(page: PDFPage): { width: number; height: number; matrix: Matrix } {
  const { x, y, width, height } = page.getCropBox();
  const turns = (((page.getRotation().angle / 90) % 4) + 4) % 4;
  const matrices: Matrix[] = [
    [1, 0, 0, 1, x, y],
    [0, 1, -1, 0, x + width, y],
    [-1, 0, 0, -1, x + width, y + height],
    [0, -1, 1, 0, x, y + height],
  ];
  const matrix = matrices[turns] ?? matrices[0]!;
  return turns % 2 === 0 ? { width, height, matrix } : { width: height, height: width, matrix };
}

/** A form's own input boxes are drawn over the page, so those under the stamps would hide them. */
function removeCoveredWidgets(page: PDFPage, stamps: Stamp[]) {
  const { height, matrix } = shown(page);
  const centres = stamps.map((stamp) => {
    const [x, y] = [stamp.x + stamp.width / 2, height - stamp.y - stamp.height / 2];
    return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]] as const;
  });
  const annotations = page.node.Annots();
  for (let index = (annotations?.size() ?? 0) - 1; index >= 0; index--) {
    const annotation = annotations?.lookup(index);
    if (!(annotation instanceof PDFDict) || annotation.get(PDFName.of('Subtype')) !== PDFName.of('Widget')) continue;
    const box = annotation.lookupMaybe(PDFName.of('Rect'), PDFArray)?.asRectangle();
    const covers = ([x, y]: readonly [number, number]) =>
      box && x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
    if (centres.some(covers)) annotations?.remove(index);
  }
}

export async function overlayPdf(original: Uint8Array, stamps: Stamp[], fonts: string[] = []): Promise<Uint8Array> {
  const pdf = await open(original);
  const painter = new Painter(pdf);
  for (const [index, page] of pdf.getPages().entries()) {
    const here = stamps.filter((stamp) => stamp.page === index && stamp.text.trim());
    if (here.length === 0) continue;
    const { width, height, matrix } = shown(page);
    const content = painter.paint(
      here.flatMap((stamp) => fitted(stamp, fonts)),
      height,
    );
    const layer = deflated(pdf.context, content, {
      Type: 'XObject',
      Subtype: 'Form',
      BBox: [0, 0, width, height],
      Resources: painter.resources,
    });
    // Pages can share one dictionary of resources, and the file may have been filled before, so the name is its number.
    const name = `Stamps${layer.objectNumber}`;
    page.node.setXObject(PDFName.of(name), layer);
    page.pushOperators(
      pushGraphicsState(),
      concatTransformationMatrix(...matrix),
      drawObject(name),
      popGraphicsState(),
    );
    removeCoveredWidgets(page, here);
  }
  await painter.embedResources();
  return pdf.save({ useObjectStreams: false, objectsPerTick: Infinity, updateFieldAppearances: false });
}
