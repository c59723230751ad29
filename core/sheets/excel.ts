import { finished } from 'node:stream/promises';
import * as XLSX from '@e965/xlsx';
import yauzl from 'yauzl';
import { Refusal } from '../refusal.ts';
import { type Cell, LIMITS, type Sheet } from './sheet.ts';

/** The visible sheets of an xlsx, xls or ods file, or of the HTML that some systems save as xls. */
export async function readExcel(content: Uint8Array | string): Promise<Sheet[]> {
  try {
    if (typeof content !== 'string' && content[0] === 0x50) await checkUnpackedSize(content);
    const book = XLSX.read(content, {
      type: typeof content === 'string' ? 'string' : 'array',
      dense: true,
      raw: true,
      sheetRows: LIMITS.rows + 1,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      cellFormula: false,
    });
    const date1904 = Boolean(book.Workbook?.WBProps?.date1904);
    return book.SheetNames.flatMap((name, index) => {
      const sheet = book.Sheets[name];
      if (!sheet || book.Workbook?.Sheets?.[index]?.Hidden) return [];
      return { name: name.normalize(), rows: rowsOf(sheet, date1904), firstRow: 1 };
    });
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    const locked = cause instanceof Error && /password|encrypt/i.test(cause.message);
    throw new Refusal(locked ? 'sheets.passwordProtected' : 'sheets.damaged', {}, { cause });
  }
}

/** Unpacks to nowhere first. yauzl stops an entry that outgrows its stated size, so the sizes cannot lie. */
async function checkUnpackedSize(bytes: Uint8Array): Promise<void> {
  const zip = await yauzl.fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    unpacked += entry.uncompressedSize;
    if (unpacked > LIMITS.unpackedMegabytes * 2 ** 20 || zip.entryCount > LIMITS.zipEntries) {
      throw new Refusal('sheets.tooLarge', { limit: LIMITS.unpackedMegabytes });
    }
    await finished((await zip.openReadStreamPromise(entry)).resume());
  }
}

function rowsOf(sheet: XLSX.WorkSheet, date1904: boolean): Cell[][] {
  let cells = 0;
  const spend = (count: number) => {
    if ((cells += count) > LIMITS.cells) throw new Refusal('sheets.tooManyCells', { limit: LIMITS.cells });
  };
  const data: (XLSX.CellObject[] | undefined)[] = sheet['!data'] ?? [];
  const rows = Array.from(data, (row = []) => {
    spend(row.length);
    return Array.from(row, (cell) => valueOf(cell, date1904));
  });

  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  for (const { s: from, e: to } of sheet['!merges'] ?? []) {
    const value = rows[from.r]?.[from.c] ?? null;
    const end = Math.min(to.c + 1, Math.max(width, LIMITS.columns));
    for (let r = from.r; r <= to.r && r < rows.length; r++) {
      spend(Math.max(1, end - from.c));
      const row = rows[r] ?? [];
      while (row.length < end) row.push(null);
      row.fill(value, from.c, end);
    }
  }
  return rows;
}

function valueOf(cell: XLSX.CellObject | undefined, date1904: boolean): Cell {
  if (cell?.t === 'e') return XLSX.utils.format_cell(cell) || '#N/A';
  if (cell?.v === undefined) return null;
  const { v: value, z: format } = cell;
  if (typeof value === 'string') return value.normalize().replaceAll('\r\n', '\n');
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  if (typeof value !== 'number' || typeof format !== 'string' || format === 'General') return value;

  // A number format can carry meaning: a date, the leading zero of a phone number, or a unit.
  if (XLSX.SSF.is_date(format)) {
    return XLSX.SSF.format(Number.isInteger(value) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss', value, { date1904 });
  }
  if (/^0[0\\-]+$/.test(format)) return XLSX.SSF.format(format, value);
  const unit = /[0#l]\\? ?["\\]? ?([만천])/.exec(format)?.[1];
  return unit ? `${value}${unit}` : value;
}
