import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { area } from '#core/area.ts';
import { search } from '#core/search/area.ts';
import { expand } from '#core/search/expansion.ts';
import { IndexReader } from '#core/search/index-reader.ts';
import { lexiconOf } from '#core/search/lexicon.ts';
import { searchIndex } from '#core/search/search-index.ts';
import { shortfallOf } from '#core/search/shortfall.ts';
import { PAGE } from '#core/search/tiers.ts';
import { kind } from '#core/store/kind.ts';
import { openDesk } from '#test/support/desk.ts';

const index = searchIndex({ name: 'advert', permission: 'review', texts: ({ title }) => [{ title }] });
const advert = kind({ name: 'advert', area: 'review', schema: z.object({ title: z.string() }), derived: [index] });
const { desk, store, close } = await openDesk({
  areas: [search, area({ name: 'adverts', kinds: [advert], operations: {} })],
});
afterAll(close);
await store.write((tx) => {
  tx.put(advert, { id: 'rare', title: 'Walnut table' });
  for (let count = 0; count < 2 * PAGE; count++) tx.put(advert, { id: `common-${count}`, title: 'Insured chair' });
});

function askedFor(typed, keep?) {
  const holdings = new IndexReader(store.db, index.name).candidates(keep);
  const { terms, spellings } = shortfallOf(expand(typed, 'en', lexiconOf(desk)), holdings, PAGE);
  return [terms.map(({ text }) => text).join(' '), spellings];
}

test.each([
  ['of two words, only the one that is scarce here', 'chair walnut', 'walnut', false],
  ['of three words, all, since a record may hold two', 'insured chair walnut', 'insured chair walnut', false],
  ['no spellings of a typo that a page here corrects', 'chiar', 'chiar', false],
  ['spellings of a typo that few records here correct', 'walnot', 'walnot', true],
  ['spellings of a typo that only begins like a common word', 'insurrance', 'insurrance', true],
  ['everything when one of two words is unknown here', 'chair zebra', 'chair zebra', true],
])('the server is asked for %s', (_, typed, terms, spellings) => {
  expect(askedFor(typed)).toEqual([terms, spellings]);
});

test('records outside the category being searched fill no page', () => {
  const keep = ({ id }) => id === 'rare';
  expect(askedFor('chair walnut', keep)).toEqual(['chair walnut', false]);
  expect(askedFor('chiar', keep)).toEqual(['chiar', true]);
});
