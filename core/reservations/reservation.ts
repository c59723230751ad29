import { z } from 'zod';
import { day } from '../calendar.ts';
import { languageCode } from '../language/language.ts';

export const TYPES = ['stock', 'appointment', 'rental'] as const;
export type ReservationType = (typeof TYPES)[number];

export const STATES = [
  'awaiting',
  'paid',
  'paymentFailed',
  'cancelled',
  'expired',
  'fulfilled',
  'refunded',
  'returned',
  'overdue',
] as const;
export type State = (typeof STATES)[number];

export const METHODS = ['card', 'cash', 'transfer'] as const;
export type Method = (typeof METHODS)[number];

export const MOST_UNITS = 1_000_000;
export const MOST_LINES = 20;
export const DAYS_AHEAD = 731;

const label = z.string().trim().normalize().max(120);
export const sku = z.string().trim().normalize().min(1).max(200);
export const won = z.int().min(0).max(1_000_000_000);
export const units = z.int().min(0).max(MOST_UNITS);
export const time = z.iso.time({ precision: -1 });

/** Something that can be reserved. Fields that its type has no use for keep their defaults. */
export const Item = z.object({
  sku,
  type: z.enum(TYPES),
  name: label.min(1),
  archived: z.boolean().default(false),
  /** How long an unpaid reservation of it stands. */
  holdHours: z.int().min(1).max(720).default(48),

  carrier: label.default(''),
  model: label.default(''),
  storage: label.default(''),
  colour: label.default(''),

  /** How many can be out on one day, or be seen in one slot. Stock comes from movements instead. */
  units: units.default(0),
  /** Percent. Stock is never overbooked, whatever this says. */
  overbooking: z.int().min(0).max(100).default(0),

  dailyPrice: z.int().min(0).max(1_000_000).default(0),
  /** Per unit, given back on return. */
  deposit: z.int().min(0).max(5_000_000).default(0),
  /** Once a day is `occupancy` percent booked, its price is `raise` percent higher. */
  surge: z
    .array(z.object({ occupancy: z.int().min(1).max(200), raise: z.int().min(0).max(500) }))
    .max(10)
    .default([]),

  language: languageCode.nullable().default(null),
  opens: time.default('10:00'),
  closes: time.default('20:00'),
  slotMinutes: z.int().min(10).max(240).default(30),
  /** 0 is Sunday. */
  closedOn: z.array(z.int().min(0).max(6)).default([0]),
});
export type Item = z.output<typeof Item>;

/** An item's SKU follows from its first name, so two desks that add the same one make one item. */
export function skuOf(name: string): string {
  return name.trim().toUpperCase().replace(/\s+/g, '-').slice(0, 200);
}

export function stockItem(phone: Pick<Item, 'carrier' | 'model' | 'storage' | 'colour'>): z.input<typeof Item> {
  const name = [phone.carrier, phone.model, phone.storage, phone.colour]
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
  return {
    ...phone,
    type: 'stock',
    name: name.slice(0, 120),
    sku: skuOf(name),
  };
}

/** Stock is the sum of these, so one desk's count never overwrites another's sale. */
export const Movement = z.object({
  sku,
  type: z.enum(['received', 'sold', 'counted']),
  change: z.int(),
  /** The hold that this sale fulfils. */
  reservation: z.string().nullable().default(null),
  at: z.number(),
  person: z.string(),
  desk: z.string(),
  /** For a count: what was found, and how many earlier counts of the item this desk knew of. */
  count: z
    .object({ found: units, after: z.int().min(0) })
    .nullable()
    .default(null),
  /** Made before the desk joined, so the server may already have counted the same boxes. */
  alone: z.boolean(),
  /** The server's: it did not take the movement as it was, and a person should count again. */
  review: z.enum(['none', 'open', 'settled']).default('none'),
  /** The change that the desk had made, where the server altered it. */
  claimed: z.int().nullable().default(null),
});
export type Movement = z.output<typeof Movement>;

/** A stock hold has no period, an appointment has `from` and `time`, and a rental runs `from` one day `to` another. */
export const Line = z.object({
  sku,
  quantity: z.int().min(1).max(1000).default(1),
  from: day.nullable().default(null),
  to: day.nullable().default(null),
  time: time.nullable().default(null),
});
export type Line = z.output<typeof Line>;

export const Step = z.object({ state: z.enum(STATES), at: z.number(), person: z.string() });

/**
 * Whoever holds the capacity, which is the desk alone and the server once joined, is the only one to write `verdict`,
 * and staff write only the rest. So the two never clash in a merge.
 */
export const Reservation = z.object({
  /** Made when the form opens, so that a double click or a retry is one reservation. */
  key: z.string().trim().min(1).max(200),
  type: z.enum(TYPES),
  lines: z.array(Line).min(1).max(MOST_LINES),
  /** What the till takes under the quote, for a stock hold. */
  quotedPrice: won.default(0),
  quote: z.string().nullable().default(null),
  contact: z.string().nullable().default(null),
  language: languageCode,
  imeis: z.array(z.string()).default([]),
  /** Every state it has been in, from `awaiting`. */
  history: z.array(Step).min(1),
  verdict: z.object({
    status: z.enum(['requested', 'confirmed', 'refused']),
    by: z.enum(['desk', 'server']),
    /** Why it was refused. */
    cause: z.enum(['full', 'unknownItem', 'badPeriod']).nullable(),
    /** The line that could not be had. */
    sku: z.string().nullable(),
    /** Of all its days and units, for a rental. An estimate until it is confirmed, and fixed from then on. */
    rent: z.int().min(0),
    deposit: z.int().min(0),
    expiresAt: z.number().nullable(),
    expired: z.boolean(),
  }),
});
export type Reservation = z.output<typeof Reservation>;
export type Verdict = Reservation['verdict'];

/** Money that crossed the counter. It is a fact, so nothing refuses it later. A refund is negative. */
export const Payment = z.object({
  reservation: z.string(),
  amount: z.int(),
  method: z.enum(METHODS),
  day,
  at: z.number(),
  person: z.string(),
  /** Accounts belong to their desk, so other desks could not look the name up. */
  personName: z.string(),
});
export type Payment = z.output<typeof Payment>;

export const Closing = z.object({
  day,
  at: z.number(),
  personName: z.string(),
  /** How many payments and refunds it covered, so that one which arrives later shows. */
  entries: z.int().min(0),
  cashExpected: z.int(),
  cashCounted: won.nullable(),
});
