import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { area } from '#core/area.ts';
import { search } from '#core/search/area.ts';
import { searchIndex } from '#core/search/search-index.ts';
import { searchOnServer } from '#core/search/server-schema.ts';
import { joinedAs, membership } from '#core/server/membership.ts';
import { kind } from '#core/store/kind.ts';
import { openDesk } from '#test/support/desk.ts';
import { freePort } from '#test/support/local-servers.ts';
import { openServer, runSql } from '#test/support/servers.ts';
import { CASES, COMPOSING, NOT_SYNTAX, TITLES } from './cases.ts';

const index = searchIndex({
  name: 'advert',
  permission: 'review',
  texts: ({ title }) => Object.values(title).map((text) => ({ title: text })),
});
const advert = kind({
  name: 'advert',
  area: 'review',
  schema: z.object({ title: z.record(z.string(), z.string()), hidden: z.boolean().default(false) }),
  derived: [index],
  server: { holds: 'false', site: 'write' },
});
const onServer = searchOnServer({
  table: 'advert',
  text: `''`,
  english: `''`,
  shown: 'NOT hidden',
  desks: 'review',
  heldInPart: true,
});
const areas = [search, area({ name: 'adverts', kinds: [advert], server: onServer, operations: {} })];

const server = await openServer({ areas });
afterAll(() => server.close());
const site = await server.addSite();
await runSql(
  site.postgres,
  `INSERT INTO advert (id, title) SELECT key, jsonb_build_object('en', value) FROM json_each_text($1)`,
  [TITLES],
);
await server.sql(`INSERT INTO advert (id, title, hidden) VALUES ('unreviewed', '{"ko": "가짜 시계"}', true)`);

async function deskAt(address) {
  const desk = await openDesk({ areas });
  server.desks.push(desk);
  await desk.store.write((tx) => {
    tx.set(joinedAs, address.name);
    tx.set(membership, { ...address, redis: null });
  });
  const find = async (query) => {
    const { matches, similar } = await desk.call('search.find', { index: 'advert', query, language: 'en' });
    return { matches: matches.map(({ id }) => id), similar: similar.map(({ id }) => id) };
  };
  return { ...desk, find };
}

const { find } = await deskAt(await server.addDesk(['review']));
const visit = (query) => runSql(site.postgres, 'SELECT * FROM changgu.search_advert($1)', [query]);

test.each(CASES)('%s finds %s, which only the server holds, among the %s: %s', async (query, id, tier) => {
  expect((await find(query))[tier]).toContain(id);
});

test.each(Object.entries(COMPOSING))(
  'the server’s results hold steady while a syllable is composed: %s',
  async (id, steps) => {
    for (const step of steps) expect((await find(step)).matches, step).toContain(id);
  },
);

test('what is typed is never syntax on the server', async () => {
  for (const query of NOT_SYNTAX) {
    expect(Object.values(await find(`health ${query}`)).flat()).toContain('insurance');
    expect(await visit(`health insurance ${query.replace('\0', '')}`)).toContainEqual(
      expect.objectContaining({ id: 'insurance' }),
    );
  }
});

test.each([
  ['회원 가입', 'joined', 'match'],
  ['회원가입', 'spaced', 'match'],
  ['폰', 'iphone', 'match'],
  ['banking', 'banks', 'match'],
  ['銀行', 'account', 'match'],
  ['dang ky', 'register', 'match'],
  ['СЧЕТ', 'schet', 'match'],
  ['बैंक', 'khata', 'match'],
  ["o'qish", 'study', 'match'],
  ['визы', 'student', 'similar'],
  ['insuranse', 'insurance', 'similar'],
])('a website’s visitor finds by %s', async (query, id, tier) => {
  expect(await visit(query)).toContainEqual({ id, tier });
});

test('a word of ten thousand letters does not stop a row from being written and found', async () => {
  await runSql(
    site.postgres,
    `INSERT INTO advert (id, title) VALUES ('long', jsonb_build_object('ru', 'самовар ' || repeat('я', 10000)))`,
  );
  expect(await visit('самовар')).toEqual([{ id: 'long', tier: 'match' }]);
});

test('search shows no one what they may not read', async () => {
  expect(await visit('시계')).toEqual([]);
  expect((await find('시계')).matches).toEqual(['unreviewed']);
  const counter = await server.addDesk(['counter']);
  await expect(runSql(counter.postgres, `SELECT changgu.search_advert('health')`)).rejects.toThrow('permission denied');
});

test('the desk’s own unsent edit counts, and not the server’s older text', async () => {
  const desk = await deskAt(await server.addDesk(['review']));
  await desk.store.write((tx) => tx.put(advert, { id: 'fridge', title: { ko: '엘지 세탁기' } }));
  expect([(await desk.find('냉장고')).matches, (await desk.find('세탁기')).matches]).toEqual([[], ['fridge']]);
});

test('with the server away, the desk still finds what it holds', async () => {
  const desk = await deskAt({ name: 'away', postgres: `postgres://desk@127.0.0.1:${await freePort()}/shop` });
  await desk.store.write((tx) => tx.put(advert, { id: 'mine', title: { en: 'Health mat' } }));
  expect((await desk.find('health')).matches).toEqual(['mine']);
});

test.each([
  ['search_simple @@ changgu.search_query($$회원$$)', 'advert_search_simple'],
  [`search_english @@ to_tsquery('english', 'bank')`, 'advert_search_english'],
  [`'insuranse' <% search_titles`, 'advert_search_titles'],
])('%s uses its index in every sample, for a website too', async (condition, name) => {
  const plan = await runSql(
    (await server.addSite()).postgres,
    `SET enable_seqscan = off; EXPLAIN SELECT id FROM changgu.advert_index WHERE ${condition}`,
  );
  for (const sample of [0, 1, 2]) expect(JSON.stringify(plan)).toContain(`${name}_${sample}`);
});
