// A few months of visits, so that the lists, the follow-ups and the chart have something to show.
import { consentIn } from '../accounts/privacy/consent-wording.ts';
import { addDays, addMonths, HOUR, instantInSeoul } from '../calendar.ts';
import { offersOnSale } from '../catalog/lookup.ts';
import { isSimOnly } from '../catalog/offer.ts';
import type { Context } from '../operation.ts';
import { recordSale } from './after-sale.ts';
import { conditionsOf } from './conditions.ts';
import { quoteFrom } from './issuing.ts';
import { contactKind, followUpKind, quoteKind, visitKind } from './kinds.ts';
import { defaultTerms } from './pricing/terms.ts';
import { blanksOf, choicesFor, lineOf, propose, tryPrice } from './proposal.ts';
import type { Situation } from './situation.ts';

const visitCount = 60;
const insurance = lineOf({ kind: 'add-on', name: '파손보험', amount: 5_900, period: 'monthly', months: 3 });

export async function sampleVisits(context: Context): Promise<void> {
  const { desk, store, languages, write, now, today } = context;
  const offers = offersOnSale(desk);
  // Some languages come more often than others, as in any shop.
  const spoken = languages
    .list()
    .flatMap(({ code }, index) => Array.from({ length: 1 + ((index * 3) % 4) }, () => code));

  await write((tx) => {
    for (let count = 0; count < visitCount; count++) {
      const offer = offers[(count * 37) % offers.length];
      if (!offer) return;
      const day = addDays(today, -Math.floor(count ** 2 / 18));
      const openedAt = Math.min(now, instantInSeoul(day, '18:20')) - (count % 7) * HOUR;
      const language = spoken[(count * 5) % spoken.length] ?? null;
      const situation: Situation = {
        id: 'residence-card',
        visa: count % 2 ? 'D-2' : 'E-9',
        departure: addMonths(day, 6 + (count % 5) * 6),
      };
      const proposal = propose(offer, choicesFor(offer, defaultTerms)[0]);
      if (!isSimOnly(offer) && count % 3 === 0) proposal.lines.push(insurance);

      const { priced } = tryPrice(proposal, { situation, activation: day, terms: [] });
      const opened = { openedAt, language, situation, proposals: [proposal] };
      if (!priced || !language || blanksOf(proposal).length > 0 || count % 8 === 1) {
        tx.put(visitKind, { ...opened, step: 'compare', status: count < 10 ? 'parked' : 'closed' });
        continue;
      }

      const confirmations = conditionsOf(priced, languages.t(language, 'quote')).map((condition) => ({
        ...condition,
        language,
        by: 'customer' as const,
        at: openedAt,
      }));
      const sold = count % 3 !== 2;
      const name = `${languages.t(language, 'common')('sample')} ${count + 1}`;
      const consent = consentIn({ ...context, now: openedAt }, 'contact', language);
      const contactId = sold ? tx.put(contactKind, { name, reach: `010-0000-${1000 + count}`, consent }).id : null;
      const visit = tx.put(visitKind, { ...opened, confirmations, contactId, step: 'issued', status: 'closed' });
      const quote = tx.put(quoteKind, quoteFrom(visit, { store, languages, now: openedAt, today: day }));
      tx.patch(visitKind, visit.id, { quoteId: quote.id });
      if (sold) recordSale(tx, quote, day);
    }
    for (const { id, due } of store.find(followUpKind, 'WHERE due < ?', addDays(today, -20)))
      tx.patch(followUpKind, id, { doneOn: due });
  });
}
