// An issued quote. It holds every figure and rule that it was made from, and is never worked out again.
import { z } from 'zod';
import { day } from '../calendar.ts';
import { languageCode } from '../language/language.ts';
import { confirmationSchema } from './conditions.ts';
import { verdicts } from './eligibility/rule.ts';
import { termsSchema } from './pricing/terms.ts';
import { pricedSchema } from './proposal.ts';

export const shopSchema = z.object({
  name: z.string().max(80).default(''),
  /** Address and telephone, as they should be printed. */
  contact: z.string().max(200).default(''),
});

export type Shop = z.output<typeof shopSchema>;

/** These are worded in every language. Anything else is printed as staff typed it. */
export const usualPromises = ['no-hidden-add-ons', 'case', 'transfer', 'remind', 'help-to-cancel'] as const;

export const promisesSchema = z.object({ usual: z.array(z.enum(usualPromises)), other: z.string().max(600) });

export const quoteSchema = pricedSchema.extend({
  number: z.string(),
  issuedAt: z.number(),
  validUntil: day,
  language: languageCode,
  shop: shopSchema,
  terms: termsSchema,
  /** The offer in the catalogue, and the day of the sheet it came from. */
  offerId: z.string(),
  sheetDay: z.string(),
  verdict: z.enum(verdicts),
  visaExpiry: day.optional(),
  promises: promisesSchema,
  confirmations: z.array(confirmationSchema),
  visitId: z.string(),
});

export type Quote = z.output<typeof quoteSchema>;
