import { describe, expect, test } from 'vitest';
import { assess, closedNow, isStale, survey } from '#core/counter/eligibility/assess.ts';
import type { Service } from '#core/counter/eligibility/rule.ts';
import { rulesWith, startingRules } from '#core/counter/eligibility/starting-rules.ts';
import { keyDates, overruns } from '#core/counter/follow-ups.ts';
import { blanksOf } from '#core/counter/proposal.ts';
import { byRank, judgeFor } from '#core/counter/ranking.ts';
import type { Situation } from '#core/counter/situation.ts';
import { aFullQuote, anOffer, prepaidSim, today } from '#test/support/counter.ts';

const ask = (situation: Situation, service: Service, carrier = 'SKT', loanMonths = 0, rules = startingRules) =>
  assess(rules, situation, { service, carrier, loanMonths }, today);
const rule = (id: string) => startingRules.find((each) => each.id === id)!;

describe('eligibility', () => {
  const worker: Situation = { id: 'passport', visa: 'E-9' };

  test('a passport gets prepaid, and postpaid only where a carrier made an exception', () => {
    expect(ask(worker, 'prepaid')).toMatchObject({ verdict: 'likely', bring: ['passport'] });
    expect(ask(worker, 'postpaid')).toMatchObject({
      verdict: 'no',
      fallbacks: ['prepaid'],
      bring: ['residence-card', 'payment'],
    });
    expect(ask(worker, 'postpaid', 'KT').verdict).toBe('ask');
    expect(ask({ ...worker, payment: false }, 'postpaid', 'KT').verdict).toBe('no');
    expect(ask({ ...worker, visa: 'short' }, 'postpaid', 'KT').verdict).toBe('no');
  });

  test('nothing is likely before the ID is known', () => {
    expect(ask({}, 'prepaid')).toMatchObject({ verdict: 'ask', reasons: [] });
  });

  test.each([
    ['30 days of stay', { visaExpiry: '2027-04-14' }, 'ask'],
    ['31 days of stay', { visaExpiry: '2027-04-15' }, 'likely'],
    ['a minor', { adult: false }, 'ask'],
    ['a second line', { currentCarrier: 'SKT', number: 'new' }, 'ask'],
    ['a new phone on the same line', { currentCarrier: 'SKT', number: 'keep' }, 'likely'],
  ] as const)('postpaid with a card and %s', (_, more, verdict) => {
    expect(ask({ id: 'residence-card', ...more }, 'postpaid').verdict).toBe(verdict);
  });

  test('SKT wants 31 days of stay for each month of a loan, and 20 more', () => {
    const verdict = (visaExpiry: string, carrier = 'SKT') =>
      ask({ id: 'residence-card', visaExpiry }, 'instalments', carrier, 12).verdict;
    expect([verdict('2028-04-09'), verdict('2028-04-10'), verdict('2028-04-09', 'KT')]).toEqual([
      'ask',
      'likely',
      'likely',
    ]);
  });

  test('a rule that a manager has ended no longer applies', () => {
    const rules = rulesWith([{ ...rule('postpaid-with-passport'), until: '2027-03-14' }]);
    expect(ask(worker, 'postpaid', 'KT', 0, rules).verdict).toBe('no');
  });

  test('a rule unchecked for more than 90 days is stale', () => {
    const stale = (checkedOn: string | null) => isStale({ ...rule('postpaid-minor'), checkedOn }, today);
    expect([stale(null), stale('2026-12-14'), stale('2026-12-15')]).toEqual([true, true, false]);
  });

  test('activation closes at 20:00 and on Sundays', () => {
    const closed = (day: string, hour: number) => closedNow(startingRules, day, hour).length > 0;
    expect([closed(today, 19), closed(today, 20), closed('2027-03-14', 11)]).toEqual([false, true, true]);
  });

  test('carriers that answer alike are listed together', () => {
    const postpaid = survey(startingRules, worker, ['SKT', 'KT'], 24, today).filter(({ services }) =>
      services.includes('postpaid'),
    );
    expect(postpaid).toMatchObject([
      { verdict: 'ask', carriers: ['KT', 'LG U+'] },
      { verdict: 'no', carriers: ['SKT'] },
    ]);
  });
});

describe('ranking', () => {
  const rank = (offers: (typeof prepaidSim)[], situation: Situation) =>
    offers
      .flatMap((offer) => judgeFor({ situation, activation: today, terms: [] }, startingRules)(offer) ?? [])
      .sort(byRank);
  const ids = (...args: Parameters<typeof rank>) => rank(...args).map(({ proposal }) => proposal.offer.id);

  test('the best benefit depends on how long the customer stays', () => {
    const offers = [anOffer({ carrierSubsidy: 400_000 })];
    expect(rank(offers, {})[0]?.proposal).toMatchObject({ benefit: 'device-subsidy' });
    const [leaving] = rank(offers, { departure: '2028-01-15' });
    expect(leaving?.proposal).toMatchObject({ benefit: 'plan-discount', contractMonths: 12 });
    expect(leaving?.runnerUp?.total).toBeGreaterThan(leaving!.total);
  });

  test('what the customer cannot sign comes last, however cheap', () => {
    const cheap = { ...prepaidSim, id: 'cheap', billing: 'postpaid' as const, monthlyFee: 9_900 };
    expect(ids([cheap, prepaidSim], { id: 'residence-card' })).toEqual(['cheap', 'prepaid']);
    expect(ids([cheap, prepaidSim], { id: 'passport' })).toEqual(['prepaid', 'cheap']);
  });

  test('too little data or too high a month is said, and ranks lower', () => {
    const small = { ...prepaidSim, id: 'small', monthlyFee: 9_900, data: 1 };
    const ranked = rank([small, anOffer(), prepaidSim], { id: 'residence-card', dataGb: 10, budget: 50_000 });
    expect(ranked.map(({ misfits }) => misfits)).toEqual([[], ['little-data'], ['over-budget']]);
  });

  test('keeping a number is an upgrade at the same carrier and a port at any other', () => {
    const offers = ['KT', 'SKT'].flatMap((carrier) =>
      (['new', 'port', 'upgrade'] as const).map((signup) => anOffer({ id: `${carrier} ${signup}`, carrier, signup })),
    );
    expect(ids(offers, { number: 'keep', currentCarrier: 'KT' })).toEqual(['KT upgrade', 'SKT port']);
  });

  test('an MVNO has no plan discount unless its sheet publishes one', () => {
    const benefit = (contractDiscount: number | null) =>
      rank([anOffer({ carrier: 'Some Mobile', carrierSubsidy: 0, contractDiscount })], {})[0]?.proposal.benefit;
    expect([benefit(null), benefit(5_000)]).toEqual(['none', 'plan-discount']);
  });

  test('a blank on the sheet is never taken for zero', () => {
    const [known, unknown] = rank([anOffer({ price: null }), anOffer({ shopSubsidy: null })], {});
    expect(blanksOf(known!.proposal)).toEqual(['shopSubsidy']);
    expect(unknown).toMatchObject({ total: Infinity, misfits: ['unpriced'] });
  });
});

describe('after the sale', () => {
  test('each date falls due early enough to act, and none after the customer has left', () => {
    expect(keyDates(aFullQuote('en')).map(({ reason, on, due }) => [reason, on, due])).toEqual([
      ['drop-add-on', '2027-06-15', '2027-06-15'],
      ['lower-plan', '2027-09-11', '2027-09-11'],
      ['renew-visa', '2027-09-30', '2027-08-01'],
      ['leave-korea', '2028-01-15', '2028-01-01'],
    ]);
  });

  test('a loan or contract that outlasts the stay is warned of', () => {
    const quote = aFullQuote('en');
    expect(overruns(quote)).toEqual(['both-after-departure', 'both-after-visa']);
    expect(overruns({ ...quote, visaExpiry: undefined, deal: { ...quote.deal, departure: '2029-03-15' } })).toEqual([]);
  });
});
