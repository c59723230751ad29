import { z } from 'zod';
import { day } from '../calendar.ts';
import { kind, type RowOf } from '../store/kind.ts';
import { DealerLayout } from './dealer-layout.ts';
import { AddOn, DealerTerms, sourceName } from './offer.ts';

/**
 * One import. A source's offers are those of its latest sheet that has taken effect, is not undone and has all its
 * pages. So the last page publishes it, on this desk and on every other, and undoing it is one small change.
 */
export const priceSheet = kind({
  name: 'price_sheet',
  area: 'counter',
  schema: z.object({
    source: sourceName,
    effectiveOn: day,
    /** Counts a source's imports, and orders those of one day without asking any clock. */
    sequence: z.int().min(1),
    /** Of the offers, so that importing the same file again changes nothing. */
    digest: z.string(),
    offerCount: z.int().min(0),
    pageCount: z.int().min(0),
    undone: z.boolean(),
  }),
});
export type PriceSheet = RowOf<typeof priceSheet>;

export const pricePage = kind({
  name: 'price_page',
  area: 'counter',
  merge: 'append',
  key: ['sheet', 'number'],
  /** `offers` comes from `packOffers`. */
  schema: z.object({ sheet: z.string(), number: z.int().min(0), offers: z.string() }),
  columns: ['sheet'],
  indexes: ['(sheet)'],
});

/** An offer changed in the grid, which lasts as long as its sheet; or, with no sheet, one entered by hand. */
export const offerEdit = kind({
  name: 'offer_edit',
  area: 'counter',
  key: ['sheet', 'offer'],
  schema: DealerTerms.extend({ sheet: z.string(), offer: z.string(), editedOn: day, withdrawn: z.boolean() }),
});
export type OfferEdit = RowOf<typeof offerEdit>;

export const addOn = kind({ name: 'add_on', area: 'counter', schema: AddOn.omit({ id: true }) });

/** The saved layout of a dealer's matrix. The dealer's name is the source of its offers. */
export const dealer = kind({
  name: 'dealer',
  area: 'counter',
  key: ['name'],
  schema: z.object({ name: sourceName, layout: DealerLayout }),
});
