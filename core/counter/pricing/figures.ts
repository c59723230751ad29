import { z } from 'zod';
// Every amount and date that a quote shows.
import { addDays, addMonths, type Day } from '../../calendar.ts';
import { Refusal } from '../../refusal.ts';
import {
  type Agreement,
  agreementOf,
  billOf,
  costOfStay,
  type Exit,
  exitOf,
  normalMonth,
  oldCarrierBill,
} from './agreement.ts';
import { type Deal, isConditional, maxStayMonths } from './deal.ts';
import { firstMonthShare, type Stay, stayFor, stayUntil } from './stay.ts';
import { defaultTerms, type Terms } from './terms.ts';

const amount = z.int();

const exitSchema = z.object({
  clawback: amount,
  unpaidPrincipal: amount,
  lastBill: amount,
  other: amount,
  total: amount,
});

export const figuresSchema = z.object({
  /** As applied: nothing unless it is the chosen benefit. */
  carrierSubsidy: amount,
  planDiscount: amount,
  principal: amount,
  loanMonths: amount,
  monthlyInstalment: amount,
  instalmentFee: amount,
  /** The plan's fee less its discount. */
  monthlyPlan: amount,
  /** The three amounts that a quote leads with. A prepaid plan has no bill: its first month is paid today. */
  today: amount,
  firstBill: amount,
  monthlyTotal: amount,
  /** What a month could fall by if every condition is met. No other figure includes it. */
  conditionalMonthly: amount,
  /** Until the customer leaves; without a date, until contract and loan are over, and at least a year. */
  totalMonths: z.number(),
  total: amount,
  exit: exitSchema.optional(),
  contractEnds: z.string().optional(),
  planLockEnds: z.string().optional(),
  /** The subsidy repaid for moving to the cheaper plan before that day. */
  loweringCost: amount.optional(),
  schedule: z.array(z.object({ month: amount, bill: amount, leaving: amount })),
});

export type Figures = z.output<typeof figuresSchema>;

/** The stay that the deal names, if it names one. */
export function plannedStay({ activation, departure, leaveAfterMonths }: Partial<Deal>): Stay | undefined {
  if (!departure) {
    return leaveAfterMonths === undefined ? undefined : stayFor(leaveAfterMonths, firstMonthShare(activation));
  }
  if (!activation) throw new Refusal('counter.departureWithoutActivation');
  return checkedStay(activation, departure);
}

function checkedStay(activation: Day, departure: Day): Stay {
  if (departure < activation) throw new Refusal('counter.departureBeforeActivation');
  const stay = stayUntil(activation, departure);
  if (stay.months > maxStayMonths) throw new Refusal('counter.stayTooLong', { years: maxStayMonths / 12 });
  return stay;
}

export function exitOn(deal: Deal & { activation: Day }, terms: Terms, departure: Day): Exit {
  return exitOf(agreementOf(deal, terms), checkedStay(deal.activation, departure));
}

/** Each bill while the customer stays, and the cost of leaving that many months after activation. */
function scheduleOf(agreement: Agreement, months: number, activation: string | undefined): Figures['schedule'] {
  const staying = stayFor(months + 1, firstMonthShare(activation));
  return Array.from({ length: months }, (_, index) => {
    const month = index + 1;
    const left = activation ? stayUntil(activation, addMonths(activation, month)) : stayFor(month);
    return { month, bill: billOf(agreement, staying, month).total, leaving: exitOf(agreement, left).total };
  });
}

function datesOf({ activation, contractMonths, lowerPlanSubsidy }: Deal, agreement: Agreement): Partial<Figures> {
  const { carrierSubsidy, shopSubsidy, terms } = agreement;
  const locked = contractMonths > 0 && carrierSubsidy + shopSubsidy > 0 && terms.planLockDays > 0;
  const repays = locked && carrierSubsidy > 0 && lowerPlanSubsidy !== undefined;
  return {
    ...(activation && contractMonths > 0 && { contractEnds: addMonths(activation, contractMonths) }),
    ...(activation && locked && { planLockEnds: addDays(activation, terms.planLockDays) }),
    ...(repays && { loweringCost: Math.max(0, carrierSubsidy - lowerPlanSubsidy) }),
  };
}

/** `openStayMonths` is the period to total when the deal names no stay, so that several deals can share one. */
export function figuresOf(deal: Deal, terms: Terms = defaultTerms, openStayMonths?: number): Figures {
  const agreement = agreementOf(deal, terms);
  const { loan, prepaid } = agreement;
  const firstShare = firstMonthShare(deal.activation);
  const committedMonths = Math.max(12, deal.contractMonths, loan.months);
  const planned = plannedStay(deal);
  const stay = planned ?? stayFor(openStayMonths ?? committedMonths, firstShare);

  const schedule = scheduleOf(agreement, Math.max(committedMonths, Math.ceil(stay.months)), deal.activation);
  const opening = schedule[0]?.bill ?? 0;
  const firstBill = prepaid ? oldCarrierBill(agreement) : opening;
  const conditional = deal.lines.filter((line) => line.period === 'monthly' && isConditional(line));

  return {
    carrierSubsidy: agreement.carrierSubsidy,
    planDiscount: agreement.monthlyDiscount,
    principal: agreement.principal,
    loanMonths: loan.months,
    monthlyInstalment: loan.instalment,
    instalmentFee: loan.fee,
    monthlyPlan: agreement.monthlyFee - agreement.monthlyDiscount,
    today: agreement.today + opening - firstBill,
    firstBill,
    monthlyTotal: normalMonth(agreement),
    conditionalMonthly: conditional.reduce((sum, line) => sum - line.amount, 0),
    totalMonths: stay.months,
    total: costOfStay(agreement, stay),
    ...(planned && { exit: exitOf(agreement, planned) }),
    ...datesOf(deal, agreement),
    schedule,
  };
}
