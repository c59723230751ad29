import { Refusal } from '../refusal.ts';
import { type Reading, readRows, type Row } from '../sheets/rows.ts';
import { type Cell, cellText, LIMITS, type Sheet, type SheetAnswers, type Workbook } from '../sheets/sheet.ts';
import { findTables, guessTable, missingFields, type Table } from '../sheets/table.ts';
import { type DealerTerms, LONGEST_NAME, offerKey, type OfferTerms, type Signup } from './offer.ts';
import {
  billingOf,
  carrierName,
  dataAllowance,
  modelName,
  networkOf,
  OFFER_COLUMNS,
  type OfferField,
  SIGNUP_HEADINGS,
  SIGNUPS_EXPECTED,
  signupsOf,
  storageName,
} from './vocabulary.ts';

export const OFFER_FIELDS = Object.keys(OFFER_COLUMNS) as OfferField[];

export interface PriceSheetReading extends Omit<Reading<never>, 'values'> {
  /** By `offerKey`, in the order of the sheet. */
  offers: Map<string, DealerTerms>;
  /** Headings that mean nothing to the catalogue, so that a misspelt one does not go unnoticed. */
  ignored: string[];
}

/** Reads a sheet with one offer a row. A workbook may have several such sheets, as with one for each carrier. */
export function readPriceSheet(workbook: Workbook, answers: SheetAnswers = {}): PriceSheetReading {
  const reading: PriceSheetReading = { offers: new Map(), problems: [], problemCount: 0, ignored: [] };
  // A worksheet with most of a header is refused, not passed over: its offers would be withdrawn unnoticed.
  const meant = workbook.sheets.filter((sheet) => Object.keys(guessTable(sheet, OFFER_COLUMNS).positions).length >= 4);
  for (const sheet of meant) findTables({ ...workbook, sheets: [sheet] }, OFFER_COLUMNS, answers);

  for (const table of findTables(workbook, OFFER_COLUMNS, answers)) {
    const carrier = table.positions.carrier === undefined ? carrierOfTable(table) : '';
    const { problems, problemCount } = readRows(table, (row) => {
      const signups = row.choice('signup', signupsOf, SIGNUPS_EXPECTED) ?? [];
      const terms = readTerms(row, carrier, signups[0] ?? 'new');
      for (const signup of signups) {
        const offer = signup === terms.signup ? terms : { ...terms, signup };
        if (!addOffer(reading.offers, offer)) row.reject('plan', 'catalog.repeatedOffer');
      }
    });
    reading.problems.push(...problems);
    reading.problemCount += problemCount;
    const used = new Set(Object.values(table.positions).map((position) => table.headings[position]));
    reading.ignored.push(...table.headings.filter((heading) => heading && !used.has(heading)));
  }
  return reading;
}

/** Whether it has a header for one offer a row, whatever its cells may look like. */
export function isPriceList(sheet: Sheet): boolean {
  return missingFields(guessTable(sheet, OFFER_COLUMNS)).length === 0;
}

/** False where the sheet already has this offer on other terms. */
export function addOffer(offers: Map<string, DealerTerms>, offer: DealerTerms): boolean {
  const key = offerKey(offer);
  const earlier = offers.get(key);
  if (earlier) return changedFields(earlier, earlier.rebate, offer).length === 0;
  if (offers.size >= LIMITS.rows) throw new Refusal('sheets.tooManyRows', { limit: LIMITS.rows });
  offers.set(key, offer);
  return true;
}

const COMPARED_FIELDS = OFFER_FIELDS.filter(
  (field) => !['carrier', 'model', 'storage', 'plan', 'signup'].includes(field),
);

/** How two offers with one key differ. */
export function changedFields(before: OfferTerms, rebate: DealerTerms['rebate'], after: DealerTerms): OfferField[] {
  return COMPARED_FIELDS.filter((field) => (field === 'rebate' ? rebate : before[field]) !== after[field]);
}

/** Offers as rows that `readPriceSheet` reads back unchanged. */
export function priceSheetRows(offers: readonly Partial<DealerTerms>[], fields: OfferField[]): Cell[][] {
  const heading = (field: OfferField) =>
    `${OFFER_COLUMNS[field].aliases[0]}${OFFER_COLUMNS[field].atMost ? '(원)' : ''}`;
  const cell = (offer: Partial<DealerTerms>, field: OfferField) =>
    field === 'signup' && offer.signup ? SIGNUP_HEADINGS[offer.signup] : (offer[field] ?? null);
  return [fields.map(heading), ...offers.map((offer) => fields.map((field) => cell(offer, field)))];
}

/** On one line, with single spaces. */
export function readName<Field extends string>(row: Row<Field>, field: Field): string {
  const text = row.text(field, LONGEST_NAME);
  return /[^\S ]| {2}/.test(text) ? text.replace(/\s+/g, ' ') : text;
}

/** The one network that a sheet's name or title mentions. */
export function networkNamedIn(cells: Cell[]): string | undefined {
  const words = cells.flatMap((cell) => cellText(cell).split(/[\s_()[\],/-]+/));
  const [network, ...others] = new Set(words.flatMap((word) => networkOf(word) ?? []));
  return others.length === 0 ? network : undefined;
}

export function billingOfPlan(plan: string): DealerTerms['billing'] {
  return /선불|prepaid/i.test(plan) ? 'prepaid' : 'postpaid';
}

function carrierOfTable({ sheet, headerRow }: Table): string {
  const carrier = networkNamedIn([sheet.name]) ?? networkNamedIn(sheet.rows.slice(0, headerRow).flat());
  if (!carrier) throw new Refusal('sheets.missingColumns', { columns: '통신사 / carrier', row: headerRow + 1 });
  return carrier;
}

function readTerms(row: Row<OfferField>, sheetCarrier: string, signup: Signup): DealerTerms {
  const unsigned = (field: OfferField) => {
    const amount = row.amount(field);
    return amount !== null && amount < 0 ? row.reject(field, 'catalog.negative') : amount;
  };
  const name = (field: OfferField, tidy: (text: string) => string) =>
    row.repeated(field, () => tidy(readName(row, field)));
  const carrier = sheetCarrier || name('carrier', carrierName);
  const plan = name('plan', String);
  const terms: DealerTerms = {
    carrier,
    model: name('model', modelName),
    storage: name('storage', storageName),
    plan,
    monthlyFee: unsigned('monthlyFee'),
    signup,
    price: unsigned('price'),
    carrierSubsidy: unsigned('carrierSubsidy'),
    shopSubsidy: row.amount('shopSubsidy'),
    billing: row.choice('billing', billingOf, '선불 (prepaid), 후불 (postpaid)') ?? billingOfPlan(plan),
    contractDiscount: unsigned('contractDiscount'),
    data: row.repeated('data', () => row.choice('data', dataAllowance, '11GB, 500MB, 무제한 (unlimited)')),
    simFee: unsigned('simFee'),
    rebate: row.amount('rebate'),
  };
  if (!carrier) row.reject('carrier', 'sheets.blank');
  // A price with no model is a merged cell that lost its value, not a SIM-only offer.
  if (terms.price && !row.text('model')) row.reject('price', 'catalog.priceWithoutModel');
  return terms;
}
