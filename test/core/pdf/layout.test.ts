import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, columns, list, pageBreak, table, text } from '#core/pdf/blocks.ts';
import { A4 } from '#core/pdf/document.ts';
import { layOut } from '#core/pdf/layout.ts';
import { renderPdf } from '#core/pdf/render.ts';
import { pdfPages, pdfText, pdfWords } from '#test/support/pdf.ts';

const MARGIN = 50;
const page = (content, options = {}) => ({
  title: 'Test',
  lang: 'ko',
  margin: MARGIN,
  pageNumbers: false,
  content,
  ...options,
});
const textsOf = (marks) => marks.filter((mark) => mark.type === 'text');
const wordsOf = ({ run }) => run.clusters.map((cluster) => cluster.text).join('');
const linesOf = (content) => layOut(page(content)).flatMap(textsOf).map(wordsOf);
const lines = (count) => Array.from({ length: count }, (_, index) => `줄${index}`).join('\n');

test('a long Korean sentence wraps between words, inside the margins, with no hyphen', async () => {
  const sentence = '저는 대한민국에서 국제통상학을 전공하고 있는 유학생입니다. '.repeat(12).trim();
  const pdf = await renderPdf(page(sentence));
  expect(pdfText(pdf)).toBe(sentence);
  expect(Math.max(...pdfWords(pdf).map((word) => word.right))).toBeLessThanOrEqual(A4.width - MARGIN + 0.1);
});

test('a long URL in a table cell wraps inside the cell, with no hyphen', async () => {
  const url = `https://example.com/${'a1'.repeat(80)}?q=${'b'.repeat(60)}`;
  const pdf = await renderPdf(page(table({ widths: [120, '*'], rows: [[url, '']] })));
  expect(pdfText(pdf).replaceAll(' ', '')).toBe(url);
  expect(Math.max(...pdfWords(pdf).map((word) => word.right))).toBeLessThanOrEqual(MARGIN + 120);
});

test('Chinese breaks between characters, and no line starts with closing punctuation', () => {
  for (let width = 60; width < 160; width += 7) {
    const found = linesOf(
      columns([text('我们，为外国人（留学生）提供服务。'.repeat(4), { lang: 'zh-Hans' }), ''], {
        widths: [width, '*'],
      }),
    );
    expect(found.length).toBeGreaterThan(3);
    expect(found.filter((line) => /^[，。）]/.test(line))).toEqual([]);
  }
});

test('a table continues under its header, and pages are numbered', async () => {
  const rows = Array.from({ length: 80 }, (_, index) => [`행${index}`]);
  const pages = pdfPages(
    await renderPdf(page(table({ widths: ['*'], header: ['머리글'], rows }), { pageNumbers: true })),
  );
  expect(pages).toHaveLength(3);
  pages.forEach((each, index) => expect(each).toMatch(new RegExp(`^머리글 행.* ${index + 1} / 3$`)));
  expect(pages.join(' ').match(/행\d+/g)).toEqual(rows.flat());
});

test('a heading stays with its text, wherever the page ends', () => {
  for (let filler = 44; filler < 54; filler++) {
    for (const body of [lines(6), table({ widths: ['*'], header: ['머리글'], rows: [['행'], ['행']] })]) {
      const ends = layOut(page([lines(filler), text('제목', { keepWithNext: true }), body])).map((marks) =>
        wordsOf(textsOf(marks).at(-1)),
      );
      expect(ends.filter((last) => last === '제목' || last === '머리글')).toEqual([]);
    }
  }
});

test('a page break starts a page, and leaves no empty one at the end', () => {
  expect(layOut(page(['하나', pageBreak, '둘', pageBreak])).map((marks) => textsOf(marks).map(wordsOf))).toEqual([
    ['하나'],
    ['둘'],
  ]);
});

const word = fc.oneof(
  fc.constantFrom(
    '안녕하세요',
    'Nguyễn',
    '张伟，',
    'श्रेष्ठ',
    'สมศักดิ์',
    'Достопримечательность',
    '\n',
    '  ',
    '010-1234-5678',
  ),
  fc.integer({ min: 1, max: 150 }).map((length) => 'W'.repeat(length)),
);
const prose = fc.record({
  words: fc.array(word, { maxLength: 120, size: 'max' }),
  size: fc.integer({ min: 7, max: 20 }),
  align: fc.constantFrom('left', 'center', 'right'),
});

test('no text leaves its box or the page, and none is lost', async () => {
  const rows = fc.array(fc.array(prose, { minLength: 3, maxLength: 3 }), { maxLength: 5 });
  const wrap = fc.constantFrom(
    (block) => block,
    (block) => list([block]),
    (block) => box(block, { keepTogether: true, padding: 3 }),
  );
  await fc.assert(
    fc.property(rows, fc.integer({ min: 70, max: 250 }), wrap, (cells, firstWidth, wrapped) => {
      const content = cells.map((row) => row.map(({ words, ...style }) => wrapped(text(words.join(' '), style))));
      const pages = layOut(page(table({ widths: [firstWidth, '*', '2*'], lines: 'grid', rows: content })));
      const escaped = [];
      for (const marks of pages) {
        let cell;
        for (const mark of marks) {
          if (mark.type === 'rect') cell = mark;
          if (mark.type !== 'text') continue;
          const { size } = mark.run.style;
          const inside =
            mark.x >= cell.x &&
            mark.x + mark.run.width <= cell.x + cell.width &&
            mark.y - size >= cell.y &&
            mark.y + size / 4 <= cell.y + cell.height;
          if (!inside || cell.y + cell.height > A4.height - MARGIN + 0.01) escaped.push(wordsOf(mark));
        }
      }
      expect(escaped).toEqual([]);
      const letters = (texts) => texts.join('').replaceAll(/[\s•]/g, '').split('').sort().join('');
      expect(letters(pages.flatMap(textsOf).map(wordsOf))).toBe(letters(cells.flat().flatMap(({ words }) => words)));
    }),
    { numRuns: 40 },
  );
});
