// Subsetting by copying glyph records: several times faster than a general subsetter, and all that a PDF needs.

const COMPONENT = { wordArguments: 0x1, scale: 0x8, more: 0x20, xyScale: 0x40, matrix: 0x80 };

/** Outlines may call the programs in these tables, so they travel with them. */
const HINTING = ['cvt ', 'fpgm', 'prep'];

const padded = (length: number) => (length + 3) & ~3;

export class TrueType {
  readonly #tables = new Map<string, Buffer>();

  constructor(bytes: Buffer) {
    for (let index = 0; index < bytes.readUInt16BE(4); index++) {
      const entry = 12 + index * 16;
      const start = bytes.readUInt32BE(entry + 8);
      const table = bytes.subarray(start, start + bytes.readUInt32BE(entry + 12));
      this.#tables.set(bytes.toString('latin1', entry, entry + 4), table);
    }
  }

  /** In thousandths of the size. */
  get metrics() {
    const head = this.#table('head');
    const hhea = this.#table('hhea');
    const scaled = (table: Buffer, at: number) => Math.round((table.readInt16BE(at) * 1000) / head.readUInt16BE(18));
    return { box: [36, 38, 40, 42].map((at) => scaled(head, at)), ascent: scaled(hhea, 4), descent: scaled(hhea, 6) };
  }

  /** A font whose glyph `n` is `wanted[n]` of this one. The parts of composite glyphs follow them. */
  subset(wanted: number[]): Buffer {
    const ids = [...wanted];
    const renumbered = new Map(ids.map((id, index) => [id, index]));
    const renumber = (id: number) => {
      if (!renumbered.has(id)) renumbered.set(id, ids.push(id) - 1);
      return renumbered.get(id)!;
    };
    const records: Buffer[] = [];
    for (const id of ids) {
      const record = this.#record(id);
      const composite = record.length > 0 && record.readInt16BE(0) < 0;
      records.push(composite ? withComponents(record, renumber) : record);
    }

    const glyf = Buffer.alloc(records.reduce((size, record) => size + padded(record.length), 0));
    const loca = Buffer.alloc(4 * (ids.length + 1));
    let offset = 0;
    records.forEach((record, index) => {
      glyf.set(record, offset);
      offset += padded(record.length);
      loca.writeUInt32BE(offset, 4 * (index + 1));
    });

    const head = Buffer.from(this.#table('head'));
    head.writeUInt32BE(0, 8);
    head.writeUInt16BE(1, 50);
    const hhea = Buffer.from(this.#table('hhea'));
    hhea.writeUInt16BE(ids.length, 34);
    const maxp = Buffer.from(this.#table('maxp'));
    maxp.writeUInt16BE(ids.length, 4);
    const hinting = [...this.#tables].filter(([tag]) => HINTING.includes(tag));
    return assemble([...hinting, ...Object.entries({ glyf, head, hhea, hmtx: this.#widths(ids), loca, maxp })]);
  }

  #table(tag: string): Buffer {
    const table = this.#tables.get(tag);
    if (!table) throw new Error(`Not a TrueType font: it has no ${tag} table`);
    return table;
  }

  #record(id: number): Buffer {
    const loca = this.#table('loca');
    const long = this.#table('head').readUInt16BE(50) === 1;
    const start = long ? loca.readUInt32BE(4 * id) : 2 * loca.readUInt16BE(2 * id);
    const end = long ? loca.readUInt32BE(4 * id + 4) : 2 * loca.readUInt16BE(2 * id + 2);
    return this.#table('glyf').subarray(start, end);
  }

  #widths(ids: number[]): Buffer {
    const source = this.#table('hmtx');
    // Glyphs past this count share the last advance, and store only their bearing.
    const full = this.#table('hhea').readUInt16BE(34);
    const hmtx = Buffer.alloc(4 * ids.length);
    ids.forEach((id, index) => {
      hmtx.writeUInt16BE(source.readUInt16BE(4 * Math.min(id, full - 1)), 4 * index);
      hmtx.writeInt16BE(source.readInt16BE(id < full ? 4 * id + 2 : 2 * (full + id)), 4 * index + 2);
    });
    return hmtx;
  }
}

function withComponents(original: Buffer, renumber: (id: number) => number): Buffer {
  const record = Buffer.from(original);
  for (let at = 10, flags = COMPONENT.more; flags & COMPONENT.more;) {
    flags = record.readUInt16BE(at);
    record.writeUInt16BE(renumber(record.readUInt16BE(at + 2)), at + 2);
    at += flags & COMPONENT.wordArguments ? 8 : 6;
    if (flags & COMPONENT.scale) at += 2;
    else if (flags & COMPONENT.xyScale) at += 4;
    else if (flags & COMPONENT.matrix) at += 8;
  }
  return record;
}

function checksum(font: DataView, start: number, length: number): number {
  let sum = 0;
  for (let at = start; at < start + length; at += 4) sum = (sum + font.getInt32(at)) | 0;
  return sum;
}

function assemble(tables: [tag: string, bytes: Buffer][]): Buffer {
  let offset = 12 + 16 * tables.length;
  const font = Buffer.alloc(tables.reduce((size, [, bytes]) => size + padded(bytes.length), offset));
  const view = new DataView(font.buffer, font.byteOffset, font.length);
  const depth = Math.floor(Math.log2(tables.length));
  [1, 0, tables.length, 16 << depth, depth, 16 * tables.length - (16 << depth)].forEach((field, index) =>
    view.setUint16(2 * index, field),
  );
  let head = 0;
  let total = 0;
  for (const [index, [tag, bytes]] of tables.toSorted(([a], [b]) => (a < b ? -1 : 1)).entries()) {
    const entry = 12 + 16 * index;
    font.set(bytes, offset);
    font.write(tag, entry, 'latin1');
    const sum = checksum(view, offset, bytes.length);
    total += sum;
    view.setInt32(entry + 4, sum);
    view.setUint32(entry + 8, offset);
    view.setUint32(entry + 12, bytes.length);
    if (tag === 'head') head = offset;
    offset += padded(bytes.length);
  }
  view.setInt32(head + 8, 0xb1b0afba - total - checksum(view, 0, 12 + 16 * tables.length));
  return font;
}
