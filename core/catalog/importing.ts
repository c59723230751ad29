import { hash } from 'node:crypto';
import type { Day } from '../calendar.ts';
import type { Context } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { readWorkbook } from '../sheets/read.ts';
import { cellText, type Sheet, type Workbook } from '../sheets/sheet.ts';
import { idOf } from '../store/kind.ts';
import type { Transaction } from '../store/transaction.ts';
import { catalogueOf, newestFirst, sheetsInForce } from './catalogue.ts';
import { guessLayout, headerTop } from './dealer-header.ts';
import type { DealerLayout } from './dealer-layout.ts';
import { readDealerSheet } from './dealer-sheet.ts';
import type { ImportRequest } from './import-request.ts';
import { BY_HAND, type DealerTerms } from './offer.ts';
import { packOffers, PAGE_SIZE } from './pages.ts';
import { changedFields, isPriceList, readPriceSheet } from './price-sheet.ts';
import { dealer, offerEdit, pricePage, type PriceSheet, priceSheet } from './records.ts';

const PAGES_PER_TRANSACTION = 20;
/** How many earlier sheets of a source are kept to go back to. */
const SHEETS_KEPT = 7;
const EXAMPLES = 100;

export interface Difference {
  before: DealerTerms | null;
  after: DealerTerms | null;
  fields: (keyof DealerTerms)[];
}

/** Says what an import would change, and changes nothing. */
export async function previewImport(request: ImportRequest, context: Context) {
  const workbook = await readWorkbook(request);
  const { layout, sheet } = layoutFor(workbook, request, context);
  const matrix = layout && sheet ? { layout, ...cornerOf(sheet, layout) } : null;
  try {
    const { offers, problems, problemCount, ignored } = readOffers(workbook, layout, request);
    const all = [...offers.values()];
    return {
      encoding: workbook.encoding,
      matrix,
      problems,
      problemCount,
      result: {
        ...compare(offers, request, context),
        ignored,
        plansWithoutFee: [
          ...new Set(all.filter((offer) => offer.monthlyFee === null).map((offer) => offer.plan)),
        ].slice(0, EXAMPLES),
        aboveThePrice: all.filter(isSupportAbovePrice).length,
      },
    };
  } catch (error) {
    // A matrix that does not fit its layout comes back with its corner, for the person to map again.
    if (!matrix || !(error instanceof Refusal)) throw error;
    return {
      encoding: workbook.encoding,
      matrix,
      problems: [{ code: error.code, params: error.params }],
      problemCount: 1,
      result: null,
    };
  }
}

/** Replaces a source's offers from the effective day on, wholly or not at all. */
export async function applyImport(request: ImportRequest, context: Context) {
  const workbook = await readWorkbook(request);
  const { layout, guessed } = layoutFor(workbook, request, context);
  if (guessed) throw new Refusal('catalog.needsLayout');
  const {
    offers,
    ignored,
    problems: [problem],
  } = readOffers(workbook, layout, request);
  if (problem) throw new Refusal(problem);

  const { differences: _, ...counts } = compare(offers, request, context);
  const sheet = await publish([...offers.values()], request.source, request.effectiveOn ?? context.today, context);
  if (layout) await context.write((tx) => tx.put(dealer, { name: request.source, layout }));
  return { sheet, ignored, ...counts };
}

/** Returns the id of the new sheet, or null where the one in force is already this. */
export async function publish(
  offers: DealerTerms[],
  source: string,
  effectiveOn: Day,
  context: Context,
): Promise<string | null> {
  const { store, write, progress, today } = context;
  const pages = await Promise.all(
    Array.from({ length: Math.ceil(offers.length / PAGE_SIZE) }, (_, number) =>
      packOffers(offers.slice(number * PAGE_SIZE, (number + 1) * PAGE_SIZE)),
    ),
  );
  const digest = hash('sha256', pages.map((page) => hash('sha256', page)).join());
  const current = sheetsInForce(store, effectiveOn).find((sheet) => sheet.source === source);
  const isEdited = store.all(offerEdit).some((edit) => edit.sheet === current?.id);
  if (current?.digest === digest && current.effectiveOn === effectiveOn && !isEdited) return null;

  const earlier = store.all(priceSheet).filter((sheet) => sheet.source === source);
  const sequence = Math.max(0, ...earlier.map((sheet) => sheet.sequence)) + 1;
  const id = hash('sha256', JSON.stringify([source, effectiveOn, sequence, digest])).slice(0, 24);
  const sheet = {
    id,
    source,
    effectiveOn,
    sequence,
    digest,
    offerCount: offers.length,
    pageCount: pages.length,
    undone: false,
  };
  try {
    for (let first = 0; first < pages.length; first += PAGES_PER_TRANSACTION) {
      progress(first, pages.length);
      await write((tx) => {
        if (first === 0) tx.put(priceSheet, sheet);
        for (const [index, page] of pages.slice(first, first + PAGES_PER_TRANSACTION).entries()) {
          tx.put(pricePage, { sheet: id, number: first + index, offers: page });
        }
      });
    }
  } catch (error) {
    await write((tx) => removeSheet(tx, sheet));
    throw error;
  }

  const inForce = sheetsInForce(store, today).map((each) => each.id);
  const past = earlier.filter((each) => each.effectiveOn <= today && !inForce.includes(each.id)).sort(newestFirst);
  for (const old of past.slice(SHEETS_KEPT)) await write((tx) => removeSheet(tx, old));
  return id;
}

function removeSheet(tx: Transaction, { id, pageCount }: PriceSheet): void {
  const edits = tx.store.all(offerEdit).filter((edit) => edit.sheet === id);
  for (const edit of edits) tx.remove(offerEdit, edit.id);
  for (let number = 0; number < pageCount; number++) tx.remove(pricePage, idOf(pricePage, { sheet: id, number }));
  tx.remove(priceSheet, id);
}

/** A sheet is read as a matrix if it looks like one: by the given layout, else the dealer's saved one, else a guess. */
function layoutFor(workbook: Workbook, request: ImportRequest, { store }: Context) {
  if (request.source === BY_HAND) throw new Refusal('catalog.reservedSource', { name: BY_HAND });
  const sheet = workbook.sheets.find((each) => !isPriceList(each) && guessLayout(each));
  const known = sheet && (request.layout ?? store.get(dealer, request.source)?.layout);
  const layout = known ?? (sheet && guessLayout(sheet));
  return { sheet, layout: layout && { ...layout, unit: request.unit ?? layout.unit }, guessed: sheet && !known };
}

function readOffers(workbook: Workbook, layout: DealerLayout | undefined, request: ImportRequest) {
  const reading = layout ? readDealerSheet(workbook, layout) : readPriceSheet(workbook, request);
  // Publishing an empty sheet would withdraw everything.
  if (reading.offers.size === 0 && reading.problemCount === 0) throw new Refusal('catalog.noOffers');
  return reading;
}

/** The top left of a matrix, from its header down, and a fresh guess in case the saved layout no longer fits. */
function cornerOf(sheet: Sheet, layout: DealerLayout) {
  const top = Math.max(0, headerTop(sheet, layout));
  const rows = sheet.rows.slice(top, top + layout.header.length + 3);
  const corner = rows.map((row) =>
    Array.from({ length: layout.side.length + 4 }, (_, column) => cellText(row[column]).slice(0, 300)),
  );
  return { corner, guess: guessLayout(sheet) };
}

function compare(
  offers: Map<string, DealerTerms>,
  { source, effectiveOn }: ImportRequest,
  { desk, store, today }: Context,
) {
  const current = sheetsInForce(store, effectiveOn ?? today).find((sheet) => sheet.source === source);
  const later = sheetsInForce(store, today).find(
    (sheet) => sheet.source === source && sheet.effectiveOn > (effectiveOn ?? today),
  );
  if (later) throw new Refusal('catalog.laterSheet', { date: later.effectiveOn });

  const found = { changed: [] as Difference[], withdrawn: [] as Difference[], added: [] as Difference[] };
  const counts = { changed: 0, withdrawn: 0 };
  const known = new Set<DealerTerms>();
  for (const page of current ? catalogueOf(desk).pagesOf(current) : []) {
    for (const [index, offer] of page.offers.entries()) {
      const rebate = page.rebates[index] ?? null;
      // An id is the source and the key, and stays what it was if the offer is renamed in the grid.
      const after = offers.get(offer.id.slice(source.length + 1)) ?? null;
      const fields = after ? changedFields(offer, rebate, after) : [];
      if (after) known.add(after);
      if (after && fields.length === 0) continue;
      const change = after ? 'changed' : 'withdrawn';
      if (counts[change]++ < EXAMPLES) found[change].push({ before: { ...offer, rebate }, after, fields });
    }
  }
  for (const after of offers.values()) {
    if (found.added.length === EXAMPLES) break;
    if (!known.has(after)) found.added.push({ before: null, after, fields: [] });
  }
  return {
    added: offers.size - known.size,
    ...counts,
    unchanged: known.size - counts.changed,
    differences: Object.values(found).flat(),
  };
}

function isSupportAbovePrice({ price, carrierSubsidy, shopSubsidy }: DealerTerms): boolean {
  return price !== null && (carrierSubsidy ?? 0) + (shopSubsidy ?? 0) > price;
}
