// Offers as a page of a price sheet stores them: a list for each, in a fixed order. Only add to its end.
import { promisify } from 'node:util';
import { deflate, inflateSync } from 'node:zlib';
import { type DealerTerms, type Offer, offerId } from './offer.ts';

export const PAGE_SIZE = 1000;

const pack = (offer: DealerTerms) =>
  [
    offer.carrier,
    offer.model,
    offer.storage,
    offer.plan,
    offer.monthlyFee,
    offer.signup,
    offer.price,
    offer.carrierSubsidy,
    offer.shopSubsidy,
    offer.billing,
    offer.contractDiscount,
    offer.data,
    offer.simFee,
    offer.rebate,
  ] as const;

const LARGEST_PAGE = 4 * 2 ** 20;

/** Sheets repeat themselves and come daily, so a page is deflated: a tenth to write, log, sync and back up. */
export async function packOffers(offers: DealerTerms[]): Promise<string> {
  const json = Buffer.from(JSON.stringify(offers.map(pack)));
  return (await promisify(deflate)(json, { level: 1, chunkSize: 2 ** 16 })).toString('base64');
}

/** Rebates are kept beside their offers and never on them, so passing an offer on cannot leak one. */
export interface Page {
  offers: Offer[];
  rebates: (number | null)[];
}

export function unpackOffers(packed: string, source: string, effectiveOn: string): Page {
  const rows: ReturnType<typeof pack>[] = JSON.parse(
    inflateSync(Buffer.from(packed, 'base64'), { maxOutputLength: LARGEST_PAGE }).toString(),
  );
  const offers = rows.map((row) => {
    const [carrier, model, storage, plan, monthlyFee, signup, price, carrierSubsidy, shopSubsidy] = row;
    const offer: Offer = {
      id: '',
      source,
      effectiveOn,
      carrier,
      model,
      storage,
      plan,
      monthlyFee,
      signup,
      price,
      carrierSubsidy,
      shopSubsidy,
      billing: row[9],
      contractDiscount: row[10],
      data: row[11],
      simFee: row[12],
    };
    offer.id = offerId(source, offer);
    return offer;
  });
  return { offers, rebates: rows.map((row) => row[13]) };
}
