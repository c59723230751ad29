import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import * as harfbuzz from 'harfbuzzjs';
import { TrueType } from './truetype.ts';

/** An outline together with the text that it stands for: one outline can stand for several texts. */
export interface Glyph {
  id: number;
  text: string;
  /** In thousandths of the size, as is every length of shaped text. */
  width: number;
}

/** The least piece of text that can be drawn alone. A line never breaks inside one. */
export interface Cluster {
  font: Font;
  text: string;
  advance: number;
  glyphs: { glyph: Glyph; advance: number; dx: number; dy: number }[];
}

// Left on, these redraw what was typed: "->" as an arrow, the x of "3x4" as a times sign.
const AS_TYPED = ['calt', 'clig', 'liga'].map((tag) => new harfbuzz.Feature(tag, 0));
const TABULAR = [...AS_TYPED, new harfbuzz.Feature('tnum', 1)];

const buffer = new harfbuzz.Buffer();
const loaded = new Map<string, Font>();

export class Font {
  readonly name: string;
  readonly file: TrueType;
  readonly #shaper: harfbuzz.Font;
  readonly #coverage = new Map<string, boolean>();
  readonly #glyphs = new Map<number, Glyph[]>();

  /** Reads the file the first time, and keeps it for later documents. */
  static at(path: string): Font {
    let font = loaded.get(path);
    if (!font) loaded.set(path, (font = new Font(path)));
    return font;
  }

  private constructor(path: string) {
    const bytes = readFileSync(path);
    this.name = basename(path, '.ttf').replaceAll(/[^\w-]/g, '');
    this.file = new TrueType(bytes);
    this.#shaper = new harfbuzz.Font(new harfbuzz.Face(new harfbuzz.Blob(bytes)));
    this.#shaper.setScale(1000, 1000);
  }

  has(character: string): boolean {
    let has = this.#coverage.get(character);
    if (has === undefined) {
      has = Boolean(this.#shaper.nominalGlyph(character.codePointAt(0)!));
      this.#coverage.set(character, has);
    }
    return has;
  }

  /** Shapes left-to-right text of one script. */
  shape(text: string, lang: string, tabular: boolean): Cluster[] {
    buffer.clearContents();
    buffer.addText(text);
    buffer.setLanguage(lang);
    buffer.guessSegmentProperties();
    harfbuzz.shape(this.#shaper, buffer, tabular ? TABULAR : AS_TYPED);
    const infos = buffer.getGlyphInfos();
    const positions = buffer.getGlyphPositions();

    const clusters: Cluster[] = [];
    for (let first = 0, end = 0; first < infos.length; first = end) {
      const start = infos[first]!.cluster;
      while (infos[end]?.cluster === start) end++;
      const cluster: Cluster = { font: this, text: text.slice(start, infos[end]?.cluster), advance: 0, glyphs: [] };
      for (let at = first; at < end; at++) {
        const { xAdvance, xOffset, yOffset } = positions[at]!;
        const glyph = this.#glyph(infos[at]!.codepoint, at === first ? cluster.text : '');
        cluster.glyphs.push({ glyph, advance: xAdvance, dx: xOffset, dy: yOffset });
        cluster.advance += xAdvance;
      }
      clusters.push(cluster);
    }
    return clusters;
  }

  #glyph(id: number, text: string): Glyph {
    let readings = this.#glyphs.get(id);
    if (!readings) this.#glyphs.set(id, (readings = []));
    let glyph = readings.find((reading) => reading.text === text);
    if (!glyph) readings.push((glyph = { id, text, width: this.#shaper.glyphHAdvance(id) }));
    return glyph;
  }
}
