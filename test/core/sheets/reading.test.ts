import { readFileSync } from 'node:fs';
import * as XLSX from '@e965/xlsx';
import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { Refusal } from '#core/refusal.ts';
import { parseQuantity, statedUnit } from '#core/sheets/amounts.ts';
import { readWorkbook } from '#core/sheets/read.ts';
import { readRows } from '#core/sheets/rows.ts';
import { LIMITS } from '#core/sheets/sheet.ts';
import { findTables } from '#core/sheets/table.ts';
import { writeCsv, writeWorkbook } from '#core/sheets/write.ts';

const columns = {
  name: { aliases: ['이름'], required: true },
  price: { aliases: ['가격'], usuallyAtLeast: 1000 },
  day: { aliases: ['날짜'] },
};

async function read(content, answers = {}) {
  const [table] = findTables(await readWorkbook({ content, ...answers }), columns, answers);
  return readRows(table, (row) => ({ name: row.text('name'), price: row.amount('price'), day: row.day('day') }));
}
const column = async (field, content, answers?) => (await read(content, answers)).values.map((row) => row[field]);
const refusalOf = (content) =>
  read(content).then(
    () => 'accepted',
    (refusal) => refusal.code,
  );

function workbookOf(rows, bookType = 'xlsx', adjust = (_sheet, _book) => {}) {
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows), '목록');
  adjust(book.Sheets.목록, book);
  return new Uint8Array(XLSX.write(book, { type: 'array', bookType }));
}

describe('files as people save them', () => {
  const rows = [
    ['이름', '가격'],
    ['똠얌꿍 한 그릇', '9000'],
    ['김치찌개와 공기밥', '8000'],
  ];
  const joined = (separator, lineEnd = '\n') => rows.map((row) => row.join(separator)).join(lineEnd);

  test.each([
    ['CP949', iconv.encode(joined(','), 'cp949')],
    ['UTF-16 with tabs', iconv.encode(joined('\t', '\r\n'), 'utf16')],
    ['semicolons under a title with commas', `메뉴, 1월, 본점\n\n${joined(';')}`],
    ['a separator hint', `sep=|\n${joined('|')}`],
    ['old Mac line ends', joined(',', '\r')],
    ['decomposed Hangul', Buffer.from(joined(',').normalize('NFD'))],
    ['a repeated header, a total and a footnote', `${joined(',')}\n이름,가격\n,\n합계,\n※ 부가세 포함,`],
    ['old xls', workbookOf(rows, 'biff8')],
    ['HTML saved as xls', workbookOf(rows, 'html')],
    ['JSON Lines', '{"name":"똠얌꿍 한 그릇","price":9000}\n\n{"price":"8,000원","name":"김치찌개와 공기밥"}\n'],
    [
      'A JSON array',
      '[\n {"name": "똠얌꿍 한 그릇", "price": 9000},\n {"price": "8,000원", "name": "김치찌개와 공기밥"}\n]',
    ],
  ])('%s reads like the clean file', async (_, content) => {
    expect(await read(content)).toEqual(await read(joined(',')));
    expect(await column('name', content)).toEqual(['똠얌꿍 한 그릇', '김치찌개와 공기밥']);
  });

  test.each([
    ['Name\nNguyễn Van An\nAziz', 'utf8'],
    ['Name\nJosé and the rest of the class', 'utf8'],
    ['Name\nGalaxy 슬림', 'cp949'],
    ['Name\nИван Петров', 'cp1251'],
  ])('%j in %s keeps its few letters beyond ASCII', async (text, encoding) => {
    expect(await column('name', iconv.encode(text, encoding))).toEqual(text.split('\n').slice(1));
  });

  test('a wrong encoding is refused by name, and the right one can be chosen', async () => {
    const content = iconv.encode(joined(','), 'cp949');
    await expect(read(content, { encoding: 'UTF-8' })).rejects.toMatchObject({ params: { encoding: 'UTF-8' } });
    expect(await column('price', content, { encoding: 'CP949' })).toEqual([9000, 8000]);
  });

  test('a bad cell is named by row and column', async () => {
    const { problems } = await read('메뉴\n\n이름,가격\n국수,7000\n밥,문의\n,5000');
    expect(problems).toMatchObject([
      { code: 'sheets.notAnAmount', params: { row: 5, column: 'B', heading: '가격', value: '문의' } },
      { code: 'sheets.blank', params: { row: 6, column: 'A' } },
    ]);
  });

  test('an unquoted 1,155,000 is not read as 1', async () => {
    expect(await read('이름,가격\n폰,1,155,000\n밥,9000')).toMatchObject({ problems: [{ code: 'sheets.extraCells' }] });
  });

  test('two different columns under one heading are refused', async () => {
    expect(await refusalOf('이름,가격,가격\n폰,1000,2000')).toBe('sheets.repeatedHeading');
  });
});

describe('amounts', () => {
  test.each([
    ['1,155,000원', 1_155_000],
    ['115.5만원', 1_155_000],
    ['115만 5천원', 1_155_000],
    ['₩ 1 155 000', 1_155_000],
    ['1.155.000', 1_155_000],
    ['11,55,000', 1_155_000],
    ['１，１５５，０００', 1_155_000],
    ['1155000.00', 1_155_000],
    ['1,155천원', 1_155_000],
    ['(5,000)', -5000],
    ['−5,000', -5000],
    ['무료', 0],
    ['1.155E+06', 1_155_000],
    ['-', null],
  ])('%s', async (written, won) => {
    expect(await column('price', `이름\t가격\n폰\t${written}`)).toEqual([won]);
  });

  test('-12.5 under a 만원 heading keeps its sign and decimals, and an empty cell is unknown', async () => {
    expect(await column('price', '이름,가격(만원)\na,-12.5\nb,\nc,0\nd,3000원')).toEqual([-125_000, null, 0, 3000]);
  });

  test('an amount whose unit is unclear is asked about', async () => {
    expect((await read('이름,가격\n폰,115.5')).problems[0].code).toBe('sheets.unclearUnit');
    expect(await column('price', '이름,가격\n폰,115.5', { unit: 10_000 })).toEqual([1_155_000]);
  });

  test('55.000 is 55,000 only where the sheet groups with dots', async () => {
    expect(await column('price', '이름;가격\na;55.000\nb;1.155.000')).toEqual([55_000, 1_155_000]);
    expect((await read('이름;가격\na;55.000\nb;9000')).problems[0].code).toBe('sheets.notWholeWon');
  });

  test.each([
    ['(단위: 만원)', 10_000],
    ['단위 : 천원, VAT 포함', 1000],
    ['출고가(원)', 1],
    ['Price (1,000 KRW)', 1000],
    ['만원 단위', 10_000],
    ['번호이동 5만원 추가', undefined],
    ['추가지원금', undefined],
    ['1월 단가표 (지원)', undefined],
  ])('the unit that “%s” states', (text, unit) => expect(statedUnit(text)).toBe(unit));

  test('any whole amount survives being written with separators', async () => {
    await fc.assert(
      fc.property(fc.integer(), fc.constantFrom('en', 'ru', 'de-CH', 'en-IN'), (won, locale) => {
        expect(parseQuantity(`${won.toLocaleString(locale)}원`, () => false).value).toBe(won);
      }),
    );
  });
});

describe('dates', () => {
  test.each([
    '2027-01-31',
    '2027. 1. 31.',
    '2027년 1월 31일',
    '20270131',
    '31 Jan 2027',
    'January 31, 2027',
    '1/31/2027',
    '31.01.2027',
    '2027-01-31T09:00:00',
    '46418',
  ])('%s', async (written) => expect(await column('day', `이름\t날짜\na\t${written}`)).toEqual(['2027-01-31']));

  test('01/02/2027 is asked about, unless its column or the person settles it', async () => {
    const content = '이름,날짜\na,01/02/2027';
    expect((await read(content)).problems[0]).toMatchObject({
      code: 'sheets.ambiguousDate',
      params: { readings: '2027-02-01, 2027-01-02' },
    });
    expect(await column('day', content, { dayOrder: 'mdy' })).toEqual(['2027-01-02']);
    expect(await column('day', `${content}\nb,25/12/2026`)).toEqual(['2027-02-01', '2026-12-25']);
  });

  test('the 30th of February is no date', async () => {
    expect((await read('이름,날짜\na,2027-02-30')).problems[0].code).toBe('sheets.notADate');
  });

  test('number formats keep a date, a leading zero and a unit', async () => {
    const content = workbookOf(
      [
        ['이름', '가격', '날짜'],
        [1012345678, 115.5, 46418],
      ],
      'xlsx',
      (sheet) => {
        [sheet.A2.z, sheet.B2.z, sheet.C2.z] = ['000-0000-0000', '0.0"만"', 'm/d/yy'];
      },
    );
    expect((await read(content)).values).toEqual([{ name: '010-1234-5678', price: 1_155_000, day: '2027-01-31' }]);
  });
});

describe('text stays text', () => {
  test('a 15-digit IMEI keeps every digit', async () => {
    expect(await column('name', workbookOf([['이름'], [356938035643809]]))).toEqual(['356938035643809']);
    expect(await column('name', '이름\n056938035643809')).toEqual(['056938035643809']);
  });

  test('an exported title that begins with = stays text in Excel, and Korean is readable', async () => {
    const rows = [
      ['이름', '가격'],
      ['=1+1 통장', -5000],
    ];
    const cell = XLSX.read(await writeWorkbook([{ name: 'a/b', rows }])).Sheets['a b'].A2;
    expect([cell.t, cell.v, cell.f]).toEqual(['s', '=1+1 통장', undefined]);
    expect(Buffer.from(writeCsv(rows)).toString()).toBe(`\uFEFF이름,가격\r\n"'=1+1 통장",-5000\r\n`);
    expect((await read(writeCsv(rows))).values).toMatchObject([{ name: '=1+1 통장', price: -5000 }]);
  });
});

describe('limits', () => {
  const sample = readFileSync('test/support/fixtures/price-sheets/merged-manwon.xlsx');
  const zipStating = (size) => {
    const zip = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(2 ** 20) }));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return zip;
  };

  test.each([
    ['sheets.tooLarge', () => new Uint8Array(LIMITS.fileMegabytes * 2 ** 20 + 1)],
    ['sheets.tooLarge', () => zipStating(2 ** 30)],
    ['sheets.damaged', () => zipStating(10)],
    ['sheets.damaged', () => sample.subarray(0, 4000)],
    ['sheets.tooManyRows', () => `이름\n${'a\n'.repeat(LIMITS.rows + 1)}`],
    ['sheets.tooManyColumns', () => `이름${',a'.repeat(LIMITS.columns)}`],
    ['sheets.tooDeep', () => `${'{"a":'.repeat(50)}1${'}'.repeat(50)}`],
    ['sheets.unclosedQuote', () => '이름,가격\n"폰,1000\n밥,2000'],
    ['sheets.badJsonLine', () => '{"name":"a"}\n{"name":'],
    ['sheets.empty', () => new Uint8Array()],
  ])('%s (%#)', async (code, content) => expect(await refusalOf(content())).toBe(code));

  test('any bytes or text give rows or a refusal, never a crash', async () => {
    const cells = fc.string({ unit: fc.constantFrom(...'0123456789.,;-/만천원()"\n\t 년a{'), maxLength: 60 });
    const damaged = fc.tuple(fc.nat(sample.length - 1), fc.nat(255)).map(([at, byte]) => sample.with(at, byte));
    const content = fc.oneof(
      fc.uint8Array(),
      cells.map((text) => `이름\t가격\t날짜\na\t${text}\t${text}`),
      damaged,
    );
    await fc.assert(
      fc.property(content, async (input) => {
        const outcome = await read(input).catch((error) => error);
        expect(
          outcome instanceof Refusal || outcome.values.every(({ price }) => price === null || Number.isInteger(price)),
        ).toBe(true);
      }),
      { numRuns: 300, seed: 7 },
    );
  });
});
