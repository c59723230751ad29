import { z } from 'zod';
import { area } from '../area.ts';
import { MINUTE } from '../calendar.ts';
import { byId, nothing, operation } from '../operation.ts';
import { catalogueOf, isComplete, newestFirst, sheetsInForce } from './catalogue.ts';
import { gridOperations } from './grid.ts';
import { ImportRequest } from './import-request.ts';
import { addOns, findOffers, OfferFilter } from './lookup.ts';
import { AddOn, MAIN_SOURCE } from './offer.ts';
import { addOn, dealer, offerEdit, pricePage, priceSheet } from './records.ts';

type SheetState = 'inForce' | 'scheduled' | 'incomplete' | 'replaced' | 'undone';

const importing = () => import('./importing.ts');

export const catalog = area({
  name: 'catalog',
  kinds: [priceSheet, pricePage, offerEdit, addOn, dealer],
  sample: async (context) => (await import('./sample.ts')).addSampleCatalogue(context),
  // Reads ahead, so that a sheet which arrives by sync or takes effect at midnight is ready for the first quote.
  start: (desk) => desk.every(MINUTE, () => catalogueOf(desk).load()),

  operations: {
    ...gridOperations,

    offers: operation({
      input: OfferFilter.extend({ limit: z.int().min(1).max(500).default(50) }),
      permission: 'serve',
      async run(filter, { desk }) {
        await catalogueOf(desk).load();
        return findOffers(desk, filter);
      },
    }),

    preview: operation({
      input: ImportRequest,
      permission: 'manage',
      background: true,
      run: async (request, context) => (await importing()).previewImport(request, context),
    }),

    import: operation({
      input: ImportRequest,
      permission: 'manage',
      background: true,
      run: async (request, context) => (await importing()).applyImport(request, context),
    }),

    sheets: operation({
      input: nothing,
      permission: 'serve',
      run(_, { store, today }) {
        const inForce = sheetsInForce(store, today);
        return store
          .all(priceSheet)
          .toSorted(newestFirst)
          .map((sheet) => {
            const { id, source, effectiveOn, offerCount } = sheet;
            const stateOf = (): SheetState => {
              if (sheet.undone) return 'undone';
              if (!isComplete(store, sheet)) return 'incomplete';
              if (effectiveOn > today) return 'scheduled';
              return inForce.includes(sheet) ? 'inForce' : 'replaced';
            };
            return { id, source, effectiveOn, offerCount, state: stateOf() };
          });
      },
    }),

    /** The source's previous sheet holds again, with the edits that it had. */
    undo: operation({
      input: byId.extend({ undone: z.boolean().default(true) }),
      permission: 'manage',
      run: ({ id, undone }, { write }) => write((tx) => void tx.patch(priceSheet, id, { undone })),
    }),

    dealers: operation({
      input: nothing,
      permission: 'manage',
      run: (_, { store }) => [
        ...new Set([
          ...store.all(dealer).map(({ name }) => name),
          ...store.all(priceSheet).map(({ source }) => source),
        ]).difference(new Set([MAIN_SOURCE])),
      ],
    }),

    addOns: operation({ input: nothing, permission: 'serve', run: (_, { desk }) => addOns(desk) }),

    saveAddOn: operation({
      input: AddOn.partial({ id: true }),
      permission: 'manage',
      run: (fields, { write }) => write((tx) => tx.put(addOn, fields)),
    }),

    removeAddOn: operation({
      input: byId,
      permission: 'manage',
      run: ({ id }, { write }) => write((tx) => tx.remove(addOn, id)),
    }),
  },
});
