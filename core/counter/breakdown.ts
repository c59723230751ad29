// A priced offer in words and rows. The sheet and both windows read this, so they cannot disagree.
import type { TFunction } from 'i18next';
import type { Offer } from '../catalog/offer.ts';
import { KOREAN } from '../language/language.ts';
import { type Resolved, resolveText } from '../language/translated.ts';
import type { Rule } from './eligibility/rule.ts';
import { type KeyDate, overruns } from './follow-ups.ts';
import type { Exit } from './pricing/agreement.ts';
import { isConditional, type Line, lineKinds } from './pricing/deal.ts';
import type { Choice, Priced } from './proposal.ts';

export type QuoteTexts = TFunction<'quote'>;

/** Each has a label and a plain explanation in every language. */
export const quoteTerms = [
  'today',
  'firstBill',
  'monthlyTotal',
  'total',
  'loanMonths',
  'contractMonths',
  'prepaid',
  'price',
  'carrierSubsidy',
  'shopSubsidy',
  'upfront',
  'principal',
  'instalmentFee',
  'monthlyInstalment',
  'monthlyFee',
  'planDiscount',
  'conditional',
  'clawback',
  'unpaidPrincipal',
  'lastBill',
  'otherOwed',
  'leaving',
  ...lineKinds,
] as const;
export type QuoteTerm = (typeof quoteTerms)[number];

export interface Row {
  term: QuoteTerm;
  amount: number;
  /** The sum of the rows above it. */
  sum?: boolean;
  line?: Line;
}

const ifAny = (term: QuoteTerm, amount: number): Row[] => (amount === 0 ? [] : [{ term, amount }]);
const rowOf = (line: Line): Row => ({ term: line.kind, amount: line.amount, line });

export function headlineRows({ figures }: Priced): Row[] {
  return (['today', 'firstBill', 'monthlyTotal'] as const).map((term) => ({ term, amount: figures[term] }));
}

/** The plan discount is never among these: it does not make the device cheaper. */
export function deviceRows({ deal: { device }, figures }: Priced): Row[] {
  if (!device) return [];
  return [
    { term: 'price', amount: device.price },
    ...ifAny('carrierSubsidy', -figures.carrierSubsidy),
    ...ifAny('shopSubsidy', -device.shopSubsidy),
    ...ifAny('upfront', -device.upfront),
    { term: 'principal', amount: figures.principal, sum: true },
    ...ifAny('instalmentFee', figures.instalmentFee),
  ];
}

export function monthRows({ deal, figures }: Priced): Row[] {
  return [
    { term: 'monthlyFee', amount: deal.plan.monthlyFee },
    ...ifAny('planDiscount', -figures.planDiscount),
    ...ifAny('monthlyInstalment', figures.monthlyInstalment),
    ...deal.lines.filter((line) => line.period === 'monthly' && !isConditional(line)).map(rowOf),
    { term: 'monthlyTotal', amount: figures.monthlyTotal, sum: true },
  ];
}

export function oneOffRows({ deal }: Priced): Row[] {
  return deal.lines.filter((line) => line.period !== 'monthly' && !isConditional(line)).map(rowOf);
}

export function conditionalRows({ deal }: Priced): Row[] {
  return deal.lines.filter(isConditional).map(rowOf);
}

/** Otherwise leaving costs only the days of the last bill, and a chart of that would look like a penalty. */
export function costsToLeave({ deal, figures }: Priced): boolean {
  const owed = deal.lines.some(({ kind, penalty }) => penalty > 0 || kind === 'old-loan');
  return deal.contractMonths > 0 || figures.loanMonths > 0 || owed;
}

export function leavingRows(exit: Exit): Row[] {
  return [
    { term: 'clawback', amount: exit.clawback },
    { term: 'unpaidPrincipal', amount: exit.unpaidPrincipal },
    { term: 'lastBill', amount: exit.lastBill },
    ...ifAny('otherOwed', exit.other),
    { term: 'leaving', amount: exit.total, sum: true },
  ];
}

/** Price sheets name things in Korean. Words that a language has a name for are given in it, and the rest stay. */
export function readable(name: string, t: QuoteTexts): string {
  const known = (korean: string) => t(`words.${korean}`, { defaultValue: '' });
  const word = (korean: string) => (known(korean) && known(korean) !== korean ? ` ${known(korean)} ` : korean);
  const spaced = name.replaceAll(/[가-힣]+( [가-힣]+)*/g, (run) =>
    known(run) ? word(run) : run.split(' ').map(word).join(' '),
  );
  return spaced.replaceAll(/ +/g, ' ').trim();
}

export function titleOf({ model, storage, plan }: Priced['offer'], t: QuoteTexts): string {
  return readable(model === '' ? plan : `${model} ${storage}`, t);
}

export function labelOf({ term, line }: Pick<Row, 'term' | 'line'>, t: QuoteTexts): string {
  return line?.name ? `${t(`terms.${term}`)}: ${readable(line.name, t)}` : t(`terms.${term}`);
}

/** Who pays a subsidy and how; a line's period, penalty and condition. */
export function noteOf({ term, line }: Row, t: QuoteTexts): string {
  if (term === 'carrierSubsidy' || term === 'shopSubsidy' || term === 'planDiscount') return t(`paidBy.${term}`);
  if (!line) return '';
  const { kind, period, months, penalty, condition } = line;
  const length = months ? t(kind === 'add-on' ? 'keepFor' : 'forMonths', { count: months }) : t('periods.monthly');
  const parts = [
    period === 'monthly' ? length : t(`periods.${period}`),
    penalty > 0 && t('penalty', { penalty }),
    condition,
  ];
  return parts.filter(Boolean).join(' · ');
}

export function lengthOf(months: number, t: QuoteTexts): string {
  return months === 0 ? t('none') : t('months', { count: months });
}

export function totalLabel({ deal, figures }: Priced, t: QuoteTexts): string {
  return deal.departure
    ? t('totalUntil', { date: deal.departure })
    : t('totalOver', { count: Math.round(figures.totalMonths) });
}

export function leavingLabel({ deal, figures }: Priced, t: QuoteTexts): string {
  return deal.departure
    ? t('sections.leavingOn', { date: deal.departure })
    : t('sections.leavingAfter', { months: figures.totalMonths });
}

export function benefitOf({ deal }: Priced, t: QuoteTexts): string {
  return deal.plan.prepaid ? t('terms.prepaid') : t(`benefits.${deal.benefit}`);
}

export function choiceLabel(
  { benefit, contractMonths }: Choice,
  { billing }: Pick<Offer, 'billing'>,
  t: QuoteTexts,
): string {
  if (billing === 'prepaid') return t('terms.prepaid');
  const contract = contractMonths > 0 && t('monthsShort', { months: contractMonths });
  return [contract, t(`benefits.${benefit}`)].filter(Boolean).join(' · ');
}

/** The carrier, plan, data and way of signing up, on one line. */
export function subtitleOf({ carrier, model, plan, data, signup }: Priced['offer'], t: QuoteTexts): string {
  const allowance = data === 'unlimited' ? t('unlimited') : data !== null && t('gigabytes', { amount: data });
  const kind = model === '' ? t('simOnly') : readable(plan, t);
  return [readable(carrier, t), kind, allowance, signup && t(`signups.${signup}`)].filter(Boolean).join(' · ');
}

/** Said where the customer stays longer than their discount lasts, since "a normal month" then stops being true. */
export function priceRiseOf({ deal, figures }: Priced, t: QuoteTexts): string | false {
  const rises = figures.planDiscount > 0 && figures.totalMonths > deal.contractMonths;
  return rises && t('priceRise', { months: deal.contractMonths, amount: figures.planDiscount });
}

export function cautionsOf(priced: Priced & { visaExpiry?: string }, t: QuoteTexts): string[] {
  return [...overruns(priced).map((overrun) => t(`overruns.${overrun}`)), priceRiseOf(priced, t)].filter(
    (caution) => caution !== false,
  );
}

export function keyDateLabel({ reason, subject }: KeyDate, { figures, lowerPlan }: Priced, t: QuoteTexts): string {
  const label = t(`dates.${reason}`, { name: readable(subject, t) || t('terms.add-on') });
  if (reason !== 'lower-plan' || !figures.loweringCost) return label;
  return `${label} ${t('loweringCost', { plan: readable(lowerPlan ?? '', t), amount: figures.loweringCost })}`;
}

/** A manager's own wording comes first, and then the wording that a starting rule has in each language. */
export function reasonOf(
  { id, reason }: Pick<Rule, 'id' | 'reason'>,
  t: QuoteTexts,
  language: string,
): Resolved<string> {
  const wording = reason[language]?.trim() || t(`rules.${id}`, { defaultValue: '' });
  return resolveText({ ...reason, [language]: wording }, language, KOREAN);
}
