// What staff learn about a customer before they quote. None of it names the person.
import { z } from 'zod';
import { day } from '../calendar.ts';
import { maxAmount, maxMonths } from './pricing/deal.ts';

export const idKinds = ['residence-card', 'passport', 'no-id'] as const;
export const visas = ['D-2', 'D-4', 'D-10', 'E-7', 'E-9', 'H-2', 'F', 'short', 'other'] as const;

const won = z.int().min(0).max(maxAmount);

/** A field that is absent has not been asked yet. */
export const situationSchema = z
  .object({
    id: z.enum(idKinds),
    visa: z.enum(visas),
    visaExpiry: day,
    /** When they plan to leave Korea, which need not be when the visa ends. Null: they have no such plan. */
    departure: day.nullable(),
    /** A Korean account or card in their own name. */
    payment: z.boolean(),
    adult: z.boolean(),
    wants: z.enum(['phone', 'sim']),
    /** For a normal month. Null: no limit. */
    budget: won.nullable(),
    /** Gigabytes a month. Null: unlimited. */
    dataGb: z.number().min(0).max(10_000).nullable(),
    number: z.enum(['new', 'keep']),
    /** Where they have a postpaid line now. */
    currentCarrier: z.string().max(40),
    oldLoanMonthly: won,
    oldLoanMonths: z.int().min(0).max(maxMonths),
    oldClawback: won,
  })
  .partial();

export type Situation = z.output<typeof situationSchema>;
