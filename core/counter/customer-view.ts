// All that the customer's window can be sent, and all that it can say back. Parsing drops anything else.
import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { quoteTerms } from './breakdown.ts';
import { papers, services, verdicts } from './eligibility/rule.ts';
import { maxProposals, pricedSchema } from './proposal.ts';

const text = z.string().max(10_000);

export const customerView = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('languages') }),
  z.object({
    kind: z.literal('message'),
    /** Comes back with the answer, so that a late tap cannot answer the next question. */
    id: z.string(),
    heading: text.optional(),
    text,
    /** The language of `text`, where it fell back to another. */
    lang: languageCode.optional(),
    answers: z.array(text).max(9),
  }),
  z.object({
    kind: z.literal('eligibility'),
    findings: z.array(
      z.object({
        services: z.array(z.enum(services)),
        carriers: z.array(text),
        verdict: z.enum(verdicts),
        reasons: z.array(text),
        bring: z.array(z.enum(papers)),
      }),
    ),
  }),
  z.object({
    kind: z.literal('offers'),
    offers: z.array(pricedSchema).max(maxProposals),
    /** The term that staff have opened the explanation of. */
    explain: z.enum(quoteTerms).optional(),
  }),
]);

export type CustomerView = z.output<typeof customerView>;

export const customerReply = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('language'), language: languageCode }),
  z.object({ kind: z.literal('answer'), id: z.string(), answer: z.int().min(0).max(8) }),
]);

export type CustomerReply = z.output<typeof customerReply>;
