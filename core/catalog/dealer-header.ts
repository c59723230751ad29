import { Refusal } from '../refusal.ts';
import { parseQuantity } from '../sheets/amounts.ts';
import { cellText, columnName, fold, type Sheet } from '../sheets/sheet.ts';
import { HEADER_SEARCH_ROWS, headingMatcher } from '../sheets/table.ts';
import { CELL_ROLES, type DealerLayout, SIDE_ROLES } from './dealer-layout.ts';
import { LONGEST_NAME, type Signup } from './offer.ts';
import { networkNamedIn } from './price-sheet.ts';
import { networkOf, OFFER_COLUMNS, SIGNUPS_EXPECTED, signupsOf } from './vocabulary.ts';

const fieldOf = headingMatcher(OFFER_COLUMNS);
const amountOf = (heading: string) => CELL_ROLES.find((role) => role === fieldOf(heading));
/** `5G 슬림 (55,000원)`. A bare figure is part of the name, as in `5G 베이직 49`. */
const PLAN_WITH_FEE = /^(.+?)[\s/]*[\s(/](?:월 ?)?(\d{1,3},\d{3}원?|[\d.]+만?원)\)?$/;

const REMARKS = /^(비\s*고|메모|참고|remarks?|notes?)$/i;

/** What the header says of one column of the matrix. */
export interface MatrixColumn {
  index: number;
  heading: string;
  carrier: string;
  plan: string;
  monthlyFee: number | null;
  /** None where the amount holds for the whole plan, as a carrier subsidy does. */
  signups: readonly Signup[];
  amount: DealerLayout['cells'];
}

/** The index of the header row that has sign-up types across it, or -1 in a sheet that is no matrix. */
export function signupRow({ rows }: Sheet): number {
  return rows.slice(0, HEADER_SEARCH_ROWS).findIndex((row) => {
    const named = row.map(cellText).filter((text) => text !== '10' && signupsOf(text));
    return named.length >= 2;
  });
}

/** A first guess for a person to confirm, or nothing where the sheet is no matrix. */
export function guessLayout(sheet: Sheet): DealerLayout | undefined {
  const anchor = signupRow(sheet);
  const anchorCells = sheet.rows[anchor]?.map(cellText) ?? [];
  let first = anchorCells.findIndex((text) => signupsOf(text));
  if (first < 1) return undefined;
  // A plan's own subsidy column comes before each plan's sign-up types, so its heading repeats.
  while (
    first > 1 &&
    amountOf(anchorCells[first - 1] ?? '') &&
    anchorCells.includes(anchorCells[first - 1] ?? '', first)
  )
    first--;

  const roleOf = (index: number): DealerLayout['header'][number] | undefined => {
    const row = sheet.rows[index] ?? [];
    const cells = row.slice(first).map(cellText).filter(Boolean);
    const isTitle = cellText(row[0]) === cells[0] || cells.some((text) => /단위|unit:/i.test(text));
    if (cells.length === 0 || isTitle) return undefined;
    if (cells.every(amountOf)) return 'amount';
    if (cells.every(networkOf)) return 'carrier';
    const figures = cells.filter((text) => parseQuantity(text, () => false) !== undefined);
    return figures.length * 2 >= cells.length ? 'monthlyFee' : 'plan';
  };
  const header: DealerLayout['header'] = ['signup'];
  for (let role; (role = roleOf(anchor - header.length)) && !header.includes(role);) header.unshift(role);
  const top = anchor - header.length + 1;
  for (let role; (role = roleOf(top + header.length)) && !header.includes(role);) {
    // Figures under the sign-up types are the first model's, unless they follow a plan row there.
    if (role === 'monthlyFee' && (header.at(-1) !== 'plan' || !isBlankOrHeading(sheet, top + header.length, first)))
      break;
    header.push(role);
  }

  const side = Array.from({ length: first }, (_, column) => {
    const heading = sideHeading(sheet, top, header.length, column);
    return { role: SIDE_ROLES.find((role) => role === fieldOf(heading)) ?? 'skip', heading };
  });
  if (side[0] && !side.some(({ role }) => role === 'model')) side[0].role = 'model';
  const carrier = networkNamedIn([sheet.name, ...sheet.rows.slice(0, top).flat()]) ?? '';
  // A cell taken for a rebate stays hidden from customers, which is the safe way to be wrong.
  return { header, side, cells: 'rebate', carrier, unit: null, margin: null, fees: {} };
}

/** Finds a saved layout in today's sheet, and refuses a sheet that no longer fits it. */
export function readHeader(
  sheet: Sheet,
  layout: DealerLayout,
  unit: number | undefined,
): { top: number; columns: MatrixColumn[] } {
  const { header, side } = layout;
  if (!header.includes('plan') || !header.includes('signup') || !side.some(({ role }) => role === 'model')) {
    throw new Refusal('catalog.layoutIncomplete');
  }
  const top = headerTop(sheet, layout);
  if (top < 0) throw new Refusal('catalog.notAMatrix');
  side.forEach(({ heading }, column) => {
    const amongSignups = cellText(sheet.rows[top + header.indexOf('signup')]?.[column]);
    const found = signupsOf(amongSignups) ? amongSignups : sideHeading(sheet, top, header.length, column);
    const same = fold(found) === fold(heading) || (fieldOf(found) && fieldOf(found) === fieldOf(heading));
    if (!same) throw new Refusal('catalog.layoutChanged', { column: columnName(column), heading, found });
  });

  const rows = sheet.rows.slice(top, top + header.length);
  const width = Math.max(...rows.map((row) => row.findLastIndex(cellText) + 1));
  const columns: MatrixColumn[] = [];
  let texts = header.map(() => '');
  for (let index = side.length; index < width; index++) {
    const own = rows.map((row) => cellText(row[index]).replace(/\s+/g, ' '));
    if (!own.some(Boolean) || own.some((text) => REMARKS.test(text))) continue;
    // CSV and pasted cells keep a merged heading only in its first column, until a row above it starts anew.
    const start = own.findIndex(Boolean);
    texts = own.map((text, level) => (level < start ? (texts[level] ?? '') : text));
    const said = (role: (typeof header)[number]) => texts[header.indexOf(role)] ?? '';
    const bad = (role: (typeof header)[number], code: `${string}.${string}`) => {
      const row = top + header.indexOf(role) + 1;
      return new Refusal(code, {
        row,
        column: columnName(index),
        heading: said('plan'),
        value: said(role),
        expected: SIGNUPS_EXPECTED,
        limit: LONGEST_NAME,
      });
    };

    const signups = signupsOf(said('signup'));
    const planAmount = amountOf(said('signup'));
    if (!signups && !planAmount) {
      if (!said('signup') || said('signup') === said('plan')) continue;
      throw bad('signup', 'sheets.notAChoice');
    }
    const [, plan = said('plan'), feeInName] = PLAN_WITH_FEE.exec(said('plan').slice(0, 300)) ?? [];
    if (!plan) throw bad('plan', 'sheets.blank');
    if (plan.length > LONGEST_NAME) throw bad('plan', 'sheets.tooLong');
    const fee = parseQuantity(said('monthlyFee') || feeInName, () => true);
    if (fee === undefined || (fee && fee.value < 0)) throw bad('monthlyFee', 'sheets.notAnAmount');
    const feeUnit = !fee || fee.inWon || fee.value >= 1_000 ? 1 : unit;
    if (!feeUnit) throw bad('monthlyFee', 'sheets.unclearUnit');
    columns.push({
      index,
      heading: texts.filter(Boolean).join(' · '),
      carrier: said('carrier'),
      plan,
      monthlyFee: fee
        ? Math.round(fee.value * feeUnit)
        : Object.hasOwn(layout.fees, plan)
          ? (layout.fees[plan] ?? null)
          : null,
      signups: signups ?? [],
      amount: planAmount ?? amountOf(said('amount')) ?? layout.cells,
    });
  }
  return { top, columns };
}

/** The index of the first header row, below zero where the layout does not fit. */
export function headerTop(sheet: Sheet, { header }: DealerLayout): number {
  return signupRow(sheet) - Math.max(0, header.indexOf('signup'));
}

function sideHeading({ rows }: Sheet, top: number, depth: number, column: number): string {
  const texts = rows.slice(top, top + depth).map((row) => cellText(row[column]));
  return (
    texts.findLast((text) => SIDE_ROLES.some((role) => role === fieldOf(text))) ??
    texts.findLast(Boolean) ??
    ''
  ).slice(0, 300);
}

function isBlankOrHeading({ rows }: Sheet, row: number, width: number): boolean {
  return (rows[row] ?? []).slice(0, width).every((cell) => !cellText(cell) || fieldOf(cellText(cell)));
}
