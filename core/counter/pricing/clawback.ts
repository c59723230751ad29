// What a carrier takes back from a customer who ends a contract early.
import { type Terms, toWon } from './terms.ts';

export interface Support {
  contractMonths: number;
  monthlyDiscount: number;
  carrierSubsidy: number;
  shopSubsidy: number;
}

/** The share that is repaid (k): everything at first, then falling evenly to nothing at the contract's end. */
export function clawbackShare(contractMonths: number, monthsUsed: number, terms: Terms): number {
  if (monthsUsed >= contractMonths) return 0;
  const full = contractMonths <= 12 ? terms.fullClawbackMonthsShort : terms.fullClawbackMonthsLong;
  return monthsUsed <= full ? 1 : (contractMonths - monthsUsed) / (contractMonths - full);
}

/** How many months of discount a stepped table takes back. Months past its last step are kept. */
function steppedMonths(steps: Terms['clawbackSteps'], monthsUsed: number): number {
  let counted = 0;
  let repaid = 0;
  for (const { untilMonth, percent } of steps.toSorted((a, b) => a.untilMonth - b.untilMonth)) {
    const until = Math.min(untilMonth, monthsUsed);
    repaid += ((until - counted) * percent) / 100;
    counted = until;
  }
  return Math.max(0, repaid);
}

export function clawbackAfter(support: Support, monthsUsed: number, terms: Terms): number {
  const share = clawbackShare(support.contractMonths, monthsUsed, terms);
  if (share === 0) return 0;

  const discountMonths =
    terms.clawbackSteps.length > 0 ? steppedMonths(terms.clawbackSteps, monthsUsed) : monthsUsed * share;
  const subsidies = support.carrierSubsidy + (terms.shopSubsidyClawedBack ? support.shopSubsidy : 0);
  return toWon(support.monthlyDiscount * discountMonths + subsidies * share, terms.clawbackRounding);
}
