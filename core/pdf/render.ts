import { PDFDocument, PDFHexString, PDFName, type PDFPage } from 'pdf-lib';
import { A4, type PdfDocument } from './document.ts';
import { deflated } from './embedded-font.ts';
import type { Mark } from './frames.ts';
import { layOut } from './layout.ts';
import { Painter } from './painter.ts';

function addLinks(page: PDFPage, marks: Mark[]) {
  const { context } = page.doc;
  for (const mark of marks) {
    if (mark.type !== 'text' || !mark.run.style.link) continue;
    const { link, size } = mark.run.style;
    const address = URL.parse(link);
    if (!address || !['http:', 'https:', 'mailto:', 'tel:'].includes(address.protocol)) continue;
    const baseline = A4.height - mark.y;
    const annotation = context.obj({
      Type: 'Annot',
      Subtype: 'Link',
      Rect: [mark.x, baseline - size * 0.25, mark.x + mark.run.width, baseline + size * 0.9].map(Math.round),
      Border: [0, 0, 0],
      A: { S: 'URI', URI: PDFHexString.of(Buffer.from(address.href).toString('hex')) },
    });
    page.node.addAnnot(context.register(annotation));
  }
}

/**
 * A4 pages. The same document gives the same bytes anywhere. `fonts` are TrueType files to try after the bundled ones.
 * Refuses a character that no font has, and an image that cannot be read.
 */
export async function renderPdf(document: PdfDocument, fonts: string[] = []): Promise<Uint8Array> {
  const pages = layOut(document, fonts);
  const pdf = await PDFDocument.create({ updateMetadata: false });
  pdf.setTitle(document.title);
  pdf.catalog.set(PDFName.of('Lang'), PDFHexString.fromText(document.lang));
  const painter = new Painter(pdf);
  for (const marks of pages) {
    const page = pdf.addPage([A4.width, A4.height]);
    page.node.set(PDFName.Resources, painter.resources);
    page.node.set(PDFName.Contents, deflated(pdf.context, painter.paint(marks, A4.height)));
  }
  await painter.embedResources();
  pages.forEach((marks, index) => addLinks(pdf.getPage(index), marks));
  return pdf.save({ useObjectStreams: false, objectsPerTick: Infinity, updateFieldAppearances: false });
}
