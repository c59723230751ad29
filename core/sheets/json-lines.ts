import { Refusal } from '../refusal.ts';
import { type Cell, LIMITS, type Sheet } from './sheet.ts';

export interface JsonLine {
  /** Counted from 1. */
  line: number;
  value: object;
}

export const isJsonLines = (text: string) => /^\s*(\[\s*)?\{\s*"/.test(text);

/** An array of objects is what many programs save instead. Its items are numbered as lines. */
function linesOf(text: string): string[] {
  if (!/^\s*\[\s*\{/.test(text)) return text.split('\n', LIMITS.rows + 2);
  try {
    return (JSON.parse(text) as unknown[]).map((item) => JSON.stringify(item));
  } catch (cause) {
    throw new Refusal('sheets.badJsonArray', {}, { cause });
  }
}

/** One object a line. Blank lines are skipped, and a broken one is refused by its number. */
export function readJsonLines(text: string): JsonLine[] {
  const lines = linesOf(text);
  if (lines.length > LIMITS.rows + 1) throw new Refusal('sheets.tooManyRows', { limit: LIMITS.rows });
  return lines.flatMap((json, index) => (json.trim() ? { line: index + 1, value: parseLine(json, index + 1) } : []));
}

function parseLine(json: string, line: number): object {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (cause) {
    throw new Refusal('sheets.badJsonLine', { line }, { cause });
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new Refusal('sheets.badJsonLine', { line });
  }
  return value;
}

/** JSON Lines as a sheet. Keys are the header, `{title: {ko}}` is the column `title.ko`, and a list is one item a line. */
export function jsonLinesSheet(text: string): Sheet {
  const columns = new Map<string, number>();
  const rows: Cell[][] = [[]];

  function place(row: Cell[], object: object, prefix: string, depth: number): void {
    if (depth > LIMITS.nesting) throw new Refusal('sheets.tooDeep', { limit: LIMITS.nesting });
    for (const [key, value] of Object.entries(object)) {
      const plainList = Array.isArray(value) && value.every((item) => typeof item !== 'object');
      if (typeof value === 'object' && value !== null && !plainList) {
        place(row, value, `${prefix}${key}.`, depth + 1);
        continue;
      }
      const column = columns.get(prefix + key) ?? columns.size;
      if (column >= LIMITS.columns) throw new Refusal('sheets.tooManyColumns', { limit: LIMITS.columns });
      columns.set(prefix + key, column);
      const cell: Cell = plainList ? value.join('\n') : value;
      row[column] = typeof cell === 'string' ? cell.normalize() : cell;
    }
  }

  for (const { line, value } of readJsonLines(text)) {
    if (line * columns.size > LIMITS.cells) throw new Refusal('sheets.tooManyCells', { limit: LIMITS.cells });
    while (rows.length < line) rows.push([]);
    place((rows[line] = []), value, '', 1);
  }
  rows[0] = [...columns.keys()];
  return { name: '', rows, firstRow: 0 };
}
