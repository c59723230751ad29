import { setImmediate as breathe } from 'node:timers/promises';
import { type Day, dayInSeoul } from '../calendar.ts';
import { perDesk } from '../desk.ts';
import { idOf } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { BY_HAND, OfferTerms } from './offer.ts';
import { type Page, unpackOffers } from './pages.ts';
import { type OfferEdit, offerEdit, pricePage, type PriceSheet, priceSheet } from './records.ts';

export const catalogueOf = perDesk(({ store }) => new Catalogue(store));

export function isComplete(store: Store, sheet: PriceSheet): boolean {
  return store.count(pricePage, 'WHERE sheet = ?', sheet.id) === sheet.pageCount;
}

export function newestFirst(a: PriceSheet, b: PriceSheet): number {
  return b.effectiveOn.localeCompare(a.effectiveOn) || b.sequence - a.sequence || b.id.localeCompare(a.id);
}

/** For each source, the sheet that holds on that day. */
export function sheetsInForce(store: Store, on: Day): PriceSheet[] {
  const begun = store.all(priceSheet).filter((sheet) => !sheet.undone && sheet.effectiveOn <= on);
  return [...Map.groupBy(begun.sort(newestFirst), (sheet) => sheet.source).values()]
    .flatMap((sheets) => sheets.find((sheet) => isComplete(store, sheet)) ?? [])
    .sort((a, b) => a.source.localeCompare(b.source));
}

/** The offers on sale, in memory: the sheets in force with the grid's edits on top. */
export class Catalogue {
  readonly #store: Store;
  /** By sheet. A page never changes, so what has been read stays right. */
  readonly #pages = new Map<string, Page[]>();
  #current?: Page & { sheets: string; edits: readonly OfferEdit[] };

  constructor(store: Store) {
    this.#store = store;
  }

  /** Reads new sheets a page at a time, so that the next look-up does not hold up the process. */
  async load(): Promise<this> {
    for (const sheet of this.#inForce()) {
      while (this.#store.db.open && this.#readNextPage(sheet)) await breathe();
    }
    return this;
  }

  /** The same arrays until something changes. */
  current(): Readonly<Page> {
    const inForce = this.#inForce();
    const sheets = inForce.map(({ id }) => id).join();
    const edits = this.#store.all(offerEdit);
    if (this.#current?.sheets !== sheets || this.#current.edits !== edits) {
      const pages = [this.#byHand(), ...inForce.flatMap((sheet) => this.pagesOf(sheet))];
      const offers = ([] as Page['offers']).concat(...pages.map((page) => page.offers));
      const rebates = ([] as Page['rebates']).concat(...pages.map((page) => page.rebates));
      this.#current = { sheets, edits, offers, rebates };
      for (const id of this.#pages.keys()) if (!sheets.includes(id)) this.#pages.delete(id);
    }
    return this.#current;
  }

  #inForce(): PriceSheet[] {
    return sheetsInForce(this.#store, dayInSeoul(this.#store.clock()));
  }

  #readNextPage({ id, pageCount, source, effectiveOn }: PriceSheet): boolean {
    const pages = this.#pages.get(id) ?? [];
    const page =
      pages.length < pageCount && this.#store.get(pricePage, idOf(pricePage, { sheet: id, number: pages.length }));
    if (page) this.#pages.set(id, [...pages, unpackOffers(page.offers, source, effectiveOn)]);
    return Boolean(page);
  }

  #editsOf(sheet: string): OfferEdit[] {
    return this.#store.all(offerEdit).filter((edit) => edit.sheet === sheet);
  }

  #byHand(): Page {
    const kept = this.#editsOf('')
      .filter((edit) => !edit.withdrawn)
      .reverse();
    return {
      offers: kept.map((edit) => ({
        ...OfferTerms.parse(edit),
        id: edit.offer,
        source: BY_HAND,
        effectiveOn: edit.editedOn,
      })),
      rebates: kept.map((edit) => edit.rebate),
    };
  }

  /** With the grid's edits on top. */
  pagesOf(sheet: PriceSheet): Page[] {
    while (this.#readNextPage(sheet));
    const edits = new Map(this.#editsOf(sheet.id).map((edit) => [edit.offer, edit]));
    return (this.#pages.get(sheet.id) ?? []).map((page) => {
      if (edits.size === 0 || !page.offers.some(({ id }) => edits.has(id))) return page;
      const edited: Page = { offers: [], rebates: [] };
      for (const [index, offer] of page.offers.entries()) {
        const edit = edits.get(offer.id);
        if (edit?.withdrawn) continue;
        edited.offers.push(edit ? { ...offer, ...OfferTerms.parse(edit) } : offer);
        edited.rebates.push(edit ? edit.rebate : (page.rebates[index] ?? null));
      }
      return edited;
    });
  }
}
