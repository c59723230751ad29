import * as fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { area } from '#core/area.ts';
import { search } from '#core/search/area.ts';
import { memorySearch } from '#core/search/in-memory.ts';
import { searchIndex } from '#core/search/search-index.ts';
import { rebuild } from '#core/store/derived.ts';
import { kind } from '#core/store/kind.ts';
import { testDesk } from '#test/support/core.ts';
import { openDesk } from '#test/support/desk.ts';
import { CASES, COMPOSING, NOT_SYNTAX, TITLES } from './cases.ts';

const index = searchIndex({ name: 'page', permission: 'signedIn', texts: (page) => page.texts });
const page = kind({
  name: 'page',
  area: 'all',
  schema: z.object({ texts: z.array(z.any()), price: z.number().optional() }),
  derived: [index],
});
const areas = [search, area({ name: 'pages', kinds: [page], operations: {} })];

async function deskWith(pages, open = testDesk) {
  const desk = await open({ areas, now: '2027-01-04T09:00+09:00' });
  const put = (entries) =>
    desk.store.write((tx) => {
      for (const [id, texts] of Object.entries(entries))
        tx.put(page, { id, texts: typeof texts === 'string' ? [{ title: texts }] : texts });
    });
  await put(pages);
  const find = (query, options = {}) => index.search(desk.desk, query, { language: 'en', ...options });
  const ids = (query, options?) => {
    const { matches, similar } = find(query, options);
    return { matches: matches.map(({ id }) => id), similar: similar.map(({ id }) => id) };
  };
  return { ...desk, put, find, ids, drift: () => index.drift(desk.store, desk.store.scan(page)) };
}

const shared = await deskWith(TITLES, openDesk);
afterAll(() => shared.close());

const records = Object.entries(TITLES).map(([id, title]) => ({ id, title }));
const findInMemory = memorySearch(({ title }) => ({ title }));

describe.each([
  ['the index', (query) => shared.find(query)],
  ['memory', (query) => findInMemory(shared.desk, records, query, { language: 'en' })],
])('searching %s', (_, find) => {
  test.each(CASES)('%s finds %s among the %s: %s', (query, id, tier) => {
    expect(find(query)[tier].map((result) => result.id)).toContain(id);
  });

  test.each(Object.entries(COMPOSING))('results hold steady while a syllable is composed: %s', (id, steps) => {
    for (const step of steps)
      expect(
        find(step).matches.map((result) => result.id),
        step,
      ).toContain(id);
  });

  test('typed accents rank their own word first', () => {
    expect(find('đăng ký').matches.map(({ id }) => id)).toEqual(['register', 'busy']);
    expect(find('đang kỳ').matches.map(({ id }) => id)).toEqual(['busy', 'register']);
  });

  test('a word that is nowhere finds nothing', () => {
    for (const query of ['how', '고구마']) expect(find(query)).toMatchObject({ matches: [], similar: [] });
  });

  test('what is typed is never syntax, and highlighting never changes a title', async () => {
    const keys = fc.string({
      unit: fc.constantFrom(...NOT_SYNTAX, ...Object.values(TITLES).join(''), 'ㅌ', 'ㅏ', '1', ',', '.'),
    });
    await fc.assert(
      fc.property(fc.oneof(keys, fc.string({ unit: 'binary' })), (query) => {
        const { matches, similar } = find(query);
        for (const { id, title } of [...matches, ...similar]) expect(title.join('')).toBe(TITLES[id].normalize());
      }),
      { numRuns: 500, examples: [...NOT_SYNTAX, 'a '.repeat(50_000)].map((query) => [query]) },
    );
  });
});

test('similar results follow only when the matches leave room, and never repeat one', async () => {
  const { ids } = await deskWith({ a: 'red bike', b: 'red bike with a bell', c: 'red chair', d: 'blue chair' });
  expect(ids('red bike', { limit: 2 })).toEqual({ matches: ['a', 'b'], similar: [] });
  expect(ids('red bike', { limit: 5 })).toEqual({ matches: ['a', 'b'], similar: ['c'] });
});

test('the best are found among far more matches than a page holds', async () => {
  const filler = 'Take your passport to the office, and wait for your number to be called. '.repeat(5);
  const { ids } = await deskWith({
    ...Object.fromEntries(
      Array.from({ length: 300 }, (_, at) => [at, [{ title: `Office ${at}`, body: `A visa. ${filler}` }]]),
    ),
    titled: [{ title: 'Visas', body: filler.repeat(4) }],
  });
  expect(ids('visa').matches).toHaveLength(20);
  expect(ids('visa').matches[0]).toBe('titled');
  expect(ids('visa', { keep: ({ id }) => id === '7' }).matches).toEqual(['7']);
});

test('a rare completion is found although common ones crowd it', async () => {
  const common = Array.from({ length: 40 }, (_, at) => `g${String.fromCharCode(97 + (at % 20))}a chair`);
  const { ids } = await deskWith({ ...common, rare: 'oak gzz' });
  expect(ids('oak g').matches).toEqual(['rare']);
});

test('the snippet is the sentence that answers, with the terms marked', async () => {
  const body = `${'Welcome to Korea. '.repeat(30)}Banks close at <b>four</b>. Bring a pen.`;
  const { find } = await deskWith({ a: [{ language: 'en', title: 'Opening hours', body }] });
  const [{ title, snippet }] = find('bank hours').matches;
  expect(title).toEqual(['Opening ', 'hours', '']);
  expect(snippet).toEqual(['', 'Banks', ' close at <b>four</b>. Bring a pen.']);
});

test('a record is found once, in the reader’s language if it matches there', async () => {
  const { find } = await deskWith({
    a: [
      { language: 'ko', title: 'D-2 비자' },
      { language: 'en', title: 'The D-2 visa' },
      { language: 'vi', title: ' ' },
    ],
  });
  expect(find('D2').matches).toMatchObject([{ id: 'a', language: 'en' }]);
  expect(find('D2', { language: 'ko' }).matches).toMatchObject([{ id: 'a', language: 'ko' }]);
  expect(find('비자', { language: 'vi' }).matches).toMatchObject([{ id: 'a', language: 'ko' }]);
});

test('an edit shows at once, also to another process, and one that fails leaves the index alone', async () => {
  const { ids, put, store, folder } = await deskWith({ a: 'bicycle' });
  const other = await testDesk({ areas, folder });
  const seenByOther = (query) => index.search(other.desk, query, { language: 'en' }).matches.length;
  expect(seenByOther('bunk')).toBe(0);
  await put({ a: 'bunk bed' });
  expect([ids('bicycle').matches, ids('bunk').matches, seenByOther('bunk')]).toEqual([[], ['a'], 1]);

  const failing = store.write((tx) => {
    tx.remove(page, 'a');
    tx.flush();
    throw new Error('power cut');
  });
  await expect(failing).rejects.toThrow('power cut');
  expect(ids('bunk').matches).toEqual(['a']);
  await store.write((tx) => tx.remove(page, 'a'));
  expect(ids('bunk').matches).toEqual([]);
});

test('an open search refreshes when the index or an alias changes', async () => {
  const { host } = await deskWith({});
  const { reads } = await host.call('search.find', { index: 'page', query: 'bank', language: 'en' });
  expect(reads).toEqual(expect.arrayContaining(['page_search', 'alias']));
});

test('an edit to the price does not touch the index', async () => {
  const { store } = await deskWith({ a: 'bicycle' });
  const changed = [];
  store.topics.on('change', (topics) => changed.push(...topics));
  const pages = () => store.db.prepare('SELECT * FROM page_search_fts_data').all();
  const before = pages();
  await store.write((tx) => tx.patch(page, 'a', { price: 5 }));
  expect(changed).toContain('page');
  expect(changed).not.toContain('page_search');
  expect(pages()).toEqual(before);
});

test.each([
  ['lost tokens', `DELETE FROM page_search_fts WHERE rowid = (SELECT key FROM page_search_entry WHERE id = 'parcel')`],
  [
    'wrong tokens',
    `UPDATE page_search_fts SET title = 'x', body = '' WHERE rowid = (SELECT key FROM page_search_entry WHERE id = 'parcel')`,
  ],
  ['an altered entry', `UPDATE page_search_entry SET title = 'x' WHERE id = 'parcel'`],
  ['an entry of no record', `INSERT INTO page_search_entry VALUES (1, 'ghost', '', 'x', '')`],
  ['tokens of no entry', `INSERT INTO page_search_fts (rowid, title, body) VALUES (1, 'x', '')`],
])('a damaged index is noticed and repaired: %s', async (_, damage) => {
  const { store, drift, ids } = await deskWith(TITLES);
  expect(drift()).toBe(0);
  store.db.exec(damage);
  expect(drift()).toBe(1);
  await store.write(() => rebuild(store, page, index));
  expect([drift(), ids('택배').matches]).toEqual([0, ['parcel']]);
});

test('compacting leaves one segment of an index, which finds what it found before', async () => {
  const { call, put, store, drift, ids } = await deskWith(TITLES);
  for (const id of ['a', 'b']) await put({ [id]: `택배 ${id}` });
  const segments = () => store.value('SELECT count(DISTINCT segid) FROM page_search_fts_idx');
  const before = ids('택배');
  expect(segments()).toBeGreaterThan(1);
  await call('search.compact');
  expect([segments(), drift(), ids('택배')]).toEqual([1, 0, before]);
});

test('editors add, change and remove aliases, shipped ones too', async () => {
  const { call, as, ids } = await deskWith(TITLES);
  expect(ids('courier').matches).toEqual([]);
  await call('search.saveAlias', { names: ['택배', 'Courier'] });
  expect(ids('couriers').matches).toEqual(['parcel']);

  const { id } = (await call('search.aliases')).find(({ names }) => names.includes('Samsung'));
  await call('search.saveAlias', { id, names: [] });
  expect(ids('samsung').matches).toEqual([]);
  await expect(call('search.saveAlias', { names: ['택배', '택배'] })).rejects.toThrow('search.oneName');
  await expect(as('counter')('search.saveAlias', { names: ['a', 'b'] })).rejects.toThrow('common.notAllowed');
});

test('queries that found nothing are listed until something answers them, and hold no one’s number', async () => {
  const { call, put, clock, store } = await deskWith({});
  const note = (query) => call('search.noteMiss', { query, language: 'en' });
  const listed = async () => (await call('search.misses', { index: 'page' })).map(({ query, times }) => [query, times]);
  for (const query of ['dentist', 'Driving  licence', 'driving licence ', 'taxes', '990101-5123456', 'li@example.com'])
    await note(query);
  await call('search.dismissMiss', { query: 'taxes' });
  expect(await listed()).toEqual([
    ['driving licence', 2],
    ['dentist', 1],
  ]);

  await put({ a: 'Finding a dentist' });
  expect(await listed()).toEqual([['driving licence', 2]]);
  clock.now = Date.parse('2027-06-01');
  await note('pension');
  expect(store.values('SELECT query FROM search_miss')).toEqual(['pension']);
});

test('part of a phone number finds its owner in memory', () => {
  const people = [
    { id: 'a', title: 'Nguyễn Văn An 01012345678' },
    { id: 'b', title: '张伟 01099990000' },
  ];
  expect(findInMemory(shared.desk, people, '5678', { language: 'en' }).similar.map(({ record }) => record)).toEqual([
    people[0],
  ]);
});
