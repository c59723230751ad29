// What a customer would sign, as plain data. It is also the input of the `quote` command.
import { z } from 'zod';
import { day } from '../../calendar.ts';

export const maxAmount = 100_000_000;
export const maxMonths = 60;
export const maxStayMonths = 120;
export const maxLines = 20;

const won = z.int().min(0).max(maxAmount);
const months = z.int().min(0).max(maxMonths);

export const benefits = ['device-subsidy', 'plan-discount', 'none'] as const;

export const lineKinds = [
  'add-on',
  'sim',
  'trade-in',
  'bundle',
  'card',
  'old-loan',
  'old-contract',
  'surcharge',
  'other',
] as const;

export const linePeriods = ['today', 'first-bill', 'monthly'] as const;

export const lineSchema = z.strictObject({
  kind: z.enum(lineKinds).default('other'),
  name: z.string().max(80).default(''),
  /** Negative for a discount or a trade-in. */
  amount: z.int().min(-maxAmount).max(maxAmount),
  period: z.enum(linePeriods),
  /** How many bills carry a monthly line; without it, all do. For an add-on this is its compulsory period. */
  months: months.min(1).optional(),
  /** Owed for ending the line before those months are over. */
  penalty: won.default(0),
  condition: z.string().max(200).default(''),
});

export type Line = z.output<typeof lineSchema>;

export const dealSchema = z.strictObject({
  device: z
    .strictObject({
      price: won,
      carrierSubsidy: won.default(0),
      shopSubsidy: won.default(0),
      upfront: won.default(0),
    })
    .optional(),
  /** With none, the principal is paid today. */
  instalmentMonths: months.default(0),
  plan: z.strictObject({
    monthlyFee: won,
    contractDiscount: won.optional(),
    prepaid: z.boolean().default(false),
  }),
  /** Chooses between the device's carrier subsidy and the plan's discount. The other one is not applied. */
  benefit: z.enum(benefits),
  contractMonths: months,
  lines: z.array(lineSchema).max(maxLines).default([]),
  /** The carrier subsidy of a cheaper plan that the customer may move to. */
  lowerPlanSubsidy: won.optional(),
  /** Without it every bill covers a whole month. */
  activation: day.optional(),
  departure: day.optional(),
  leaveAfterMonths: z.number().min(0).max(maxStayMonths).optional(),
});

export type Deal = z.output<typeof dealSchema>;

/** A discount that depends on something the customer must keep doing. It is shown, and never counted. */
export function isConditional(line: Line): boolean {
  return line.amount < 0 && (line.condition.trim() !== '' || line.kind === 'card' || line.kind === 'bundle');
}
