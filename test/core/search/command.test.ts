import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { BANK, importGuides } from '#test/support/guides.ts';

test('`search` answers one query, or each line of a file in order', async () => {
  const desk = await testDesk();
  await importGuides(desk, BANK);
  await desk.call('marketplace.import', {
    source: { content: 'key,seller,title,description,category,price\nL1,mina,삼성 냉장고,,other,50000' },
  });
  const batch = join(testFolder(), 'queries.txt');
  writeFileSync(batch, '\uFEFF통장\r\n\r\nacount\r\nдом');

  const [listings, lines, neither] = await Promise.all([
    changgu(desk.folder, ['search', 'listings', 'samsung', '--lang', 'en', '--json']),
    changgu(desk.folder, ['search', 'guides', '--batch', batch, '--lang', 'ko', '--json']),
    changgu(desk.folder, ['search', 'guides']),
  ]);
  expect(listings.json).toEqual({ matches: ['L1'], similar: [] });
  expect(
    lines.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { matches: ['bank'], similar: [] },
    { matches: [], similar: [] },
    { matches: [], similar: ['bank'] },
    { matches: [], similar: [] },
  ]);
  expect(neither.code).toBe(2);
});

test('listings are searched only by those who review them', async () => {
  const { as } = await testDesk();
  await expect(as('counter')('search.find', { index: 'listing', query: 'a', language: 'en' })).rejects.toThrow(
    'common.notAllowed',
  );
});

test('reconciliation repairs a guide’s damaged index entry', async () => {
  const desk = await testDesk();
  const found = async () =>
    (await desk.call('search.find', { index: 'guide', query: '통장', language: 'ko' })).matches.length;
  await importGuides(desk, BANK);
  desk.store.db.exec(
    `DELETE FROM guide_search_fts WHERE rowid = (SELECT key FROM guide_search_entry WHERE language = 'ko')`,
  );
  expect(await found()).toBe(0);
  expect((await desk.call('sync.reconcile', { mode: 'repair' })).findings).toEqual([
    { kind: 'guide', index: 'guide_search', drift: 1 },
  ]);
  expect([await found(), (await desk.call('sync.reconcile', { mode: 'check' })).drift]).toEqual([1, 0]);
});
