import { Refusal } from '../refusal.ts';
import { NOT_DATA, readRows, type Row } from '../sheets/rows.ts';
import { type Sheet, SheetAnswers, type Workbook } from '../sheets/sheet.ts';
import { type Table, unitAbove } from '../sheets/table.ts';
import { headerTop, type MatrixColumn, readHeader, signupRow } from './dealer-header.ts';
import type { DealerLayout } from './dealer-layout.ts';
import type { DealerTerms } from './offer.ts';
import { addOffer, billingOfPlan, networkNamedIn, type PriceSheetReading, readName } from './price-sheet.ts';
import { carrierName, modelName, OFFER_COLUMNS, storageName } from './vocabulary.ts';

const NOT_SOLD = /^([x×✕]|불가|개통\s*불가|단종|품절)$/i;

type Device = Pick<DealerTerms, 'carrier' | 'model' | 'storage' | 'price' | 'carrierSubsidy'>;

/** Reads a matrix, with models down and plans and sign-up types across, as one offer a cell. */
export function readDealerSheet(workbook: Workbook, layout: DealerLayout): PriceSheetReading {
  const sheets = workbook.sheets.filter((sheet) => signupRow(sheet) >= 0);
  if (sheets.length === 0) throw new Refusal('catalog.notAMatrix');
  const reading: PriceSheetReading = { offers: new Map(), problems: [], problemCount: 0, ignored: [] };

  for (const sheet of sheets) {
    const unit = SheetAnswers.shape.unit
      .catch(undefined)
      .parse(unitAbove(sheet, headerTop(sheet, layout)) ?? layout.unit);
    const { top, columns } = readHeader(sheet, layout, unit);
    const plans = [...Map.groupBy(columns, ({ carrier, plan }) => `${carrier}|${plan}`).values()];
    const sheetCarrier = (sheets.length > 1 && networkNamedIn([sheet.name])) || layout.carrier;
    let above: Device | undefined;

    const { problems, problemCount } = readRows(tableOf(sheet, layout, top, columns, unit), (row) => {
      // A line that only names a series, such as 갤럭시 S 시리즈, offers nothing.
      if (columns.every(({ index }) => [row.text('model'), ''].includes(row.text(String(index))))) return;
      if (NOT_DATA.test(row.text('model'))) return;
      const device = (above = readDevice(row, above));
      for (const plan of plans) {
        for (const { offer, cell } of offersOfPlan(
          row,
          { ...device, carrier: device.carrier || sheetCarrier },
          plan,
          layout,
        )) {
          if (!addOffer(reading.offers, offer)) row.reject(cell, 'catalog.repeatedOffer');
        }
      }
    });
    reading.problems.push(...problems);
    reading.problemCount += problemCount;
  }
  return reading;
}

/** Side columns go by their role, and the matrix's by their index. */
function tableOf(
  sheet: Sheet,
  layout: DealerLayout,
  top: number,
  matrix: MatrixColumn[],
  unit: SheetAnswers['unit'],
): Table {
  const table: Table = {
    sheet: { ...sheet, delimited: false },
    columns: { ...OFFER_COLUMNS, plan: { aliases: [] }, signup: { aliases: [] } },
    headerRow: top + layout.header.length - 1,
    headings: layout.side.map(({ heading }) => heading),
    positions: Object.fromEntries(layout.side.map(({ role }, index) => [role, index])),
    // Dealers write 만원 above a sheet whose prices are in won, so it holds only for figures too small to be won.
    unit: undefined,
    answers: { unit },
  };
  for (const { index, heading, amount } of matrix) {
    table.columns[index] = OFFER_COLUMNS[amount];
    table.positions[index] = index;
    table.headings[index] = heading;
  }
  return table;
}

/** A model or a carrier left blank continues the one above, as a merged cell would. */
function readDevice(row: Row<string>, above: Device | undefined): Device {
  const [model, storage] = [readName(row, 'model'), readName(row, 'storage')];
  if (!model && !(above && storage)) row.reject('model', 'sheets.blank');
  return {
    carrier: readName(row, 'carrier') || (above?.carrier ?? ''),
    model: model ? modelName(model) : (above?.model ?? ''),
    storage: storageName(storage),
    price: readAmount(row, 'price', 'price'),
    carrierSubsidy: readAmount(row, 'carrierSubsidy', 'carrierSubsidy'),
  };
}

function readAmount(row: Row<string>, cell: string, field: keyof DealerTerms): number | null {
  const amount = row.amount(cell);
  const signed = field === 'rebate' || field === 'shopSubsidy';
  return !signed && amount !== null && amount < 0 ? row.reject(cell, 'catalog.negative') : amount;
}

function* offersOfPlan(row: Row<string>, device: Device, columns: MatrixColumn[], { margin }: DealerLayout) {
  const cells = columns.map((column) => {
    const cell = String(column.index);
    const sold = !NOT_SOLD.test(row.text(cell));
    return { ...column, cell, sold, value: sold ? readAmount(row, cell, column.amount) : null };
  });

  for (const signup of new Set(columns.flatMap(({ signups }) => signups))) {
    const relevant = cells.filter(({ signups }) => signups.length === 0 || signups.includes(signup));
    const [first] = relevant;
    if (!first || relevant.some(({ sold }) => !sold)) continue;
    const carrier = first.carrier || device.carrier;
    if (!carrier) throw new Refusal('catalog.noCarrier');

    const offer: DealerTerms = {
      ...device,
      carrier: carrierName(carrier),
      plan: first.plan,
      monthlyFee: first.monthlyFee,
      signup,
      shopSubsidy: null,
      billing: billingOfPlan(first.plan),
      contractDiscount: null,
      data: null,
      simFee: null,
      rebate: null,
    };
    for (const [amount, [given, ...again]] of Map.groupBy(relevant, (cell) => cell.amount)) {
      offer[amount] = given?.value ?? offer[amount];
      const clash = again.find(({ value }) => value !== given?.value);
      if (clash) row.reject(clash.cell, 'catalog.repeatedOffer');
    }
    if (offer.rebate !== null && margin !== null) offer.shopSubsidy ??= Math.max(0, offer.rebate - margin);
    yield { offer, cell: first.cell };
  }
}
