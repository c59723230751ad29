import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DAY } from '#core/calendar.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';

const path = (name) => `test/support/fixtures/price-sheets/${name}`;
const monday = readFileSync(path('clean.csv'), 'utf8');
const tuesday =
  monday.replace('250000,100000', '250000,120000').replace(/^SKT.*\n/m, '') + 'KT,유심,,선불 11GB,39600,신규,,,\n';
const expected = JSON.parse(readFileSync(path('offers.json'), 'utf8'));
const manyRows = (count) =>
  `${monday.split('\n')[0]}\n${Array.from({ length: count }, (_, n) => `KT,모델 ${n},128GB,슬림,55000,신규,900000,0,0`).join('\n')}`;

async function shop() {
  const desk = await testDesk({ now: '2027-01-04T10:00+09:00' });
  await desk.call('catalog.import', { content: monday });
  const subsidies = async () => (await desk.call('catalog.list')).map((offer) => offer.shopSubsidy);
  return { ...desk, subsidies };
}

describe('an import', () => {
  test('previews what changes, and changes nothing', async () => {
    const { call } = await shop();
    const { result } = await call('catalog.preview', { content: tuesday });
    expect(result).toMatchObject({ added: 1, changed: 1, withdrawn: 1, unchanged: 2 });
    expect(result.differences[0]).toMatchObject({ fields: ['shopSubsidy'], after: { shopSubsidy: 120_000 } });
    expect(await call('catalog.list')).toMatchObject(expected);
  });

  test('withdraws the offers that it lacks, and can be undone', async () => {
    const { call, subsidies } = await shop();
    const { sheet } = await call('catalog.import', { content: tuesday });
    expect(await subsidies()).toEqual([120_000, 50_000, 0, null]);
    await call('catalog.undo', { id: sheet });
    expect(await call('catalog.list')).toMatchObject(expected);
  });

  test('is not taken for a matrix because another column says 전체', async () => {
    const { call } = await shop();
    expect(await call('catalog.import', { content: '통신사,요금제,가입유형,색상\nKT,슬림,신규,전체' })).toMatchObject({
      added: 1,
      ignored: ['색상'],
    });
  });

  test('leaves other sources alone', async () => {
    const { call } = await shop();
    await call('catalog.import', { content: tuesday, source: '서울텔레콤' });
    expect(await call('catalog.list')).toHaveLength(8);
  });

  test('waits for its effective day in Seoul', async () => {
    const { call, clock, subsidies } = await shop();
    await call('catalog.import', { content: tuesday, effectiveOn: '2027-01-05' });
    clock.now = Date.parse('2027-01-04T23:59+09:00');
    expect((await subsidies())[0]).toBe(100_000);
    clock.now += 60_000;
    expect((await subsidies())[0]).toBe(120_000);
  });

  test.each([
    ['a bad cell in its last row', { content: `${tuesday}KT,A,1TB,P,문의,신규,,,` }, 'sheets.notAnAmount'],
    ['no offers', { content: monday.split('\n')[0] }, 'catalog.noOffers'],
    ['a day before the sheet in force', { content: tuesday, effectiveOn: '2027-01-01' }, 'catalog.laterSheet'],
  ])('with %s changes nothing', async (_, request, code) => {
    const { call } = await shop();
    await expect(call('catalog.import', request)).rejects.toMatchObject({ code });
    expect(await call('catalog.list')).toMatchObject(expected);
  });

  test('shows nothing of itself midway, and leaves nothing when cancelled', async () => {
    const { call, desk, store } = await shop();
    const { offersOnSale } = await import('#core/catalog/lookup.ts');
    const cancel = new AbortController();
    const seen = [];
    store.topics.on('change', () => {
      seen.push(offersOnSale(desk).length);
      cancel.abort();
    });
    await expect(
      call('catalog.import', { content: manyRows(21_000) }, { signal: cancel.signal }),
    ).rejects.toMatchObject({ code: 'common.cancelled' });
    expect(new Set(seen)).toEqual(new Set([4]));
    expect(await call('catalog.sheets')).toHaveLength(1);
  });

  test('of the same file on two desks makes one sheet', async () => {
    const [one, other] = [await shop(), await shop()];
    expect(await one.call('catalog.import', { content: monday })).toMatchObject({ sheet: null, unchanged: 4 });
    expect(await one.call('catalog.sheets')).toEqual(await other.call('catalog.sheets'));
  });

  test('grows old, and only the last few are kept', async () => {
    const { call, clock } = await shop();
    for (let day = 0; day < 12; day++) {
      clock.now += DAY;
      await call('catalog.import', { content: monday });
    }
    expect(await call('catalog.sheets')).toHaveLength(8);
    expect(await call('catalog.sources')).toMatchObject([{ stale: false }]);
    clock.now += 2 * DAY;
    expect(await call('catalog.sources')).toMatchObject([{ stale: true }]);
  });
});

describe('the grid', () => {
  test('comes a page at a time', async () => {
    const { call } = await shop();
    await call('catalog.import', { content: manyRows(250) });
    const { total, rows } = await call('catalog.grid', { page: 2 });
    expect([total, rows.length, rows[0].model]).toEqual([250, 50, '모델 200']);
  });

  test('an edit lasts until the next sheet, and an offer entered by hand outlasts it', async () => {
    const { call, subsidies } = await shop();
    const [first, second] = (await call('catalog.grid', {})).rows;
    await call('catalog.edit', [
      { ...first, shopSubsidy: 70_000 },
      { ...second, withdrawn: true },
    ]);
    await call('catalog.add', { ...first, model: '중고 A15', shopSubsidy: 1_000 });
    expect(await subsidies()).toEqual([1_000, 70_000, null, 0]);
    await call('catalog.import', { content: monday });
    expect(await subsidies()).toEqual([1_000, 100_000, 50_000, null, 0]);
  });

  test.each([
    ['galaxy s25 슬림', 2],
    ['아이폰', 1],
    ['ㄱㄹㅅ', 3],
    ['개', 3],
    ['갤러', 3],
    ['갤럯', 3],
    ['kt', 2],
    ['갤럭시s25', 2],
    ['(', 0],
  ])('“%s” finds %i', async (query, count) => {
    expect(await (await shop()).call('catalog.offers', { query })).toHaveLength(count);
  });
});

describe('a dealer', () => {
  const content = readFileSync(path('dealer-matrix.csv'));

  test('is mapped once, and their rebates reach only a manager', async () => {
    const { call, as } = await shop();
    const request = { content, source: '서울텔레콤' };
    await expect(call('catalog.import', request)).rejects.toMatchObject({ code: 'catalog.needsLayout' });
    const { matrix } = await call('catalog.preview', request);
    await call('catalog.import', { ...request, layout: { ...matrix.layout, margin: 70_000 } });
    expect(
      await call('catalog.import', { ...request, content: content.toString().replace('20,35', '21,35') }),
    ).toMatchObject({ changed: 1 });

    const filter = { source: '서울텔레콤' };
    expect((await as('manager')('catalog.grid', filter)).rows[0]).toMatchObject({
      rebate: 210_000,
      shopSubsidy: 140_000,
    });
    const staff = as('counter');
    const seen = [
      await staff('catalog.grid', filter),
      await call('catalog.offers', filter),
      await call('catalog.list'),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/rebate|210000/);
    await expect(staff('catalog.preview', request)).rejects.toMatchObject({ code: 'common.notAllowed' });
  });
});

test('the command line imports, lists and undoes', async () => {
  const folder = testFolder();
  await changgu(folder, ['init', '--owner', 'owner']);
  expect(
    (await changgu(folder, ['catalog', 'import', path('korean-excel.csv'), '--dry-run', '--json'])).json.added,
  ).toBe(4);
  expect(await changgu(folder, ['catalog', 'undo'])).toMatchObject({ code: 1 });
  await changgu(folder, ['catalog', 'import', path('korean-excel.csv'), '--encoding', 'cp949']);
  expect((await changgu(folder, ['catalog', 'list', '--json'])).json).toEqual(expected);
});
