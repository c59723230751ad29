// A marketplace: 10,000 listings at the usual size, one in twenty of them waiting for review.
import { randomInt } from 'node:crypto';
import { DAY, HOUR } from '#core/calendar.ts';
import { listing } from '#core/marketplace/kinds.ts';
import { CATEGORIES, draft } from '#core/marketplace/listing.ts';
import { decided, posted } from '#core/marketplace/states.ts';
import { pick, someDraft, someText, someWord } from '#test/support/many-listings.ts';

export async function seed(desk, factor) {
  const count = Math.round(10_000 * factor);
  const now = Date.now();
  await desk.store.write((tx) => {
    for (let number = 0; number < count; number++) {
      const at = now - 2 * HOUR - Math.round((1 - number / count) * 25 * DAY);
      const fresh = posted(`m-${number}`, draft.parse(someDraft(Math.ceil(count / 5))), at);
      const ruling = { verdict: 'approved', reasons: [], reason: '', reviewer: `Reviewer ${number % 3}` };
      tx.adopt(listing, fresh.key, number % 20 === 0 ? fresh : decided(fresh, ruling, at + HOUR));
    }
  });
  await desk.call('marketplace.screen');
}

export async function trials({ store }) {
  const live = store.find(listing, `WHERE status = 'approved' LIMIT 200`);
  const seen = (round) => store.get(listing, live[round % live.length].key);
  const waiting = () => store.find(listing, 'WHERE row = (SELECT max(row) FROM listing_queue)');
  const file = (round) =>
    Array.from({ length: 25 }, (_, row) => JSON.stringify({ key: `i-${Date.now()}-${round}-${row}`, ...someDraft() }));
  const browse = (order) => ({
    name: 'marketplace.browse',
    label: order,
    input: () => ({ order, category: pick(CATEGORIES) }),
  });
  return [
    { name: 'marketplace.queue', input: () => ({}) },
    { name: 'marketplace.inspect', input: (round) => ({ key: seen(round).key }) },
    ...['newest', 'cheapest', 'popular'].map(browse),
    { name: 'marketplace.search', input: () => ({ query: someText(2), language: 'en' }) },
    { name: 'marketplace.post', input: () => someDraft() },
    { name: 'marketplace.decide', input: () => ({ listings: waiting(), verdict: 'approved' }) },
    {
      name: 'marketplace.edit',
      input: (round) => ({ ...seen(round), content: { ...seen(round), price: 1000 * randomInt(1, 500) } }),
    },
    { name: 'marketplace.import', input: (round) => ({ source: { content: file(round).join('\n') } }) },
    { name: 'marketplace.rules', input: () => undefined },
    { name: 'marketplace.dashboard', input: () => ({ days: 30 }) },
    { name: 'marketplace.exportDashboard', input: () => ({ days: 30, language: 'en' }) },
    { name: 'marketplace.tryRule', bulk: true, input: () => ({ code: 'trial', words: { en: someWord() } }) },
    { name: 'marketplace.wholeQueue', bulk: true, input: () => ({}) },
  ];
}

export const commands = [['listings', 'queue']];
