import { Refusal } from '../refusal.ts';
import { readDelimited } from './delimited.ts';
import { isJsonLines, jsonLinesSheet } from './json-lines.ts';
import { cellText, LIMITS, type Sheet, type SheetSource, type Workbook } from './sheet.ts';
import { checkFileSize, decodeText, tidyText } from './text.ts';

const ZIP = [0x50, 0x4b, 0x03, 0x04];
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

/** Reads CSV, xlsx, xls, JSON Lines or pasted cells. The content tells which: names and extensions often lie. */
export async function readWorkbook({ content, encoding }: SheetSource): Promise<Workbook> {
  checkFileSize(content.length);
  if (typeof content === 'string') return { sheets: checked(await sheetsOfText(tidyText(content))) };
  if ([ZIP, COMPOUND_FILE].some((magic) => magic.every((byte, index) => content[index] === byte))) {
    return { sheets: checked(await sheetsOfExcel(content)) };
  }
  const decoded = decodeText(content, encoding);
  return { sheets: checked(await sheetsOfText(decoded.text)), encoding: decoded.encoding };
}

async function sheetsOfExcel(content: Uint8Array | string): Promise<Sheet[]> {
  const { readExcel } = await import('./excel.ts');
  return readExcel(content);
}

async function sheetsOfText(text: string): Promise<Sheet[]> {
  if (isJsonLines(text)) return [jsonLinesSheet(text)];
  if (/^\s*<(\?xml|!doctype|html|meta|table)/i.test(text)) return sheetsOfExcel(text);
  return [readDelimited(text)];
}

function checked(sheets: Sheet[]): Sheet[] {
  for (const { rows } of sheets) {
    if (rows.length > LIMITS.rows) throw new Refusal('sheets.tooManyRows', { limit: LIMITS.rows });
    if (rows.some((row) => row.length > LIMITS.columns && row.slice(LIMITS.columns).some(cellText))) {
      throw new Refusal('sheets.tooManyColumns', { limit: LIMITS.columns });
    }
  }
  const filled = sheets.filter(({ rows }) => rows.some((row) => row.some(cellText)));
  if (filled.length === 0) throw new Refusal('sheets.empty');
  return filled.length > 1 ? filled.map((sheet) => ({ ...sheet, oneOfSeveral: true })) : filled;
}
