// Offers and quotes for the counter's tests.
import type { Offer } from '#core/catalog/offer.ts';
import { defaultTerms } from '#core/counter/pricing/terms.ts';
import { lineOf, price, propose } from '#core/counter/proposal.ts';
import type { Quote } from '#core/counter/quote.ts';

export const today = '2027-03-15';

export function anOffer(changes: Partial<Offer> = {}): Offer {
  return {
    id: 'offer',
    source: 'dealer',
    effectiveOn: today,
    carrier: 'KT',
    model: '갤럭시 S25',
    storage: '256GB',
    plan: '5G 슬림',
    monthlyFee: 55_000,
    signup: 'new',
    price: 1_155_000,
    carrierSubsidy: 250_000,
    shopSubsidy: 100_000,
    billing: 'postpaid',
    contractDiscount: null,
    data: 14,
    simFee: null,
    ...changes,
  };
}

export const prepaidSim = anOffer({
  id: 'prepaid',
  model: '',
  storage: '',
  plan: '선불 11GB',
  monthlyFee: 39_600,
  billing: 'prepaid',
  price: null,
  carrierSubsidy: null,
  shopSubsidy: null,
  data: 11,
  simFee: 8_800,
});

/** A quote with something in every section of the sheet. */
export function aFullQuote(language: string): Quote {
  const proposal = propose(anOffer({ simFee: 7_700 }), { benefit: 'device-subsidy', contractMonths: 24 });
  proposal.lowerPlan = { name: 'LTE 라이트', carrierSubsidy: 150_000 };
  proposal.lines.push(
    lineOf({ kind: 'add-on', name: '파손 보험', amount: 5_900, period: 'monthly', months: 3, penalty: 20_000 }),
    lineOf({ kind: 'card', amount: -12_000, period: 'monthly', months: 24, condition: '전월 30만원 이상' }),
  );
  return {
    ...price(proposal, { situation: { departure: '2028-01-15' }, activation: today, terms: [] }),
    number: '270315-K7QM',
    issuedAt: Date.parse(today),
    validUntil: '2027-03-18',
    language,
    shop: { name: '창구 모바일 안산점', contact: '031-000-0000' },
    terms: defaultTerms,
    offerId: 'offer',
    sheetDay: today,
    verdict: 'ask',
    visaExpiry: '2027-09-30',
    promises: { usual: ['case', 'remind'], other: '' },
    confirmations: [],
    visitId: 'visit',
  };
}
