// Who a carrier will sign up is policy that changes and is not published, so it is data that a manager edits.
import { z } from 'zod';
import { day } from '../../calendar.ts';
import { translated } from '../../language/translated.ts';
import { idKinds, visas } from '../situation.ts';

/** From best to worst. There is no "approved": only the carrier approves. */
export const verdicts = ['likely', 'ask', 'no'] as const;
export type Verdict = (typeof verdicts)[number];

export const services = ['prepaid', 'postpaid', 'instalments'] as const;
export type Service = (typeof services)[number];

export const papers = ['passport', 'residence-card', 'payment', 'visa-proof', 'guardian'] as const;
export type Paper = (typeof papers)[number];

export const fallbacks = ['prepaid', 'pay-in-full', 'shorter-loan', 'other-carrier', 'come-back'] as const;
export type Fallback = (typeof fallbacks)[number];

const count = z.int().min(0).max(3650);

/** A rule applies when all of these that it gives hold. One about something not yet asked does not hold. */
const conditionsSchema = z
  .object({
    ids: z.array(z.enum(idKinds)),
    visas: z.array(z.enum(visas)),
    noPayment: z.boolean(),
    minor: z.boolean(),
    hasLineThere: z.boolean(),
    stayDaysAtMost: count,
    loanMonthsAbove: count,
    /** The visa has fewer days left than this many for each month of the loan, plus a margin. */
    stayUnderLoan: z.object({ daysPerMonth: count, extraDays: count }),
    /** In Seoul. Weekdays count from Sunday as 0. */
    fromHour: z.int().min(0).max(23),
    weekdays: z.array(z.int().min(0).max(6)),
  })
  .partial();

export type Conditions = z.output<typeof conditionsSchema>;

export const ruleSchema = z.object({
  /** `activation` is about the hour, and says nothing of the customer. */
  subject: z.enum([...services, 'activation']),
  /** None: every carrier. */
  carriers: z.array(z.string().max(40)).max(30).default([]),
  when: conditionsSchema.default({}),
  verdict: z.enum(verdicts),
  /** By language. A starting rule has its reason in each language's files, and this overrides it. */
  reason: translated(z.string().max(500)).default({}),
  bring: z.array(z.enum(papers)).default([]),
  fallback: z.enum(fallbacks).nullable().default(null),
  /** The rule that this one is an exception to. */
  overrides: z.string().max(80).nullable().default(null),
  source: z.string().max(300).default(''),
  /** Null: nobody here has checked it. */
  checkedOn: day.nullable().default(null),
  from: day.nullable().default(null),
  until: day.nullable().default(null),
  enabled: z.boolean().default(true),
});

export type Rule = z.output<typeof ruleSchema> & { id: string };
