// One customer's time at the counter, from their language to their quote.
import { z } from 'zod';
import { type Day, day } from '../calendar.ts';
import { languageCode } from '../language/language.ts';
import { confirmationSchema } from './conditions.ts';
import { maxProposals, proposalSchema, type Setting } from './proposal.ts';
import { promisesSchema } from './quote.ts';
import { situationSchema } from './situation.ts';

export const steps = ['language', 'situation', 'eligibility', 'offers', 'compare', 'confirm', 'issued'] as const;
export type Step = (typeof steps)[number];

export const visitStatuses = ['open', 'parked', 'closed'] as const;

export const visitSchema = z.object({
  openedAt: z.number(),
  status: z.enum(visitStatuses).default('open'),
  step: z.enum(steps).default('language'),
  language: languageCode.nullable().default(null),
  /** How staff know the visit again. It may well be a name. */
  note: z.string().max(120).default(''),
  situation: situationSchema.default({}),
  /** Null: the day the quote is issued. */
  activation: day.nullable().default(null),
  proposals: z.array(proposalSchema).max(maxProposals).default([]),
  /** Which proposal is to be issued. */
  chosen: z
    .int()
    .min(0)
    .max(maxProposals - 1)
    .default(0),
  promises: promisesSchema.default({ usual: [], other: '' }),
  confirmations: z.array(confirmationSchema).max(20).default([]),
  /** The latest quote issued in it. */
  quoteId: z.string().nullable().default(null),
  contactId: z.string().nullable().default(null),
});

export type Visit = z.output<typeof visitSchema>;

/** What staff change as they talk. The rest is changed by operations of its own. */
export const consultationSchema = visitSchema.omit({ openedAt: true, status: true, quoteId: true, contactId: true });
export type Consultation = z.output<typeof consultationSchema>;

/** A note may name someone who never agreed to be kept. It goes when the visit ends, or a contact takes its place. */
export function takesNote({ status, contactId }: Visit): boolean {
  return status !== 'closed' && contactId === null;
}

/** What the proposals are priced for. */
export function settingOf(
  { situation, activation }: Pick<Visit, 'situation' | 'activation'>,
  terms: Setting['terms'],
  today: Day,
): Setting {
  // A visit that is taken up again days later starts no earlier than today.
  return { situation, terms, activation: activation && activation > today ? activation : today };
}

/** A friend wants the same offers in the same language. Their papers, dates and confirmations are their own. */
export function forAFriend({ language, proposals, promises, situation }: Visit, openedAt: number): Visit {
  const { wants, budget, dataGb } = situation;
  return visitSchema.parse({
    openedAt,
    step: 'situation',
    language,
    proposals,
    promises,
    situation: { wants, budget, dataGb },
  });
}
