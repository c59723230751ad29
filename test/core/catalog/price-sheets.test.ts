import { readFileSync } from 'node:fs';
import * as XLSX from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { guessLayout } from '#core/catalog/dealer-header.ts';
import { readDealerSheet } from '#core/catalog/dealer-sheet.ts';
import { DealerTerms } from '#core/catalog/offer.ts';
import { OFFER_FIELDS, priceSheetRows, readPriceSheet } from '#core/catalog/price-sheet.ts';
import { readWorkbook } from '#core/sheets/read.ts';
import { writeWorkbook } from '#core/sheets/write.ts';

const fixture = (name) => readFileSync(`test/support/fixtures/price-sheets/${name}`);
const expected = JSON.parse(fixture('offers.json').toString());
const listed = ({ offers, problems }) => ({
  offers: [...offers.values()].map((offer) => DealerTerms.parse(offer)),
  problems,
});
const read = async (content) => listed(readPriceSheet(await readWorkbook({ content })));
const HEADER = '통신사,모델,용량,요금제,월정액,가입유형,출고가,공통지원금,추가지원금';

describe('a price sheet', () => {
  test.each(['clean.csv', 'korean-excel.csv', 'unicode-text.txt', 'merged-manwon.xlsx', 'units-in-headers.xlsx'])(
    '%s gives the four offers',
    async (name) => expect(await read(fixture(name))).toMatchObject({ offers: expected, problems: [] }),
  );

  test('cells pasted from Excel give the four offers', async () => {
    const pasted = fixture('clean.csv')
      .toString()
      .replaceAll(',', '\t')
      .replace(/\d{5,}/g, (won) => `${Number(won).toLocaleString('en')}원`);
    expect(await read(pasted)).toMatchObject({ offers: expected, problems: [] });
  });

  test('an export reads back unchanged', async () => {
    const { offers } = await read(fixture('clean.csv'));
    expect(
      (await read(await writeWorkbook([{ name: 'a', rows: priceSheetRows(offers, OFFER_FIELDS) }]))).offers,
    ).toEqual(offers);
  });

  test('SIM-only and prepaid plans need no device, and the carrier may stand in the title', async () => {
    const { offers } = await read(
      'LG유플러스 유심 요금제\n요금제,월정액,가입유형,데이터\n선불 데이터,39600,신규/MNP,11GB+3Mbps',
    );
    const plan = { carrier: 'LG U+', model: '', billing: 'prepaid', data: 11, price: null };
    expect(offers).toMatchObject([
      { ...plan, signup: 'new' },
      { ...plan, signup: 'port' },
    ]);
  });

  test.each([
    ['catalog.repeatedOffer', 'D', 'KT,A,1TB,P,55000,신규,900000,0,0\nkt,a,1T,p,55000,010,900000,0,5000'],
    ['catalog.negative', 'G', 'KT,A,1TB,P,55000,신규,-900000,0,0'],
    ['catalog.priceWithoutModel', 'G', 'KT,,,P,55000,신규,900000,0,0'],
    ['sheets.notAChoice', 'F', 'KT,A,1TB,P,55000,명의변경,900000,0,0'],
    ['sheets.unclearUnit', 'G', 'KT,A,1TB,P,55000,신규,1155,0,0'],
  ])('%s names column %s', async (code, column, rows) => {
    expect((await read(`${HEADER}\n${rows}`)).problems).toMatchObject([{ code, params: { column } }]);
  });

  test('each worksheet is read, and a bad cell or header in any of them is named', async () => {
    const sheet = (name, header, row) => ({ name, rows: [header.split(','), row.split(',')] });
    const [header, row] = ['모델,요금제,월정액,가입유형,출고가', 'A,P,55000,신규,900000'];
    const readWith = async (second) => read(await writeWorkbook([sheet('KT', header, row), second]));
    expect((await readWith(sheet('SKT', header, row))).offers).toMatchObject([{ carrier: 'KT' }, { carrier: 'SKT' }]);
    expect((await readWith(sheet('SKT', header, `${row}x`))).problems).toMatchObject([{ params: { cell: 'SKT!E2' } }]);
    await expect(readWith(sheet('SKT', header.replace('요금제', '상품'), row))).rejects.toMatchObject({
      code: 'sheets.missingColumns',
    });
  });

  test('a fee in won under a 만원 title is not multiplied in silence', async () => {
    const { problems } = await read(`(단위: 만원)\n${HEADER}\nKT,A,1TB,P,55000,신규,90,0,0`);
    expect(problems).toMatchObject([{ code: 'sheets.amountTooLarge', params: { column: 'E' } }]);
  });
});

describe('a dealer’s matrix', async () => {
  const monday = fixture('dealer-matrix.csv').toString();
  const layout = guessLayout((await readWorkbook({ content: monday })).sheets[0]);
  const readWith = async (content, changes = {}) =>
    listed(readDealerSheet(await readWorkbook({ content }), { ...layout, ...changes }));

  test('gives one offer a cell, with the rebate apart from the shop subsidy', async () => {
    const { offers, problems } = await readWith(monday);
    expect(problems).toEqual([]);
    expect(offers).toHaveLength(11);
    expect(offers[2]).toMatchObject({
      carrier: 'KT',
      model: '갤럭시 S25',
      storage: '256GB',
      plan: '5G 슬림',
      monthlyFee: 55_000,
      signup: 'upgrade',
      price: 1_155_000,
      carrierSubsidy: 250_000,
      rebate: -125_000,
      shopSubsidy: null,
    });
    expect(offers[9]).toMatchObject({
      model: '갤럭시 S25',
      storage: '512GB',
      signup: 'port',
      carrierSubsidy: 500_000,
      rebate: null,
    });
  });

  test('passes on what is left of a rebate after the shop’s margin, and takes missing fees from the layout', async () => {
    const { offers } = await readWith(monday, { margin: 100_000, fees: { '5G 초이스': 90_000 } });
    expect(offers.slice(0, 4).map((offer) => [offer.shopSubsidy, offer.monthlyFee])).toEqual([
      [100_000, 55_000],
      [250_000, 55_000],
      [0, 55_000],
      [200_000, 90_000],
    ]);
  });

  test('fits the next day’s sheet, with a longer title and another model', async () => {
    const { offers } = await readWith(`공지: 20시 마감\n\n${monday}iPhone 16,128G,"1,243,000",18,5,6,7,18,8,9,10\n`);
    expect(offers).toHaveLength(17);
    expect(offers.at(-1)).toMatchObject({ model: 'iPhone 16', rebate: 100_000 });
  });

  test('is refused when the dealer has moved a column', async () => {
    await expect(readWith(monday.replace('모델,용량', '용량,모델'))).rejects.toMatchObject({
      code: 'catalog.layoutChanged',
    });
  });

  test('reads the same from merged cells', async () => {
    const book = XLSX.read(monday, { type: 'string', raw: true });
    book.Sheets.Sheet1['!merges'] = ['A1:K1', 'A3:A4', 'B3:B4', 'C3:C4', 'D3:G3', 'H3:K3', 'A5:K5', 'A6:A7'].map(
      XLSX.utils.decode_range,
    );
    const content = XLSX.write(book, { type: 'buffer', bookType: 'xlsx' });
    expect(guessLayout((await readWorkbook({ content })).sheets[0])).toEqual(layout);
    expect(await readWith(content)).toEqual(await readWith(monday));
  });

  test('may have a column of remarks and a row of totals', async () => {
    const content = `${monday.replace('기변\n', '기변,비고\n').replace('45,25\n', '45,25,재고 적음\n')}합계,,,50,40,70,0,100,60,45,50`;
    expect(await readWith(content)).toEqual(await readWith(monday));
  });

  test('names a bad cell', async () => {
    expect((await readWith(monday.replace('-12.5', '문의'))).problems).toMatchObject([
      { params: { row: 6, column: 'G' } },
    ]);
  });

  test('may have three header rows', async () => {
    const content =
      '모델,출고가,슬림,,초이스,\n,,"55,000",,"90,000",\n,,신규,번호이동,신규,번호이동\nA16,319000,50000,60000,70000,80000';
    const workbook = await readWorkbook({ content });
    const guess = guessLayout(workbook.sheets[0]);
    expect(guess.header).toEqual(['plan', 'monthlyFee', 'signup']);
    const { offers } = listed(readDealerSheet(workbook, { ...guess, carrier: 'SKT', cells: 'shopSubsidy' }));
    expect(offers.at(-1)).toMatchObject({
      plan: '초이스',
      monthlyFee: 90_000,
      signup: 'port',
      shopSubsidy: 80_000,
      rebate: null,
    });
  });
});
