// The rates, periods and rounding rules that a carrier applies. They change, so they are dated data.
import { z } from 'zod';

export const roundings = ['down', 'nearest', 'up'] as const;
export type Rounding = (typeof roundings)[number];

const rounding = z.enum(roundings);
const percent = z.number().min(0).max(100);
const months = z.int().min(0).max(60);

export const termsSchema = z.object({
  /** Yearly, on the unpaid principal. */
  instalmentRatePercent: percent.default(5.9),
  /** Of the monthly fee, for a plan that publishes no amount. */
  planDiscountPercent: percent.default(25),
  /** How long everything received is repaid in full, on a contract of up to 12 months and on a longer one. */
  fullClawbackMonthsShort: months.default(3),
  fullClawbackMonthsLong: months.default(6),
  /** In place of that formula: the share of each month's plan discount that is repaid. */
  clawbackSteps: z
    .array(z.object({ untilMonth: months.min(1), percent: z.number().min(-100).max(100) }))
    .max(12)
    .default([]),
  shopSubsidyClawedBack: z.boolean().default(true),
  /** Lowering the plan inside this many days repays the difference in subsidy. */
  planLockDays: z.int().min(0).max(1095).default(180),
  instalmentRounding: rounding.default('down'),
  billRounding: rounding.default('down'),
  clawbackRounding: rounding.default('nearest'),
});

export type Terms = z.output<typeof termsSchema>;

export const defaultTerms: Terms = termsSchema.parse({});

export interface DatedTerms {
  /** Null stands for every carrier that has no terms of its own. */
  carrier: string | null;
  from: string;
  terms: Terms;
}

/** The carriers with a network of their own. Any other is an MVNO. */
export const networks = ['SKT', 'KT', 'LG U+'];

/** `LG U+`, `lg u+` and `LGU+` are one carrier. */
export function carrierKey(carrier: string): string {
  return carrier.replaceAll(' ', '').toLowerCase();
}

export const sameCarrier = (one: string | null, other: string | null) =>
  carrierKey(one ?? '') === carrierKey(other ?? '');

/** The latest terms in force on a day: the carrier's own, else those for all carriers, else the defaults. */
export function termsOn(all: readonly DatedTerms[], carrier: string | null, day: string): Terms {
  const inForce = all.filter(({ from }) => from <= day).sort((a, b) => b.from.localeCompare(a.from));
  const own = inForce.find((entry) => entry.carrier !== null && sameCarrier(entry.carrier, carrier));
  if (own) return own.terms;
  const general = inForce.find((entry) => entry.carrier === null)?.terms ?? defaultTerms;
  // Most MVNOs give no plan discount, and promising one that never comes is the worse mistake.
  return carrier === null || networks.some((network) => sameCarrier(network, carrier))
    ? general
    : { ...general, planDiscountPercent: 0 };
}

// Without this allowance, a whole amount that floating point puts a hair too low would lose a won.
const floatError = 1e-7;

export function toWon(amount: number, rule: Rounding): number {
  if (rule === 'up') return Math.ceil(amount - floatError) + 0;
  return Math.floor(amount + floatError + (rule === 'nearest' ? 0.5 : 0));
}
