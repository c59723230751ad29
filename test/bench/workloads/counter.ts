// Three years of a counter: 50,000 quotes with their visits at the usual size. It quotes from the seeded catalogue.
import { randomInt, randomUUID } from 'node:crypto';
import { addDays, addMonths, DAY, dayInSeoul } from '#core/calendar.ts';
import { offersOnSale } from '#core/catalog/lookup.ts';
import { conditionsOf } from '#core/counter/conditions.ts';
import { startingRules } from '#core/counter/eligibility/starting-rules.ts';
import { quoteNumber } from '#core/counter/issuing.ts';
import { contactKind, followUpKind, quoteKind, saleKind, visitKind } from '#core/counter/kinds.ts';
import { defaultTerms } from '#core/counter/pricing/terms.ts';
import { blanksOf, choicesFor, price, propose, tryPrice } from '#core/counter/proposal.ts';
import { visitSchema } from '#core/counter/visit.ts';
import { idOf } from '#core/store/kind.ts';
import { aFullQuote } from '#test/support/counter.ts';

const today = dayInSeoul(Date.now());
const pick = (list) => list[randomInt(list.length)];
const situationFor = (round) => ({ id: 'residence-card', visa: 'D-2', departure: addMonths(today, 6 + (round % 24)) });
const syllables = 'an ba chi do el fa gu ho in jo ka li mu na or pe ra su ti vo'.split(' ');
const someName = () => [2, 3].map((length) => Array.from({ length }, () => pick(syllables)).join('')).join(' ');
const consent = { wording: 'I agree.', language: 'en', at: 0, takenBy: 'guest' };

/** A visit that is ready to be issued, and the quote that it would give. */
function consultation({ desk, host }, round) {
  const setting = { situation: situationFor(round), activation: today, terms: [] };
  const offer = pick(offersOnSale(desk));
  const proposal = propose(offer, pick(choicesFor(offer, defaultTerms)));
  if (blanksOf(proposal).length > 0 || tryPrice(proposal, setting).failure) return consultation({ desk, host }, round);

  const language = pick(host.languages.list()).code;
  const priced = price(proposal, setting);
  const confirmations = conditionsOf(priced, host.languages.t(language, 'quote')).map((each) => ({
    ...each,
    language,
    by: 'staff',
    at: 0,
  }));
  return {
    visit: { language, situation: setting.situation, proposals: [proposal], confirmations },
    quote: { ...aFullQuote(language), ...priced, confirmations },
  };
}

export async function seed(desk, factor) {
  const count = Math.round(50_000 * factor);
  const kinds = Array.from({ length: 300 }, (_, round) => consultation(desk, round));
  const closed = visitSchema.parse({ openedAt: 0, status: 'closed', step: 'issued' });
  const now = Date.now();

  function add(tx, index) {
    const { visit, quote } = pick(kinds);
    const [visitId, quoteId] = [randomUUID(), randomUUID()];
    const at = Math.round(now - (1 - index / count) * 1095 * DAY);
    const day = dayInSeoul(at);
    const contactId = index % 25 === 0 ? randomUUID() : null;
    const parked = count - index <= 20 && { ...visit, status: 'parked', step: 'compare', note: someName() };
    tx.adopt(visitKind, visitId, { ...closed, openedAt: at, language: visit.language, quoteId, contactId, ...parked });
    tx.adopt(quoteKind, quoteId, { ...quote, number: quoteNumber(day), issuedAt: at, visitId });
    if (!contactId) return;

    const due = addDays(day, 180);
    const followUp = {
      quoteId,
      reason: 'lower-plan',
      subject: '',
      on: due,
      due,
      doneOn: due < today ? due : null,
      contactId,
    };
    tx.adopt(contactKind, contactId, {
      name: someName(),
      reach: `010-${randomInt(1000, 9999)}-${randomInt(1000, 9999)}`,
      consent,
    });
    tx.adopt(saleKind, quoteId, { quoteId, activation: day });
    tx.adopt(followUpKind, idOf(followUpKind, followUp), followUp);
  }

  for (let from = 0; from < count; from += 20_000) {
    await desk.store.write((tx) => {
      for (let index = from; index < Math.min(count, from + 20_000); index++) add(tx, index);
    });
  }
}

export async function trials(desk) {
  const language = 'ko';
  const quotes = desk.store.find(quoteKind, 'ORDER BY issued_at DESC LIMIT 200').slice(20);
  const quote = (round) => quotes[round % quotes.length];
  const byId = (round) => ({ id: quote(round).id });
  const visit = { ...(await desk.call('counter.openVisit')), ...consultation(desk, 0).visit };
  await desk.call('counter.saveVisit', visit);
  const ofVisit = () => ({ id: visit.id });
  const plain = ['policy', 'phrases', 'carriers', 'followUpsDue'].map((name) => [name, () => undefined]);

  return [
    ...plain,
    ['followUps', () => undefined, { bulk: true }],
    ['quotes', () => ({ language }), { label: 'newest' }],
    ['quotes', (round) => ({ language, query: quote(round).number.slice(7) }), { label: 'by code' }],
    ['quotes', (round) => ({ language, query: quote(round).offer.plan }), { label: 'by plan' }],
    ['quotes', () => ({ language, query: someName().slice(0, 4) }), { label: 'by name' }],
    ['quote', byId],
    ['quoteSheet', byId],
    ['leavingSheet', (round) => ({ ...byId(round), activation: today, departure: addDays(today, 30 + round) })],
    ['bringSheet', (round) => ({ situation: situationFor(round), carriers: [], language: 'ne' })],
    ['rank', (round) => ({ situation: situationFor(round), activation: today }), { bulk: true }],
    ['currentOffers', (round) => ({ ids: [quote(round).offerId] })],
    ['visits', () => ({ language, query: '' })],
    ['visitsByLanguage', () => ({ from: addDays(today, -364), until: today }), { bulk: true }],
    ['findPhrases', (round) => ({ language, query: ['여권', '충전', '해지', '요금'][round % 4] })],
    ['visit', ofVisit],
    ['saveVisit', (round) => ({ ...visit, promises: { usual: [], other: `${round}` } })],
    ['issue', ofVisit],
    ['setSold', (round) => ({ ...byId(round), activation: today })],
    ['saveContact', (round) => ({ visitId: quote(round).visitId, name: someName(), reach: '', consent })],
    ['saveRule', (round) => ({ ...startingRules[0], source: `${round}` })],
    ['copyVisit', ofVisit],
    ['openVisit', () => undefined],
  ].map(([name, input, more]) => ({ name: `counter.${name}`, input, ...more }));
}

export const commands = [];
