// Writes marks as PDF operators, and the fonts and images that they use as one set of resources.
import type { PDFDocument, PDFRef } from 'pdf-lib';
import { Refusal } from '../refusal.ts';
import type { Color } from './document.ts';
import { EmbeddedFont, utf16Hex } from './embedded-font.ts';
import type { Font } from './font.ts';
import { horizontal, type Mark } from './frames.ts';
import { imageSize } from './image-size.ts';

type MarkOf<Type> = Extract<Mark, { type: Type }>;

const HAIRLINE = 0.5;
/** No italic is bundled, so it is slanted. */
const SLANT = 0.2;
/** How far a Bézier's handles sit from the corner that it rounds, as a share of the radius. */
const HANDLE = 0.4477;

const n = (length: number) => Math.round(length * 100) / 100;

const colours = new Map<Color, string>();
function rgb(color: Color): string {
  let channels = colours.get(color);
  if (!channels) {
    channels = [1, 3, 5].map((at) => (Number.parseInt(color.slice(at, at + 2), 16) / 255).toFixed(3)).join(' ');
    colours.set(color, channels);
  }
  return channels;
}

function outline({ x, y, width, height, radius = 0 }: MarkOf<'rect'>): string {
  if (radius === 0) return `${n(x)} ${n(y)} ${n(width)} ${n(height)} re`;
  const r = Math.min(radius, width / 2, height / 2);
  const h = r * HANDLE;
  const [right, foot] = [x + width, y + height];
  const path = (operator: string, ...lengths: number[]) => `${lengths.map(n).join(' ')} ${operator}`;
  return [
    path('m', x + r, y),
    path('l', right - r, y),
    path('c', right - h, y, right, y + h, right, y + r),
    path('l', right, foot - r),
    path('c', right, foot - h, right - h, foot, right - r, foot),
    path('l', x + r, foot),
    path('c', x + h, foot, x, foot - h, x, foot - r),
    path('l', x, y + r),
    path('c', x, y + h, x + h, y, x + r, y),
    'h',
  ].join(' ');
}

function stroked({ points, stroke, thickness = HAIRLINE, dashed }: MarkOf<'line'>): string {
  const path = points.map(([x, y], index) => `${n(x)} ${n(y)} ${index === 0 ? 'm' : 'l'}`).join(' ');
  return `q ${rgb(stroke)} RG ${n(thickness)} w ${dashed ? '[3 2] 0 d ' : ''}${path} S Q\n`;
}

export class Painter {
  readonly resources: PDFRef;
  readonly #pdf: PDFDocument;
  readonly #fonts = new Map<Font, EmbeddedFont>();
  readonly #images = new Map<Uint8Array, string>();

  constructor(pdf: PDFDocument) {
    this.#pdf = pdf;
    this.resources = pdf.context.nextRef();
  }

  /** The content of a page of this height. Fills go first, so that none covers half of its neighbour's border. */
  paint(marks: Mark[], height: number): string {
    let fills = '';
    let rest = '';
    for (const mark of marks) {
      if (mark.type === 'text') {
        rest += this.#text(mark);
      } else if (mark.type === 'line') {
        rest += stroked(mark);
      } else if (mark.type === 'image') {
        rest += this.#image(mark);
      } else {
        if (mark.fill) fills += `${rgb(mark.fill)} rg ${outline(mark)} f\n`;
        if (mark.stroke) rest += `${rgb(mark.stroke)} RG ${outline(mark)} S\n`;
      }
    }
    return `1 0 0 -1 0 ${n(height)} cm ${HAIRLINE} w 1 j\n${fills}${rest}`;
  }

  /** Call once, after the last page is painted. */
  async embedResources(): Promise<void> {
    const { context } = this.#pdf;
    const fonts = [...this.#fonts.values()].map((font) => [font.resourceName, font.write(context)]);
    const images: Record<string, PDFRef> = {};
    for (const [bytes, name] of this.#images) images[name] = await this.#embedImage(bytes);
    context.assign(this.resources, context.obj({ Font: Object.fromEntries(fonts), XObject: images }));
  }

  async #embedImage(bytes: Uint8Array): Promise<PDFRef> {
    // pdf-lib reads from the start of the underlying buffer, so a view into a larger one is copied.
    const own = new Uint8Array(bytes);
    try {
      return (await (imageSize(own).format === 'png' ? this.#pdf.embedPng(own) : this.#pdf.embedJpg(own))).ref;
    } catch (cause) {
      throw new Refusal('pdf.unreadableImage', {}, { cause });
    }
  }

  #image({ bytes, x, y, width, height }: MarkOf<'image'>): string {
    if (!this.#images.has(bytes)) this.#images.set(bytes, `I${this.#images.size}`);
    return `q ${n(width)} 0 0 ${n(-height)} ${n(x)} ${n(y + height)} cm /${this.#images.get(bytes)} Do Q\n`;
  }

  #embedded(font: Font): EmbeddedFont {
    let embedded = this.#fonts.get(font);
    if (!embedded) this.#fonts.set(font, (embedded = new EmbeddedFont(font, `F${this.#fonts.size}`)));
    return embedded;
  }

  #text({ x, y, run }: MarkOf<'text'>): string {
    const { size, color, italic, underline, strike } = run.style;
    let out = `BT ${rgb(color)} rg 1 0 ${italic ? SLANT : 0} -1 ${n(x)} ${n(y)} Tm `;
    let shown = '';
    const operate = (operators: string) => {
      out += shown ? `[<${shown}>] TJ ${operators} ` : `${operators} `;
      shown = '';
    };
    let font: Font | undefined;
    let embedded!: EmbeddedFont;
    let rise = 0;
    // How far the reader's pen, which moves by each glyph's own width, is past where the shaper put it.
    let drift = 0;
    for (const cluster of run.clusters) {
      if (cluster.font !== font) {
        embedded = this.#embedded((font = cluster.font));
        operate(`/${embedded.resourceName} ${n(size)} Tf`);
      }
      const several = cluster.glyphs.length > 1;
      if (several) operate(`/Span <</ActualText <feff${utf16Hex(cluster.text)}>>> BDC`);
      for (const { glyph, advance, dx, dy } of cluster.glyphs) {
        if (dy !== rise) operate(`${n(((rise = dy) * size) / 1000)} Ts`);
        if (drift !== dx) shown += `>${drift - dx}<`;
        shown += embedded.code(glyph);
        drift = dx + glyph.width - advance;
      }
      if (several) operate('EMC');
    }
    operate(rise === 0 ? 'ET\n' : '0 Ts ET\n');
    if (underline) out += stroked(horizontal(x, y + size * 0.17, run.width, color, size / 18));
    if (strike) out += stroked(horizontal(x, y - size * 0.3, run.width, color, size / 18));
    return out;
  }
}
