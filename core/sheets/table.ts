import { Refusal } from '../refusal.ts';
import { statedUnit } from './amounts.ts';
import { type Cell, cellText, columnName, fold, type Sheet, type SheetAnswers, type Workbook } from './sheet.ts';

export interface Column {
  /** Its headings in any language. The field's own name always counts; case, spaces and brackets never do. */
  aliases: readonly string[];
  /** The heading must be there, and no cell under it may be blank. */
  required?: boolean;
  /** For amounts: where no unit is stated and no figure in the column reaches this many won, the unit is asked about. */
  usuallyAtLeast?: number;
  /** For amounts: more won than this means that the figure is not in the unit stated for it. */
  atMost?: number;
}

export type Columns<Field extends string> = Record<Field, Column>;

/** A sheet whose header has been found. */
export interface Table<Field extends string = string> {
  sheet: Sheet;
  columns: Columns<Field>;
  /** The index in `sheet.rows` of the last row of the header. */
  headerRow: number;
  headings: string[];
  /** The column of each field that was found. */
  positions: Partial<Record<Field, number>>;
  /** Stated above the table, in won. */
  unit: number | undefined;
  answers: SheetAnswers;
}

export const HEADER_SEARCH_ROWS = 50;

/** The table of every sheet that has all the required columns. With none, refuses by naming what is missing. */
export function findTables<Field extends string>(
  workbook: Workbook,
  columns: Columns<Field>,
  answers: SheetAnswers = {},
): [Table<Field>, ...Table<Field>[]] {
  const guesses = workbook.sheets.map((sheet) => guessTable(sheet, columns, answers));
  const [first, ...others] = guesses.filter((table) => found(table) > 0 && missingFields(table).length === 0);
  if (first) {
    for (const table of [first, ...others]) refuseRepeatedHeading(table);
    return [first, ...others];
  }

  const nearest = guesses.reduce((best, table) => (found(table) > found(best) ? table : best));
  const wanted = missingFields(nearest).map((field) =>
    [...new Set([columns[field].aliases[0] ?? field, field])].join(' / '),
  );
  if (found(nearest) > 0) {
    throw new Refusal('sheets.missingColumns', { columns: wanted.join(', '), row: nearest.headerRow + 1 });
  }
  const { encoding } = workbook;
  const params = { columns: wanted.join(', ') };
  throw encoding
    ? new Refusal('sheets.noHeaderInText', { ...params, encoding })
    : new Refusal('sheets.noHeader', params);
}

/** The likeliest header of one sheet, however incomplete: what a screen for mapping columns starts from. */
export function guessTable<Field extends string>(
  sheet: Sheet,
  columns: Columns<Field>,
  answers: SheetAnswers = {},
): Table<Field> {
  const fieldOf = headingMatcher(columns);
  const head = sheet.rows.slice(0, HEADER_SEARCH_ROWS).map((row) => Array.from(row, cellText));
  const scores = head.map((row) => {
    const known = new Set(row.map(fieldOf).filter(Boolean)).size;
    // Where no heading is known, the header is the first of the fullest rows.
    return known + new Set(row.filter(Boolean)).size / 10_000;
  });
  const headerRow = Math.max(0, scores.indexOf(Math.max(...scores)));
  const headings = head[headerRow] ?? [];

  const positions: Table<Field>['positions'] = {};
  headings.forEach((heading, index) => {
    const field = fieldOf(heading);
    if (field) positions[field] ??= index;
  });
  for (const field of fieldsOf(columns)) {
    const chosen = answers.mapping?.[field];
    if (chosen === null) delete positions[field];
    else if (chosen !== undefined) positions[field] = chosen;
  }
  const { unit, dayOrder, mapping } = answers;
  return {
    sheet,
    columns,
    headerRow,
    headings,
    positions,
    unit: unitAbove(sheet, headerRow),
    answers: { unit, dayOrder, mapping },
  };
}

export function missingFields<Field extends string>({ columns, positions }: Table<Field>): Field[] {
  return fieldsOf(columns).filter((field) => columns[field].required && positions[field] === undefined);
}

/** Tells which field a heading names. */
export function headingMatcher<Field extends string>(columns: Columns<Field>): (heading: string) => Field | undefined {
  const fields = new Map<string, Field>();
  for (const field of fieldsOf(columns).toReversed()) {
    for (const alias of [field, ...columns[field].aliases]) fields.set(fold(alias), field);
  }
  fields.delete('');
  return (heading) => {
    if (heading.length > 200) return undefined;
    const withoutNotes = heading.normalize('NFKC').replace(/[([].*?[)\]]|(단위:?\s*)?[만천]원\s*$/gs, '');
    return fields.get(fold(heading)) ?? fields.get(fold(withoutNotes));
  };
}

/** The unit stated in the rows above `row`; the nearest statement wins. */
export function unitAbove(sheet: Sheet, row: number): number | undefined {
  const notes: Cell[] = sheet.rows.slice(0, row).flat();
  return notes.map((cell) => statedUnit(cellText(cell).slice(0, 300))).findLast(Boolean);
}

/** Two columns that both claim to be the price leave no safe choice. */
function refuseRepeatedHeading({ sheet, columns, headerRow, headings, positions, answers }: Table): void {
  const fieldOf = headingMatcher(columns);
  const body = sheet.rows.slice(headerRow + 1);
  headings.forEach((heading, index) => {
    const field = fieldOf(heading);
    const first = field === undefined || answers.mapping?.[field] !== undefined ? undefined : positions[field];
    if (first === undefined || first === index || fold(headings[first] ?? '') !== fold(heading)) return;
    if (body.some((row) => cellText(row[index]) !== cellText(row[first]))) {
      throw new Refusal('sheets.repeatedHeading', { heading, first: columnName(first), second: columnName(index) });
    }
  });
}

function found({ positions }: Table): number {
  return Object.keys(positions).length;
}

function fieldsOf<Field extends string>(columns: Columns<Field>): Field[] {
  return Object.keys(columns) as Field[];
}
