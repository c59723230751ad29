// What the press and forums said of carriers' policy. None is checked until a manager asks the carrier and dates it.
import type { z } from 'zod';
import { type Rule, ruleSchema } from './rule.ts';

const rules: Record<string, z.input<typeof ruleSchema>> = {
  'prepaid-with-passport': {
    subject: 'prepaid',
    when: { ids: ['passport'] },
    verdict: 'likely',
    bring: ['passport'],
  },
  'prepaid-with-card': {
    subject: 'prepaid',
    when: { ids: ['residence-card'] },
    verdict: 'likely',
    bring: ['residence-card'],
  },
  'prepaid-needs-id': {
    subject: 'prepaid',
    when: { ids: ['no-id'] },
    verdict: 'no',
    bring: ['passport'],
    fallback: 'come-back',
  },
  'prepaid-minor': {
    subject: 'prepaid',
    when: { minor: true },
    verdict: 'ask',
    bring: ['guardian'],
    fallback: 'come-back',
  },
  'postpaid-with-card': {
    subject: 'postpaid',
    when: { ids: ['residence-card'] },
    verdict: 'likely',
    bring: ['residence-card', 'payment'],
  },
  'postpaid-needs-card': {
    subject: 'postpaid',
    when: { ids: ['passport', 'no-id'] },
    verdict: 'no',
    bring: ['residence-card', 'payment'],
    fallback: 'prepaid',
  },
  'postpaid-with-passport': {
    subject: 'postpaid',
    carriers: ['KT', 'LG U+'],
    when: { ids: ['passport'], visas: ['D-2', 'D-4', 'E-7', 'E-9'] },
    verdict: 'ask',
    bring: ['passport', 'visa-proof', 'payment'],
    fallback: 'prepaid',
    overrides: 'postpaid-needs-card',
  },
  'postpaid-needs-payment': {
    subject: 'postpaid',
    when: { noPayment: true },
    verdict: 'no',
    bring: ['payment'],
    fallback: 'prepaid',
  },
  'postpaid-short-stay': { subject: 'postpaid', when: { stayDaysAtMost: 30 }, verdict: 'ask', fallback: 'prepaid' },
  'postpaid-second-line': {
    subject: 'postpaid',
    when: { hasLineThere: true },
    verdict: 'ask',
    fallback: 'other-carrier',
  },
  'postpaid-minor': {
    subject: 'postpaid',
    when: { minor: true },
    verdict: 'ask',
    bring: ['guardian'],
    fallback: 'come-back',
  },
  'loan-outlasts-visa': {
    subject: 'instalments',
    carriers: ['SKT'],
    when: { stayUnderLoan: { daysPerMonth: 31, extraDays: 20 } },
    verdict: 'ask',
    fallback: 'pay-in-full',
  },
  'loan-too-long': {
    subject: 'instalments',
    carriers: ['SKT'],
    when: { visas: ['D-2', 'E-9'], loanMonthsAbove: 24 },
    verdict: 'ask',
    fallback: 'shorter-loan',
  },
  'closed-at-night': { subject: 'activation', when: { fromHour: 20 }, verdict: 'no', fallback: 'come-back' },
  'closed-on-sunday': { subject: 'activation', when: { weekdays: [0] }, verdict: 'no', fallback: 'come-back' },
};

export const startingRules: Rule[] = Object.entries(rules).map(([id, rule]) => ({ id, ...ruleSchema.parse(rule) }));

/** The starting rules, with those that a manager has changed or added. */
export function rulesWith(edited: readonly Rule[]): Rule[] {
  return [...new Map([...startingRules, ...edited].map((rule) => [rule.id, rule])).values()];
}
