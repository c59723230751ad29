import { degrees, PDFDocument } from 'pdf-lib';
import { expect, test } from 'vitest';
import { testDesk } from '#test/support/core.ts';
import { blankWords, inkOn, pdfText, pdfWords } from '#test/support/pdf.ts';
import { addStudent } from '#test/support/students.ts';

const NUMBER = '030514-8123456';
const at = (source, y, options = {}) => ({
  id: source,
  source,
  page: 0,
  x: 100,
  y,
  width: 200,
  height: 20,
  ...options,
});

async function withForm(fields, prepare = () => {}) {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage([595, 842]);
  page.drawText('OFFICE', { x: 300, y: 400, size: 12 });
  prepare(page);
  const desk = await testDesk();
  const student = await addStudent(desk.call);
  const { id: form } = await desk.call('students.addForm', { name: '확인서.pdf', bytes: await pdf.save(), fields });
  return {
    ...desk,
    student,
    fill: async (typed = {}) => (await desk.call('students.fillForm', { form, student, ...typed })).bytes,
  };
}

test.each([0, 90, 180, 270])('a value lands in its box on a page scanned at %i degrees', async (angle) => {
  const { fill } = await withForm([at('major', 100)], (page) => page.setRotation(degrees(angle)));
  const pdf = await fill();
  expect(pdfText(pdf)).toContain('OFFICE');
  expect(pdfText(pdf)).toContain('국제통상학과');
  expect(inkOn(pdf)({ left: 100, top: 104, right: 150, bottom: 116 })).toBeGreaterThan(0.1);
});

test("the form's own input box does not hide a value", async () => {
  const { fill } = await withForm([at('major', 100)], (page) =>
    page.doc.getForm().createTextField('major').addToPage(page, { x: 90, y: 712, width: 220, height: 40 }),
  );
  expect(blankWords(await fill())).toEqual([]);
});

test('a registration number is printed, one digit to a square, and kept nowhere', async () => {
  const { call, store, student, fill } = await withForm([
    at('name', 100),
    at('registrationNumber', 200, { cells: 13, width: 390 }),
  ]);
  const digits = pdfWords(await fill({ registrationNumber: NUMBER })).filter((word) => /^\d$/.test(word.text));
  expect(digits.map((word) => word.text).join('')).toBe(NUMBER.replace('-', ''));
  expect(digits.map((word) => Math.floor((word.left - 100) / 30))).toEqual([...Array(13).keys()]);

  const [kept] = await call('students.history', { id: student });
  expect((await call('students.reopen', { id: kept.id })).bytes.equals(await fill())).toBe(true);
  expect(pdfText(await fill())).not.toMatch(/\d/);
  expect(['pdf_cache', 'job', 'attachment'].map((table) => store.value(`SELECT count(*) FROM ${table}`))).toEqual([
    0, 0, 2,
  ]);
});

test('a registration number typed into another answer is refused', async () => {
  const { fill } = await withForm([at('asked', 100)]);
  await expect(fill({ answers: { asked: NUMBER } })).rejects.toMatchObject({ code: 'accounts.registrationNumber' });
});

test('long text shrinks to its box, and what cannot fit is named', async () => {
  const { fill } = await withForm([at('asked', 100, { text: '근무처' })]);
  const words = pdfWords(await fill({ answers: { asked: '아주 긴 상호 '.repeat(10) } })).filter(
    (word) => word.text !== 'OFFICE',
  );
  expect(words).toHaveLength(30);
  expect(words.filter((word) => word.right > 300.1 || word.bottom > 121)).toEqual([]);
  await expect(fill({ answers: { asked: '가'.repeat(400) } })).rejects.toMatchObject({
    code: 'pdf.doesNotFit',
    params: { field: '근무처' },
  });
});

test('a file that is not a PDF is refused', async () => {
  const { call } = await testDesk();
  await expect(
    call('students.addForm', { name: 'form.hwp', bytes: Buffer.from('HWP Document File') }),
  ).rejects.toMatchObject({ code: 'pdf.unreadable' });
});
