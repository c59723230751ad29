import { type Cell, cellText, DAY_ORDERS, type DayOrder } from './sheet.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME_OF_DAY = /[t\s,]+(오[전후]\s*)?\d{1,2}:\d{2}.*$/;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);

/** `YYYY-MM-DD` under each order of day, month and year that makes the cell a real date. */
export type DayReadings = Partial<Record<DayOrder, string>>;

/** Reads `2027-01-02`, `2027. 1. 2.`, `2027년 1월 2일`, `20270102`, `2 Jan 2027`, `02/01/27` and Excel's day numbers. */
export function dayReadings(cell: Cell | undefined): DayReadings {
  const text = plain(cell).replace(TIME_OF_DAY, '');
  if (/^\d{5}(\.\d+)?$/.test(text)) {
    return certain(new Date(EXCEL_EPOCH + Math.floor(Number(text)) * 86_400_000).toISOString().slice(0, 10));
  }
  const compact = /^(\d{4}|\d{2})(\d{2})(\d{2})$/.exec(text);
  if (compact) return certain(isoDay(compact[1], compact[2], compact[3]));

  const figures = text.match(/\d+/g) ?? [];
  const [a = '', b = '', c = ''] = figures;
  const month = namedMonth(text);
  if (month && figures.length === 2) return certain(a.length === 4 ? isoDay(a, month, b) : isoDay(b, month, a));
  if (figures.length !== 3) return {};
  if (a.length === 4 || /[년年]/.test(text)) return certain(isoDay(a, b, c));
  return { ymd: isoDay(a, b, c), dmy: isoDay(c, b, a), mdy: isoDay(c, a, b) };
}

/** `YYYY-MM` or `YYYY`, for a date that stops at the month or the year. */
export function parsePeriod(cell: Cell | undefined): string | undefined {
  const text = plain(cell);
  const figures = /^((?:19|20)\d\d)(\d\d)$/.exec(text)?.slice(1) ?? text.match(/\d+/g) ?? [];
  const year = figures.find((figure) => /^(19|20)\d\d$/.test(figure));
  const named = namedMonth(text);
  if (!year || figures.length > (named ? 1 : 2)) return undefined;
  const month = named ?? figures.toSpliced(figures.indexOf(year), 1)[0];
  return month ? isoDay(year, month, '1')?.slice(0, 7) : year;
}

/** The orders that no date in a column rules out: one `25/12/2026` settles them all. */
export function possibleOrders(cells: Iterable<Cell | undefined>): DayOrder[] {
  let orders = [...DAY_ORDERS];
  for (const cell of cells) {
    const readings = dayReadings(cell);
    if (DAY_ORDERS.some((order) => readings[order])) orders = orders.filter((order) => readings[order]);
  }
  return orders.length > 0 ? orders : [...DAY_ORDERS];
}

function plain(cell: Cell | undefined): string {
  return cellText(cell).normalize('NFKC').toLowerCase();
}

function namedMonth(text: string): string | undefined {
  const index = MONTHS.findIndex((name) => text.includes(name));
  return index < 0 ? undefined : String(index + 1);
}

function certain(day: string | undefined): DayReadings {
  return { ymd: day, dmy: day, mdy: day };
}

function isoDay(year = '', month = '', day = ''): string | undefined {
  // Two-digit years turn at 50: birthdays fall before it and visas end after it.
  const fullYear = year.length === 2 ? `${Number(year) < 50 ? 20 : 19}${year}` : year;
  const iso = `${fullYear}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return /^(19|2[01])\d\d-\d\d-\d\d$/.test(iso) && new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}
