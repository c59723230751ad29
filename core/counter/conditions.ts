// What a customer confirms, one by one, before a quote is issued. Each answers a recurring complaint.
import { z } from 'zod';
import { languageCode } from '../language/language.ts';
import { priceRiseOf, type QuoteTexts, readable } from './breakdown.ts';
import type { Priced } from './proposal.ts';

const conditionIds = ['amounts', 'loan', 'contract', 'add-ons', 'leaving'] as const;

export interface Condition {
  id: (typeof conditionIds)[number];
  text: string;
}

export const confirmationSchema = z.object({
  id: z.enum(conditionIds),
  /** Exactly as it was shown. */
  text: z.string().max(4000),
  language: languageCode,
  /** The customer tapped it, or pointed and staff pressed the key. */
  by: z.enum(['customer', 'staff']),
  at: z.number(),
});

export type Confirmation = z.output<typeof confirmationSchema>;

export function conditionsOf(priced: Priced, t: QuoteTexts): Condition[] {
  const { deal, figures } = priced;
  const { today, firstBill, monthlyTotal, principal, instalmentFee, loanMonths, planLockEnds, exit } = figures;
  const { departure, contractMonths, plan } = deal;
  const addOns = deal.lines.filter((line) => line.kind === 'add-on');
  const sentences: Record<Condition['id'], (string | false | undefined)[]> = {
    amounts: [
      plan.prepaid
        ? t('confirm.prepaid', { today, monthlyTotal })
        : t('confirm.amounts', { today, firstBill, monthlyTotal }),
    ],
    loan: [loanMonths > 0 && t('confirm.loan', { months: loanMonths, principal, instalmentFee })],
    contract: [
      contractMonths > 0 && t('confirm.contract', { months: contractMonths }),
      priceRiseOf(priced, t),
      planLockEnds && t('confirm.planLock', { date: planLockEnds }),
    ],
    'add-ons': [
      addOns.length > 0 &&
        t('confirm.addOns', { names: addOns.map((line) => readable(line.name, t) || t('terms.add-on')).join(', ') }),
    ],
    leaving: plan.prepaid
      ? []
      : [t('confirm.cancel'), exit && departure && t('confirm.leaving', { date: departure, amount: exit.total })],
  };
  return conditionIds.map((id) => ({ id, text: sentences[id].filter(Boolean).join(' ') })).filter(({ text }) => text);
}

/** A confirmation counts only for the words that were shown, so a changed amount or language is confirmed anew. */
export function confirmationOf(condition: Condition, given: readonly Confirmation[]): Confirmation | undefined {
  return given.find(({ id, text }) => id === condition.id && text === condition.text);
}
