import { z } from 'zod';
import { type Day, daysBetween } from '../calendar.ts';

export const SIGNUPS = ['new', 'port', 'upgrade'] as const;
export type Signup = (typeof SIGNUPS)[number];

export const BILLINGS = ['postpaid', 'prepaid'] as const;

export const LONGEST_NAME = 120;
export const LARGEST_AMOUNT = 50_000_000;
/** How many offers the grid asks for at a time. */
export const GRID_PAGE = 100;

const name = z.string().trim().max(LONGEST_NAME);

export const sourceName = name.normalize().min(1);
/** The source of the shop's own sheet, and that of offers entered by hand. Any other is a dealer's name. */
export const MAIN_SOURCE = 'main';
export const BY_HAND = 'manual';

/** Whole won with VAT. `null` is unknown, which is never the same as zero. */
const amount = z.int().min(0).max(LARGEST_AMOUNT).nullable();
const signedAmount = z.int().min(-LARGEST_AMOUNT).max(LARGEST_AMOUNT).nullable();

/** One row of a price sheet, as a customer may see it: a plan, with or without a device, for one way of signing up. */
export const OfferTerms = z.object({
  carrier: name.min(1),
  /** `''` for a SIM-only offer. */
  model: name,
  storage: name,
  plan: name.min(1),
  monthlyFee: amount,
  signup: z.enum(SIGNUPS),
  price: amount,
  carrierSubsidy: amount,
  /** Below zero where the shop charges more than the list price. */
  shopSubsidy: signedAmount,
  billing: z.enum(BILLINGS),
  /** The plan discount that the carrier publishes. `null` leaves it to the carrier's rule, and 0 means there is none. */
  contractDiscount: amount,
  /** Gigabytes a month at full speed. */
  data: z.union([z.number().min(0), z.literal('unlimited')]).nullable(),
  simFee: amount,
});
export type OfferTerms = z.infer<typeof OfferTerms>;

/** The same with what the dealer pays the shop for the sale. Only a manager sees it. */
export const DealerTerms = OfferTerms.extend({ rebate: signedAmount });
export type DealerTerms = z.infer<typeof DealerTerms>;

/** An offer as the counter gets it. It has no field for a dealer's rebate, so none can reach a customer. */
export const Offer = OfferTerms.extend({
  /** The same on every desk, and from one day's sheet to the next. */
  id: z.string(),
  /** Whose sheet it came from. */
  source: z.string(),
  /** The day on which that sheet took effect, `YYYY-MM-DD`. */
  effectiveOn: z.string(),
});
export type Offer = z.infer<typeof Offer>;

/** Something sold beside a plan, such as insurance. */
export const AddOn = z.object({
  id: z.string(),
  /** `''` goes with any carrier. */
  carrier: name,
  name: name.min(1),
  amount: z.int().min(0).max(10_000_000),
  period: z.enum(['monthly', 'once']),
  /** How long it must be kept. 0 means it may be dropped at any time. */
  keepMonths: z.int().min(0).max(48),
  /** Owed on dropping it sooner. */
  penalty: z.int().min(0).max(10_000_000),
});
export type AddOn = z.infer<typeof AddOn>;

export function isSimOnly(offer: Pick<OfferTerms, 'model'>): boolean {
  return offer.model === '';
}

/** What tells a source's offers apart. Case and spacing do not: sheets are retyped daily. */
export function offerKey({ carrier, model, storage, plan, signup }: OfferTerms): string {
  return `${carrier}|${model}|${storage}|${plan}|${signup}`.toLowerCase().replaceAll(' ', '');
}

export function offerId(source: string, terms: OfferTerms): string {
  return `${source}|${offerKey(terms)}`;
}

/** Sheets change daily, so one from before yesterday is old. What was entered by hand is trusted for a month. */
export function isStale({ source, effectiveOn }: Pick<Offer, 'source' | 'effectiveOn'>, today: Day): boolean {
  return daysBetween(effectiveOn, today) > (source === BY_HAND ? 30 : 1);
}
