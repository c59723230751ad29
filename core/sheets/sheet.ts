// What every import and export shares. Nothing here loads a parser, so operations and screens may import it freely.
import { z } from 'zod';

/** `null` is a blank. A date cell of a workbook arrives as ISO text. */
export type Cell = string | number | boolean | null;

export interface Sheet {
  name: string;
  /** Merged cells repeat their value. Rows may differ in length. */
  rows: Cell[][];
  /** What a person calls `rows[0]`: 1, or 0 where the header is made from the keys of JSON Lines. */
  firstRow: number;
  /** Split at a separator, so a stray one can push cells into the wrong column. */
  delimited?: boolean;
  /** Its workbook has others, so a cell's address needs its name. */
  oneOfSeveral?: boolean;
}

export interface Workbook {
  sheets: Sheet[];
  /** How the bytes were read, for text files. */
  encoding?: string;
}

export const LIMITS = {
  fileMegabytes: 64,
  unpackedMegabytes: 200,
  zipEntries: 5_000,
  rows: 250_000,
  columns: 1_000,
  cells: 10_000_000,
  nesting: 8,
  problems: 200,
};

/** Offered in the preview. Any other name that iconv-lite knows works too. */
export const ENCODINGS = ['UTF-8', 'CP949', 'UTF-16LE', 'UTF-16BE', 'GB18030', 'windows-1251', 'windows-1252'];

export const DAY_ORDERS = ['ymd', 'dmy', 'mdy'] as const;
export type DayOrder = (typeof DAY_ORDERS)[number];

/** What a person says where a file does not. */
export const SheetAnswers = z.object({
  encoding: z.string().max(40).optional(),
  /** Won per 1 in the columns whose unit is unclear. */
  unit: z.literal([1, 1_000, 10_000]).optional(),
  dayOrder: z.enum(DAY_ORDERS).optional(),
  /** Columns chosen in the preview, counted from 0. `null` leaves a field out. */
  mapping: z.record(z.string(), z.int().min(0).nullable()).optional(),
});
export type SheetAnswers = z.infer<typeof SheetAnswers>;

/** A file's bytes or pasted text, with the answers given so far: the input of any import. */
export const SheetSource = SheetAnswers.extend({
  name: z.string().max(300).optional(),
  content: z.union([z.custom<Uint8Array>((value) => value instanceof Uint8Array), z.string()]),
});
export type SheetSource = z.infer<typeof SheetSource>;

/** A, B, … Z, AA, as a spreadsheet names the column at this index. */
export function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

/** A cell as trimmed text, with every digit of a long number. A blank is `''`. */
export function cellText(cell: Cell | undefined): string {
  if (typeof cell === 'string') return cell.trim();
  if (typeof cell === 'number' && !Number.isInteger(cell)) return String(Number(cell.toPrecision(15)));
  return cell === null || cell === undefined ? '' : String(cell);
}

/** A heading or a choice without its case, width, spaces and punctuation, for comparing. */
export function fold(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]|ʻ/gu, '');
}
