// The catalogue as a manager edits it.
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { type Context, nothing, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { idOf } from '../store/kind.ts';
import { catalogueOf, sheetsInForce } from './catalogue.ts';
import { devicesOf, matchesOf, OfferFilter } from './lookup.ts';
import { BY_HAND, DealerTerms, GRID_PAGE, isStale, type Offer } from './offer.ts';
import { offerEdit } from './records.ts';

/** `rebate` is there for a manager only. */
export type GridRow = Offer & { rebate?: number | null };

async function rowsFor({ desk, may }: Context) {
  const { offers, rebates } = (await catalogueOf(desk).load()).current();
  const showRebates = may('manage');
  const rowAt = (position: number): GridRow | never[] => {
    const offer = offers[position];
    return offer ? { ...offer, ...(showRebates && { rebate: rebates[position] ?? null }) } : [];
  };
  return { offers, rowAt };
}

export const gridOperations = {
  grid: operation({
    input: OfferFilter.extend({ page: z.int().min(0).default(0) }),
    permission: 'serve',
    async run({ page, ...filter }, context) {
      const { offers, rowAt } = await rowsFor(context);
      const rows: GridRow[] = [];
      let total = 0;
      for (const positions of matchesOf(offers, filter)) {
        const skipped = Math.max(0, page * GRID_PAGE - total);
        if (rows.length < GRID_PAGE)
          rows.push(...positions.slice(skipped, skipped + GRID_PAGE - rows.length).flatMap(rowAt));
        total += positions.length;
      }
      return { page, total, rows };
    },
  }),

  list: operation({
    input: nothing,
    permission: 'serve',
    background: true,
    run: (_, { desk }) => catalogueOf(desk).current().offers,
  }),

  devices: operation({
    input: nothing,
    permission: 'serve',
    async run(_, context) {
      const devices = devicesOf((await rowsFor(context)).offers);
      return devices.map(({ carrier, model, storage }) => ({ carrier, model, storage }));
    },
  }),

  /** The sheets that offers now come from. */
  sources: operation({
    input: nothing,
    permission: 'serve',
    run: (_, { store, today }) =>
      sheetsInForce(store, today).map((sheet) => ({
        name: sheet.source,
        effectiveOn: sheet.effectiveOn,
        stale: isStale(sheet, today),
      })),
  }),

  add: operation({
    input: DealerTerms,
    permission: 'manage',
    async run(terms, { write, today }) {
      const offer = randomUUID();
      await write((tx) => tx.put(offerEdit, { ...terms, sheet: '', offer, editedOn: today, withdrawn: false }));
      return offer;
    },
  }),

  /** Changes offers, withdraws them or brings them back, all in one transaction. */
  edit: operation({
    input: z
      .array(DealerTerms.partial().extend({ id: z.string(), source: z.string(), withdrawn: z.boolean().optional() }))
      .max(5000),
    permission: 'manage',
    async run(edits, context) {
      const { store, write, today } = context;
      const { offers, rowAt } = await rowsFor(context);
      const wanted = new Set(edits.map(({ id }) => id));
      const rows = new Map(
        offers.flatMap((offer, position) => (wanted.has(offer.id) ? rowAt(position) : [])).map((row) => [row.id, row]),
      );
      const sheets = new Map(sheetsInForce(store, today).map(({ source, id }) => [source, id])).set(BY_HAND, '');
      await write((tx) => {
        for (const { id: offer, source, ...changes } of edits) {
          const sheet = sheets.get(source);
          const before = store.get(offerEdit, idOf(offerEdit, { sheet, offer })) ?? rows.get(offer);
          if (!before || sheet === undefined) throw new Refusal('catalog.offerGone');
          tx.put(offerEdit, { withdrawn: false, rebate: null, ...before, ...changes, sheet, offer, editedOn: today });
        }
      });
    },
  }),

  /** A workbook that imports back as it is. Rebates stay out unless asked for, since such a file gets passed on. */
  export: operation({
    input: OfferFilter.extend({ rebates: z.boolean().default(false) }),
    permission: 'manage',
    background: true,
    async run({ rebates, ...filter }, context) {
      const { OFFER_FIELDS, priceSheetRows } = await import('./price-sheet.ts');
      const { writeWorkbook } = await import('../sheets/write.ts');
      const { offers, rowAt } = await rowsFor(context);
      const fields = OFFER_FIELDS.filter((field) => rebates || field !== 'rebate');
      const rows = priceSheetRows([...matchesOf(offers, filter)].flat().flatMap(rowAt), fields);
      return writeWorkbook([{ name: context.today, rows }]);
    },
  }),
};
