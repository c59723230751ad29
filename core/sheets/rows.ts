import { type Failure, Refusal, type RefusalParams } from '../refusal.ts';
import { groupsWithDots, parseQuantity, statedUnit } from './amounts.ts';
import { dayReadings, parsePeriod, possibleOrders } from './dates.ts';
import { type Cell, cellText, columnName, DAY_ORDERS, fold, LIMITS } from './sheet.ts';
import type { Table } from './table.ts';

const LARGEST_AMOUNT = 2_000_000_000;
/** Once a person names a larger unit, only a column that reaches this is still taken to be in won. */
const SURELY_WON = 10_000;
/** How a footnote or a row of totals begins. */
export const NOT_DATA = /^(※|\*\s|#\s|[([]?단위\s*:|(합\s*계|총\s*계|소\s*계|(grand |sub)?total|итого|合计):?$)/i;

export interface Reading<Value> {
  /** The rows that had no problem. */
  values: Value[];
  /** The first bad cells. Each has the params `cell` (as in `C5`), `row`, `column`, `heading` and `value`. */
  problems: Failure[];
  problemCount: number;
}

/**
 * Turns each row under the header into a value, or into nothing where `read` returns `undefined`.
 * Empty rows, repeated headers, footnotes and totals are passed over.
 */
export function readRows<Field extends string, Value>(
  table: Table<Field>,
  read: (row: Row<Field>) => Value | undefined,
): Reading<Value> {
  const values: Value[] = [];
  const row = new Row(table);
  while (row.advance()) {
    const before = row.problemCount;
    if (!row.checkShape()) continue;
    const value = read(row);
    if (value !== undefined && row.problemCount === before) values.push(value);
  }
  return { values, problems: row.problems, problemCount: row.problemCount };
}

/** For an import that applies wholly or not at all: refuses with the first bad cell. */
export function wholly<Value>({ values, problems: [first] }: Reading<Value>): Value[] {
  if (first) throw new Refusal(first);
  return values;
}

/** Looks a cell up among the spellings of each choice; the choice's own name always counts. */
export function choices<Choice extends string>(
  spellings: Record<Choice, readonly string[]>,
): (text: string) => Choice | undefined {
  const known = new Map<string, Choice>();
  for (const choice of Object.keys(spellings) as Choice[]) {
    for (const spelling of [choice, ...spellings[choice]]) known.set(spelling, choice).set(fold(spelling), choice);
  }
  known.delete('');
  return (text) => known.get(text) ?? known.get(fold(text));
}

/** A cursor over a table's rows. A cell that cannot be read is noted as a problem and reads as `null`. */
export class Row<Field extends string> {
  readonly problems: Failure[] = [];
  problemCount = 0;
  readonly #table: Table<Field>;
  readonly #required: Field[];
  readonly #units = new Map<Field, number | null>();
  readonly #orders = new Map<Field, ReturnType<typeof possibleOrders>>();
  readonly #repeats = new Map<Field, Map<Cell, unknown>>();
  #index: number;
  #cells: Cell[] = [];
  #dotsGroup: boolean | undefined;

  constructor(table: Table<Field>) {
    this.#table = table;
    this.#index = table.headerRow;
    this.#required = (Object.keys(table.columns) as Field[]).filter((field) => table.columns[field].required);
  }

  /** As the person's spreadsheet numbers this row. */
  get number(): number {
    return this.#index + this.#table.sheet.firstRow;
  }

  cell(field: Field): Cell {
    const position = this.#table.positions[field];
    return position === undefined ? null : (this.#cells[position] ?? null);
  }

  /** Trimmed. A blank, or a column that is not there, is `''`. */
  text(field: Field, longest = 100_000): string {
    const text = cellText(this.cell(field));
    if (text.length > longest) this.reject(field, 'sheets.tooLong', { limit: longest });
    return text;
  }

  /** Whole won, in the unit of the cell, else of its heading, else of the note above the table. A blank is `null`. */
  amount(field: Field): number | null {
    const quantity = this.#quantity(this.cell(field));
    if (quantity === null) return null;
    if (!quantity) return this.reject(field, 'sheets.notAnAmount');
    const unit = quantity.inWon || quantity.value === 0 ? 1 : this.#unitOf(field);
    if (unit === null) return this.reject(field, 'sheets.unclearUnit');
    const won = quantity.value * unit;
    if (Math.abs(won) > (this.#table.columns[field].atMost ?? LARGEST_AMOUNT))
      return this.reject(field, 'sheets.amountTooLarge');
    // Won have no decimals, so 55.000 is either 55,000 or a mistake.
    const fractional =
      Math.abs(won - Math.round(won)) > 0.001 ||
      (unit === 1 && Math.abs(won) < 1000 && /[1-9]\d*\.\d{3}(?!\d)/.test(this.text(field)));
    return fractional ? this.reject(field, 'sheets.notWholeWon') : Math.round(won);
  }

  /** A plain number, such as a count or a score. */
  figure(field: Field): number | null {
    const quantity = this.#quantity(this.cell(field));
    return quantity === undefined ? this.reject(field, 'sheets.notANumber') : (quantity?.value ?? null);
  }

  /** `YYYY-MM-DD`. A cell such as `01/02/2027` is asked about unless its column or an answer settles the order. */
  day(field: Field): string | null {
    if (this.#isBlank(field)) return null;
    const readings = dayReadings(this.cell(field));
    const { dayOrder } = this.#table.answers;
    const under = (orders: readonly (keyof typeof readings)[]) => [
      ...new Set(orders.flatMap((order) => readings[order] ?? [])),
    ];
    let days = under(dayOrder ? [dayOrder] : DAY_ORDERS);
    if (days.length > 1) days = under(this.#ordersOf(field));
    if (days.length > 1) return this.reject(field, 'sheets.ambiguousDate', { readings: days.join(', ') });
    return days[0] ?? this.reject(field, 'sheets.notADate');
  }

  /** Like `day`, but `YYYY-MM` and `YYYY` will do, as in a résumé. */
  period(field: Field): string | null {
    return parsePeriod(this.cell(field)) ?? this.day(field);
  }

  /** One of a fixed set; make `lookUp` once with `choices`. */
  choice<Choice>(field: Field, lookUp: (text: string) => Choice | undefined, expected: string): Choice | null {
    if (this.#isBlank(field) && !this.#table.columns[field].required) return null;
    return lookUp(this.text(field)) ?? this.reject(field, 'sheets.notAChoice', { expected });
  }

  /** Reads each distinct text of a column once, for names that repeat down a long sheet. */
  repeated<Value>(field: Field, read: () => Value): Value {
    let known = this.#repeats.get(field);
    if (!known) this.#repeats.set(field, (known = new Map()));
    const cell = this.cell(field);
    if (known.has(cell)) return known.get(cell) as Value;
    const before = this.problemCount;
    const value = read();
    if (this.problemCount === before) known.set(cell, value);
    return value;
  }

  /** Notes a problem of the caller's own with this cell. The text of `code` may use the params that `Reading` lists. */
  reject(field: Field, code: string, params?: RefusalParams): null {
    return this.#note(this.#table.positions[field] ?? 0, code, params);
  }

  /** Moves to the next row that holds data. */
  advance(): boolean {
    const { sheet, headings } = this.#table;
    while (++this.#index < sheet.rows.length) {
      const cells = (this.#cells = sheet.rows[this.#index] ?? []);
      const first = cells.findIndex(cellText);
      if (first < 0) continue;
      const text = cellText(cells[first]);
      if (text === headings[first] && headings.every((heading, index) => heading === cellText(cells[index]))) continue;
      const isNote =
        NOT_DATA.test(text) &&
        (this.#required.some((field) => this.#isBlank(field)) ||
          cells.every((cell) => !cellText(cell) || cell === cells[first]));
      if (!isNote) return true;
    }
    return false;
  }

  /** Whether the row has its required cells and none past the header, where a stray separator would put them. */
  checkShape(): boolean {
    const { sheet, headings } = this.#table;
    const before = this.problemCount;
    if (sheet.delimited && this.#cells.length > headings.length) {
      const last = this.#cells.findLastIndex(cellText);
      if (last >= headings.length) this.#note(last, 'sheets.extraCells');
    }
    for (const field of this.#required) if (cellText(this.cell(field)) === '') this.reject(field, 'sheets.blank');
    return this.problemCount === before;
  }

  #note(position: number, code: string, params?: RefusalParams): null {
    if (this.problemCount++ >= LIMITS.problems) return null;
    const { sheet, headings } = this.#table;
    const column = `${sheet.oneOfSeveral ? `${sheet.name}!` : ''}${columnName(position)}`;
    const cell = `${column}${this.number}`;
    const value = cellText(this.#cells[position]).slice(0, 60);
    this.problems.push({
      code,
      params: { cell, row: this.number, column, heading: headings[position] ?? '', value, ...params },
    });
    return null;
  }

  #isBlank(field: Field): boolean {
    const text = cellText(this.cell(field));
    return text === '' || text === '-';
  }

  *#column(field: Field): Generator<Cell | undefined> {
    const { sheet, headerRow, positions } = this.#table;
    for (let index = headerRow + 1; index < sheet.rows.length; index++)
      yield sheet.rows[index]?.[positions[field] ?? -1];
  }

  readonly #askDotsGroup = () => (this.#dotsGroup ??= this.#table.sheet.rows.some((row) => row.some(groupsWithDots)));

  #quantity(cell: Cell | undefined) {
    return parseQuantity(cell, this.#askDotsGroup);
  }

  /** `null` where nothing states a unit and the figures are too small to be won. */
  #unitOf(field: Field): number | null {
    let unit = this.#units.get(field);
    if (unit === undefined) {
      const { columns, headings, positions, answers } = this.#table;
      const least = answers.unit ? SURELY_WON : (columns[field].usuallyAtLeast ?? 0);
      const looksLikeWon = (cell: Cell | undefined) => {
        const quantity = this.#quantity(cell);
        return quantity && !quantity.inWon && Math.abs(quantity.value) >= least;
      };
      unit =
        statedUnit(headings[positions[field] ?? -1] ?? '') ??
        this.#table.unit ??
        (this.#column(field).some(looksLikeWon) ? 1 : (answers.unit ?? null));
      this.#units.set(field, unit);
    }
    return unit;
  }

  #ordersOf(field: Field) {
    const orders = this.#orders.get(field) ?? possibleOrders(this.#column(field));
    this.#orders.set(field, orders);
    return orders;
  }
}
