// Freezes a visit's chosen proposal into a quote.
import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { addDays, type Day } from '../calendar.ts';
import { KOREAN } from '../language/language.ts';
import type { Context } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import type { Row } from '../store/kind.ts';
import { conditionsOf, confirmationOf } from './conditions.ts';
import { assess } from './eligibility/assess.ts';
import { rulesIn, shop, termsKind } from './policy.ts';
import { termsOn } from './pricing/terms.ts';
import { blanksOf, price } from './proposal.ts';
import type { Quote } from './quote.ts';
import { applicationOf } from './ranking.ts';
import { settingOf, type Visit } from './visit.ts';

/** No pair that is easily confused when read aloud or from a photo. */
const codeLetters = 'ACDEFGHJKMNPQRTVWXY34679';

/** The day and a random code, since desks that are offline cannot share a counter. */
export function quoteNumber(today: Day): string {
  const code = Array.from({ length: 5 }, () => codeLetters[randomInt(codeLetters.length)]).join('');
  return `${today.slice(2).replaceAll('-', '')}-${code}`;
}

/** Prices it again from the desk's own terms, and refuses unless the customer confirmed exactly that. */
export function quoteFrom(
  visit: Row<Visit>,
  { store, languages, now, today }: Pick<Context, 'store' | 'languages' | 'now' | 'today'>,
): Quote {
  const proposal = visit.proposals[visit.chosen];
  if (!proposal) throw new Refusal('counter.nothingChosen');
  if (blanksOf(proposal).length > 0) throw new Refusal('counter.blankAmount');

  const language = visit.language ?? KOREAN;
  const setting = settingOf(visit, store.all(termsKind), today);
  const priced = price(proposal, setting);
  const confirmations = conditionsOf(priced, languages.t(language, 'quote')).map((condition) => {
    const confirmation = confirmationOf(condition, visit.confirmations);
    if (!confirmation) throw new Refusal('counter.notConfirmed');
    return confirmation;
  });
  const { name, contact, validDays } = store.setting(shop);

  return {
    ...priced,
    number: quoteNumber(today),
    issuedAt: now,
    validUntil: addDays(today, validDays),
    language,
    shop: { name, contact },
    terms: termsOn(setting.terms, proposal.offer.carrier, setting.activation),
    offerId: proposal.offer.id,
    sheetDay: proposal.offer.effectiveOn,
    verdict: assess(rulesIn(store), visit.situation, applicationOf(proposal), setting.activation).verdict,
    visaExpiry: visit.situation.visaExpiry,
    promises: visit.promises,
    confirmations,
    visitId: visit.id,
  };
}

/** Whether two quotes say the same, so that a double click or a retry issues one. */
export function saySame(one: Quote, other: Quote): boolean {
  const content = ({ offer, deal, figures, language, promises, validUntil, shop, verdict, visaExpiry }: Quote) =>
    JSON.parse(JSON.stringify([offer, deal, figures, language, promises, validUntil, shop, verdict, visaExpiry]));
  return isDeepStrictEqual(content(one), content(other));
}
