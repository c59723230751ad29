// The loan on a device: equal monthly payments, with interest on what is still owed.
import { type Terms, toWon } from './terms.ts';

export interface Loan {
  principal: number;
  months: number;
  monthlyRate: number;
  instalment: number;
  fee: number;
}

export function loanOf(principal: number, months: number, terms: Terms): Loan {
  const monthlyRate = terms.instalmentRatePercent / 1200;
  if (principal === 0 || months === 0) return { principal: 0, months: 0, monthlyRate, instalment: 0, fee: 0 };

  const exact =
    monthlyRate === 0 ? principal / months : (principal * monthlyRate) / -Math.expm1(-months * Math.log1p(monthlyRate));
  const instalment = toWon(exact, terms.instalmentRounding);
  return { principal, months, monthlyRate, instalment, fee: Math.max(0, instalment * months - principal) };
}

/** The payment on the nth bill. The last takes up what rounding left unpaid of a loan without interest. */
export function instalmentOn({ principal, months, instalment, fee }: Loan, bill: number): number {
  if (bill < months) return instalment;
  return bill === months ? principal + fee - instalment * (months - 1) : 0;
}

export function unpaidAfter({ principal, months, monthlyRate, instalment }: Loan, payments: number): number {
  if (payments >= months) return 0;
  const growth = Math.expm1(payments * Math.log1p(monthlyRate));
  const repaid = instalment * (monthlyRate === 0 ? payments : growth / monthlyRate);
  return Math.max(0, Math.round(principal * (1 + growth) - repaid));
}
