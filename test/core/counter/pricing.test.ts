import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays } from '#core/calendar.ts';
import { agreementOf, billCount, billOf, exitOf } from '#core/counter/pricing/agreement.ts';
import { clawbackShare } from '#core/counter/pricing/clawback.ts';
import { dealSchema } from '#core/counter/pricing/deal.ts';
import { figuresOf, plannedStay } from '#core/counter/pricing/figures.ts';
import { instalmentOn, loanOf, unpaidAfter } from '#core/counter/pricing/loan.ts';
import { defaultTerms, termsOn, termsSchema } from '#core/counter/pricing/terms.ts';

const plain = { plan: { monthlyFee: 50_000 }, benefit: 'none', contractMonths: 24 };
const figures = (deal: object, terms = {}) =>
  figuresOf(dealSchema.parse({ ...plain, ...deal }), termsSchema.parse(terms));
const discounted = (monthlyFee: number, contractDiscount?: number) => ({
  plan: { monthlyFee, contractDiscount },
  benefit: 'plan-discount',
});
const subsidised = { device: { price: 1_000_000, carrierSubsidy: 600_000 }, benefit: 'device-subsidy' };

describe('published examples', () => {
  test.each([
    [2_398_000, 48, 299_936],
    [1_078_000, 24, 67_496],
  ])('%i over %i months has a fee of %i', (price, instalmentMonths, fee) => {
    expect(figures({ device: { price }, instalmentMonths }).instalmentFee).toBe(fee);
  });

  test.each([
    [26_000, undefined, 19_500],
    [54_890, 13_750, 41_140],
  ])('a plan of %i with published discount %s pays %i', (fee, discount, pays) => {
    expect(figures(discounted(fee, discount)).monthlyPlan).toBe(pays);
  });

  test.each([
    [65_890, 16_500, 24, 23, 21_083],
    [100_000, undefined, 12, 6, 100_000],
    [100_000, undefined, 24, 6, 150_000],
    [100_000, undefined, 24, 12, 200_000],
  ])(
    'plan %i, discount %s, %i months, leaving after %i repays %i',
    (fee, discount, contractMonths, leaveAfterMonths, repaid) => {
      expect(figures({ ...discounted(fee, discount), contractMonths, leaveAfterMonths }).exit?.clawback).toBe(repaid);
    },
  );

  test.each([
    [3, 600_000],
    [10, 466_667],
    [20, 133_333],
  ])('a subsidy of 600,000, leaving after %i, repays %i', (leaveAfterMonths, repaid) => {
    expect(figures({ ...subsidised, leaveAfterMonths }).exit?.clawback).toBe(repaid);
  });

  test('a stepped table takes back each month at its own rate', () => {
    const clawbackSteps = [
      { untilMonth: 12, percent: 60 },
      { untilMonth: 6, percent: 100 },
    ];
    expect(figures({ ...discounted(60_000, 15_675), leaveAfterMonths: 9 }, { clawbackSteps }).exit?.clawback).toBe(
      122_265,
    );
  });

  test('both subsidies come off the price', () => {
    const device = { price: 899_800, carrierSubsidy: 330_000, shopSubsidy: 49_500 };
    expect(figures({ device, benefit: 'device-subsidy' })).toMatchObject({ principal: 520_300, today: 520_300 });
  });
});

describe('a quote', () => {
  test('gives the carrier subsidy or the plan discount, never both, and the shop subsidy with either', () => {
    const deal = {
      device: { price: 1_000_000, carrierSubsidy: 300_000, shopSubsidy: 50_000 },
      plan: { monthlyFee: 60_000, contractDiscount: 15_000 },
    };
    expect(figures({ ...deal, benefit: 'device-subsidy' })).toMatchObject({ principal: 650_000, monthlyPlan: 60_000 });
    expect(figures({ ...deal, benefit: 'plan-discount' })).toMatchObject({ principal: 950_000, monthlyPlan: 45_000 });
  });

  test.each([
    [
      'counter.supportAbovePrice',
      { device: { price: 100, carrierSubsidy: 80, shopSubsidy: 30 }, benefit: 'device-subsidy' },
    ],
    ['counter.upfrontAbovePrice', { device: { price: 100, shopSubsidy: 30, upfront: 80 } }],
    ['counter.discountAboveFee', discounted(10_000, 10_001)],
    ['counter.subsidyWithoutDevice', { benefit: 'device-subsidy' }],
    ['counter.benefitWithoutContract', { ...discounted(10_000), contractMonths: 0 }],
    ['counter.prepaidWithContract', { plan: { monthlyFee: 1, prepaid: true } }],
    ['counter.departureBeforeActivation', { activation: '2027-03-02', departure: '2027-03-01' }],
    ['counter.stayTooLong', { activation: '2027-03-02', departure: '9999-03-01' }],
  ])('is refused with %s', (code, deal) => {
    expect(() => figures(deal)).toThrow(code);
  });

  test.each([
    ['2027-02-15', 14 / 28],
    ['2028-02-15', 15 / 29],
    ['2027-01-31', 1 / 31],
    ['2027-04-01', 1],
  ])('activated on %s prorates the first bill over that month’s real length', (activation, share) => {
    expect(figures({ ...discounted(56_000), activation }).firstBill).toBe(
      Math.floor(56_000 * share) - Math.floor(14_000 * share),
    );
  });

  test('counts a departure between two months as a fraction', () => {
    const { exit } = figures({ ...subsidised, activation: '2027-01-01', departure: '2027-11-16' });
    expect(exit?.clawback).toBe((600_000 * 13.5) / 18);
    expect(exit?.lastBill).toBe(Math.floor((50_000 * 16) / 30));
  });

  test('keeps a conditional discount out of every amount', () => {
    const card = { kind: 'card', amount: -15_000, period: 'monthly' };
    expect(figures({ lines: [card] })).toEqual({ ...figures({}), conditionalMonthly: 15_000 });
  });

  test('puts each other line where it is paid', () => {
    const lines = [
      { kind: 'trade-in', amount: -30_000, period: 'today' },
      { kind: 'sim', amount: 7_700, period: 'first-bill' },
      { kind: 'add-on', amount: 5_000, period: 'monthly', months: 3, penalty: 9_000 },
      { kind: 'old-loan', amount: 20_000, period: 'monthly', months: 5 },
    ];
    const quote = figures({ lines, leaveAfterMonths: 2 });
    expect(quote).toMatchObject({ today: -30_000, firstBill: 82_700, monthlyTotal: 75_000, exit: { other: 69_000 } });
    expect(quote.schedule.slice(2, 6).map(({ bill }) => bill)).toEqual([75_000, 70_000, 70_000, 50_000]);
  });

  test('for prepaid takes the first month today, sends no bill and costs nothing to leave', () => {
    const prepaid = {
      plan: { monthlyFee: 30_000, prepaid: true },
      contractMonths: 0,
      activation: '2027-03-20',
      departure: '2027-06-01',
    };
    expect(figures(prepaid)).toMatchObject({ today: 30_000, firstBill: 0, total: 90_000, exit: { total: 0 } });
  });

  test('names the day the plan may be lowered, and what lowering it sooner repays', () => {
    const quote = figures({ ...subsidised, activation: '2027-01-01', lowerPlanSubsidy: 350_000 });
    expect(quote).toMatchObject({ planLockEnds: '2027-06-30', loweringCost: 250_000 });
  });

  test('follows the terms that its carrier had on the day', () => {
    const dated = (carrier: string | null, from: string, instalmentRatePercent: number) => ({
      carrier,
      from,
      terms: { ...defaultTerms, instalmentRatePercent },
    });
    const all = [dated(null, '2027-05-01', 5), dated('LG U+', '2027-01-01', 4), dated('LG U+', '2027-06-01', 3)];
    const rate = (carrier: string, day: string) => termsOn(all, carrier, day).instalmentRatePercent;
    expect([
      rate('KT', '2027-04-30'),
      rate('KT', '2027-05-01'),
      rate('lgu+', '2027-05-31'),
      rate('LG U+', '2027-06-01'),
    ]).toEqual([5.9, 5, 4, 3]);
  });
});

describe('whatever the amounts', () => {
  const principal = fc.integer({ min: 1, max: 5_000_000 });
  const months = fc.integer({ min: 1, max: 60 });

  test('the instalment is the exact annuity, rounded down', async () => {
    const exact = (amount: number, count: number) => {
      const [grown, base] = [120_590n ** BigInt(count), 120_000n ** BigInt(count)];
      return Number((BigInt(amount) * 590n * grown) / (120_000n * (grown - base)));
    };
    await fc.assert(
      fc.property(
        principal,
        months,
        (amount, count) => loanOf(amount, count, defaultTerms).instalment === exact(amount, count),
      ),
      {
        numRuns: 2000,
        seed: 1,
        examples: [
          [1_200_000, 1],
          [12_000, 1],
        ],
      },
    );
  });

  test('instalments add up to principal and fee, and what is owed only falls', async () => {
    await fc.assert(
      fc.property(principal, months, fc.constantFrom(0, 5.9, 12), (amount, count, instalmentRatePercent) => {
        const loan = loanOf(amount, count, { ...defaultTerms, instalmentRatePercent });
        const bills = Array.from({ length: count + 2 }, (_, index) => index + 1);
        expect(bills.reduce((sum, bill) => sum + instalmentOn(loan, bill), 0)).toBe(amount + loan.fee);
        expect(unpaidAfter(loan, 0)).toBe(amount);
        if (amount > 1000)
          expect(bills.every((paid) => unpaidAfter(loan, paid) <= unpaidAfter(loan, paid - 1))).toBe(true);
      }),
    );
  });

  test('the share repaid never rises, and ends with the contract', async () => {
    const used = fc.double({ min: 0, max: 70, noNaN: true });
    await fc.assert(
      fc.property(months, used, used, (contract, a, b) => {
        const [early, late] = [Math.min(a, b), Math.max(a, b)].map((month) =>
          clawbackShare(contract, month, defaultTerms),
        );
        return early! <= 1 && late! <= early! && late! >= 0 && clawbackShare(contract, contract, defaultTerms) === 0;
      }),
    );
  });

  test('the total is today, each bill and the cost of leaving, in whole won', async () => {
    const deals = fc.record({
      device: fc.record({
        price: fc.integer({ min: 600_000, max: 3_000_000 }),
        carrierSubsidy: fc.nat(300_000),
        shopSubsidy: fc.nat(200_000),
        upfront: fc.nat(100_000),
      }),
      instalmentMonths: fc.nat(48),
      plan: fc.record({ monthlyFee: fc.nat(130_000) }),
      benefit: fc.constantFrom('none', 'device-subsidy', 'plan-discount'),
      contractMonths: months,
      lines: fc.array(
        fc.record({ amount: fc.nat(20_000), period: fc.constantFrom('today', 'first-bill', 'monthly'), months }),
        { maxLength: 3 },
      ),
    });
    await fc.assert(
      fc.property(deals, fc.nat(365), fc.nat(2000), (input, start, days) => {
        const activation = addDays('2027-06-01', start);
        const deal = dealSchema.parse({ ...input, activation, departure: addDays(activation, days) });
        const [agreement, stay] = [agreementOf(deal, defaultTerms), plannedStay(deal)!];
        const paid = Array.from(
          { length: billCount(agreement, stay) - 1 },
          (_, index) => billOf(agreement, stay, index + 1).total,
        );
        const { total, today } = figuresOf(deal);
        expect(total).toBe(paid.reduce((sum, bill) => sum + bill, today + exitOf(agreement, stay).total));
        expect(Number.isInteger(total)).toBe(true);
      }),
      { numRuns: 300 },
    );
  });
});
