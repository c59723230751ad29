import Papa from 'papaparse';
import { type Cell, cellText } from './sheet.ts';

export interface SheetToWrite {
  name: string;
  rows: Cell[][];
  /** In characters. Without them, columns fit their first rows. */
  widths?: number[];
}

const LONGEST_EXCEL_CELL = 32_767;

/** An xlsx file. Strings are typed as text, so `=1+1`, `010…` and an IMEI stay as they are, even when edited. */
export async function writeWorkbook(sheets: SheetToWrite[]): Promise<Uint8Array> {
  const { utils, write } = await import('@e965/xlsx');
  const book = utils.book_new();
  for (const { name, rows, widths = fittingWidths(rows) } of sheets) {
    const typed = rows.map((row) =>
      row.map((cell) => (typeof cell === 'string' ? { t: 's', v: cell.slice(0, LONGEST_EXCEL_CELL), z: '@' } : cell)),
    );
    const sheet = utils.aoa_to_sheet(typed, { dense: true });
    sheet['!cols'] = widths.map((wch) => ({ wch }));
    utils.book_append_sheet(book, sheet, name.replace(/[\\/?*:[\]']/g, ' ').slice(0, 28) || undefined, true);
  }
  return new Uint8Array(write(book, { type: 'array', bookType: 'xlsx', compression: true }));
}

/** CSV as Excel opens it: UTF-8 with a byte-order mark, and an apostrophe before text that would run as a formula. */
export function writeCsv(rows: Cell[][]): Uint8Array {
  return new TextEncoder().encode(`\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`);
}

function fittingWidths(rows: Cell[][]): number[] {
  const widths: number[] = [];
  for (const row of rows.slice(0, 200)) {
    row.forEach((cell, column) => {
      // Hangul and Han characters are twice as wide.
      const width = cellText(cell).replace(/[\u2E80-\uD7A3]/g, '..').length + 2;
      widths[column] = Math.min(60, Math.max(widths[column] ?? 8, width));
    });
  }
  return widths;
}
