import { crc32, deflateSync } from 'node:zlib';
import { type PDFContext, type PDFRef, PDFString } from 'pdf-lib';
import type { Font, Glyph } from './font.ts';

type Dictionary = NonNullable<Parameters<PDFContext['stream']>[1]>;

/** pdf-lib deflates in JavaScript. The fastest level of zlib takes a fraction of the time, for files a tenth larger. */
export function deflated(context: PDFContext, data: string | Uint8Array, dictionary: Dictionary = {}): PDFRef {
  return context.register(context.stream(deflateSync(data, { level: 1 }), { ...dictionary, Filter: 'FlateDecode' }));
}

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const hex = (code: number) => HEX_BYTES[code >> 8]! + HEX_BYTES[code & 0xff]!;

export function utf16Hex(text: string): string {
  let digits = '';
  for (let at = 0; at < text.length; at++) digits += hex(text.charCodeAt(at));
  return digits;
}

/** The glyphs of one font that one file uses, numbered from 1 as they first appear. */
export class EmbeddedFont {
  readonly resourceName: string;
  readonly #font: Font;
  readonly #codes = new Map<Glyph, string>();

  constructor(font: Font, resourceName: string) {
    this.#font = font;
    this.resourceName = resourceName;
  }

  /** As hexadecimal digits. */
  code(glyph: Glyph): string {
    let code = this.#codes.get(glyph);
    if (!code) this.#codes.set(glyph, (code = hex(this.#codes.size + 1)));
    return code;
  }

  write(context: PDFContext): PDFRef {
    const glyphs = [...this.#codes.keys()];
    const file = this.#font.file.subset([0, ...glyphs.map((glyph) => glyph.id)]);
    const name = `${subsetTag(file)}+${this.#font.name}`;
    const { box, ascent, descent } = this.#font.file.metrics;
    const descriptor = context.obj({
      Type: 'FontDescriptor',
      FontName: name,
      Flags: 4,
      FontBBox: box,
      ItalicAngle: 0,
      Ascent: ascent,
      Descent: descent,
      CapHeight: 700,
      StemV: 80,
      FontFile2: deflated(context, file, { Length1: file.length }),
    });
    // Hangul and Han are all of one width, which is therefore the median and need not be listed.
    const usual = Int32Array.from(glyphs.map((glyph) => glyph.width)).sort()[glyphs.length >> 1];
    const outlines = context.obj({
      Type: 'Font',
      Subtype: 'CIDFontType2',
      BaseFont: name,
      CIDSystemInfo: { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('Identity'), Supplement: 0 },
      FontDescriptor: context.register(descriptor),
      DW: usual,
      W: glyphs.flatMap(({ width }, index) => (width === usual ? [] : [index + 1, [width]])),
      CIDToGIDMap: 'Identity',
    });
    return context.register(
      context.obj({
        Type: 'Font',
        Subtype: 'Type0',
        BaseFont: name,
        Encoding: 'Identity-H',
        DescendantFonts: [context.register(outlines)],
        ToUnicode: deflated(context, this.#toUnicode()),
      }),
    );
  }

  #toUnicode(): string {
    // The later glyphs of a cluster stand for nothing, and readers show an unmapped code as rubbish.
    const entries = [...this.#codes].map(([glyph, code]) => `<${code}><${utf16Hex(glyph.text || '\u200b')}>`);
    let map = '';
    for (let at = 0; at < entries.length; at += 100) {
      const chunk = entries.slice(at, at + 100);
      map += `${chunk.length} beginbfchar\n${chunk.join('\n')}\nendbfchar\n`;
    }
    return `/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
${map}endcmap CMapName currentdict /CMap defineresource pop end end`;
  }
}

/** Six capitals that tell this subset from another of the same font. */
function subsetTag(file: Uint8Array): string {
  const hash = crc32(file);
  return String.fromCharCode(...Array.from({ length: 6 }, (_, place) => 65 + (Math.floor(hash / 26 ** place) % 26)));
}
