// What the counter shows on the customer's window, and what they can answer.
import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { quoteTerms } from './breakdown.ts';
import { fallbacks, papers, services, verdicts } from './eligibility/rule.ts';
import { maxProposals, pricedSchema } from './proposal.ts';

const text = z.string().max(10_000);
const answer = z.int().min(0).max(8);

export const counterViews = [
  z.object({
    type: z.literal('message'),
    /** Comes back with the answer, so that a late tap cannot answer the next question. */
    id: text,
    heading: text.optional(),
    text,
    /** The language of `text`, which may have fallen back to another. */
    lang: languageCode.optional(),
    note: text.optional(),
    answers: z.array(text).max(9),
    answered: answer.optional(),
  }),
  z.object({
    type: z.literal('eligibility'),
    findings: z.array(
      z.object({
        services: z.array(z.enum(services)),
        carriers: z.array(text),
        verdict: z.enum(verdicts),
        reasons: z.array(text),
        fallbacks: z.array(z.enum(fallbacks)),
        bring: z.array(z.enum(papers)),
      }),
    ),
  }),
  z.object({
    type: z.literal('offers'),
    /** An offer that cannot be priced just now keeps its place. */
    offers: z.array(pricedSchema.optional()).max(maxProposals),
    /** The term that staff have opened the explanation of. */
    explain: z.enum(quoteTerms).optional(),
  }),
] as const;

export const answerReply = z.object({ type: z.literal('answer'), id: text, answer });
