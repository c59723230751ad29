// A deal under a carrier's terms: what is paid today, on each bill, and on leaving.
import { Refusal } from '../../refusal.ts';
import { clawbackAfter, type Support } from './clawback.ts';
import { type Deal, isConditional, type Line } from './deal.ts';
import { instalmentOn, type Loan, loanOf, unpaidAfter } from './loan.ts';
import type { Stay } from './stay.ts';
import { type Terms, toWon } from './terms.ts';

export interface Agreement extends Support {
  terms: Terms;
  prepaid: boolean;
  monthlyFee: number;
  principal: number;
  loan: Loan;
  /** The lines that count towards the amounts. */
  lines: Line[];
  today: number;
}

export interface Bill {
  plan: number;
  discount: number;
  instalment: number;
  lines: number;
  total: number;
}

export interface Exit {
  clawback: number;
  unpaidPrincipal: number;
  lastBill: number;
  /** Penalties on add-ons, and the rest of an old phone's loan. */
  other: number;
  total: number;
}

function sumOf(lines: readonly Line[], amountOf: (line: Line) => number): number {
  let sum = 0;
  for (const line of lines) sum += amountOf(line);
  return sum;
}

function monthlyDiscountOf({ benefit, plan }: Deal, terms: Terms): number {
  if (benefit !== 'plan-discount') return 0;
  return plan.contractDiscount ?? toWon((plan.monthlyFee * terms.planDiscountPercent) / 100, terms.billRounding);
}

/** Refuses a deal that no carrier would sign. */
export function agreementOf(deal: Deal, terms: Terms): Agreement {
  const { price = 0, shopSubsidy = 0, upfront = 0 } = deal.device ?? {};
  const { monthlyFee, prepaid } = deal.plan;
  const carrierSubsidy = deal.benefit === 'device-subsidy' ? (deal.device?.carrierSubsidy ?? 0) : 0;
  const monthlyDiscount = monthlyDiscountOf(deal, terms);
  const support = carrierSubsidy + shopSubsidy;
  const principal = price - support - upfront;

  if (support > price) throw new Refusal('counter.supportAbovePrice', { support, price });
  if (principal < 0) throw new Refusal('counter.upfrontAbovePrice', { upfront, left: price - support });
  if (monthlyDiscount > monthlyFee) throw new Refusal('counter.discountAboveFee');
  if (deal.benefit === 'device-subsidy' && !deal.device) throw new Refusal('counter.subsidyWithoutDevice');
  if (deal.benefit !== 'none' && deal.contractMonths === 0) throw new Refusal('counter.benefitWithoutContract');
  if (prepaid && deal.contractMonths + deal.instalmentMonths > 0) throw new Refusal('counter.prepaidWithContract');

  const loan = loanOf(principal, deal.instalmentMonths, terms);
  const lines = deal.lines.filter((line) => !isConditional(line));
  const oneOff = sumOf(lines, ({ period, amount }) => (period === 'today' ? amount : 0));
  return {
    terms,
    prepaid,
    contractMonths: deal.contractMonths,
    monthlyFee,
    monthlyDiscount,
    carrierSubsidy,
    shopSubsidy,
    principal,
    loan,
    lines,
    today: upfront + principal - loan.principal + oneOff,
  };
}

function chargeOn(line: Line, bill: number): number {
  const lastBill = line.period === 'monthly' ? (line.months ?? Infinity) : line.period === 'first-bill' ? 1 : 0;
  return bill <= lastBill ? line.amount : 0;
}

/** The nth bill of a stay, from 1. On a prepaid plan it is the nth top-up, which is never prorated. */
export function billOf(agreement: Agreement, stay: Stay, bill: number): Bill {
  const { billRounding } = agreement.terms;
  const share = agreement.prepaid ? 1 : bill === stay.bills ? stay.lastShare : bill === 1 ? stay.firstShare : 1;
  const monthsBefore = bill === 1 ? 0 : stay.firstShare + bill - 2;
  const underContract = Math.min(share, Math.max(0, agreement.contractMonths - monthsBefore));

  const plan = toWon(agreement.monthlyFee * share, billRounding);
  const discount = toWon(agreement.monthlyDiscount * underContract, billRounding);
  const instalment = instalmentOn(agreement.loan, bill);
  const lines = sumOf(agreement.lines, (line) => chargeOn(line, bill));
  return { plan, discount, instalment, lines, total: plan - discount + instalment + lines };
}

export function billCount({ prepaid }: Agreement, stay: Stay): number {
  return prepaid ? Math.max(1, Math.ceil(stay.months)) : stay.bills;
}

function owedOnLeaving({ kind, period, amount, months = 0, penalty }: Line, bills: number, monthsUsed: number): number {
  const loanLeft = kind === 'old-loan' && period === 'monthly' ? amount * Math.max(0, months - bills) : 0;
  return loanLeft + (monthsUsed < months ? penalty : 0);
}

/** What is still to pay when the stay ends. Always an estimate: carriers count in days and keep their rounding to themselves. */
export function exitOf(agreement: Agreement, stay: Stay): Exit {
  const bills = billCount(agreement, stay);
  const clawback = clawbackAfter(agreement, stay.months, agreement.terms);
  const unpaidPrincipal = unpaidAfter(agreement.loan, bills);
  const lastBill = agreement.prepaid || bills === 0 ? 0 : billOf(agreement, stay, bills).total;
  const other = sumOf(agreement.lines, (line) => owedOnLeaving(line, bills, stay.months));
  return { clawback, unpaidPrincipal, lastBill, other, total: clawback + unpaidPrincipal + lastBill + other };
}

/** The last bill of the run of equal bills that this one is in. */
function endOfRun({ contractMonths, loan, lines }: Agreement, bill: number, bills: number): number {
  let end = bills;
  for (const edge of [1, contractMonths, contractMonths + 1, loan.months - 1, loan.months, bills - 1]) {
    if (edge >= bill && edge < end) end = edge;
  }
  for (const { months = 0 } of lines) if (months >= bill && months < end) end = months;
  return end;
}

/** Everything paid from the till to the airport. Summed by runs, because ranking asks it of every offer on sale. */
export function costOfStay(agreement: Agreement, stay: Stay): number {
  const exit = exitOf(agreement, stay);
  const bills = billCount(agreement, stay);
  let cost = agreement.today + exit.total - exit.lastBill;
  for (let bill = 1; bill <= bills;) {
    const next = endOfRun(agreement, bill, bills) + 1;
    cost += billOf(agreement, stay, bill).total * (next - bill);
    bill = next;
  }
  return cost;
}

export function normalMonth({ monthlyFee, monthlyDiscount, loan, lines }: Agreement): number {
  const monthly = sumOf(lines, ({ period, amount }) => (period === 'monthly' ? amount : 0));
  return monthlyFee - monthlyDiscount + loan.instalment + monthly;
}

/** What the old carrier asks for in the first month. It never passes through the shop's till. */
export function oldCarrierBill({ lines }: Agreement): number {
  return sumOf(lines, (line) => (line.kind === 'old-loan' || line.kind === 'old-contract' ? chargeOn(line, 1) : 0));
}
