import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { box, image, text } from '#core/pdf/blocks.ts';
import { fingerprinter } from '#core/pdf/engine.ts';
import { safeFileName } from '#core/pdf/file-name.ts';
import { renderPdf } from '#core/pdf/render.ts';
import { resourcePath } from '#core/resources.ts';
import { testFolder } from '#test/support/core.ts';
import { inkOn, pageImage, pdfFonts, pdfText, pdfWords } from '#test/support/pdf.ts';
import { root } from '#test/support/scratch.ts';

const page = (content) => ({ title: 'Test', lang: 'ko', pageNumbers: false, content });

const NAMES = [
  ['Hangul', '김민준', 'ko', 'Pretendard'],
  ['Hanja', '金敏俊', 'ko', 'NotoSansKR'],
  ['Chinese', '张伟', 'zh-Hans', 'NotoSansSC'],
  ['Japanese', '山田さくら', 'ja', 'NotoSansJP'],
  ['Vietnamese', 'Nguyễn Thị Hồng', 'vi', 'Pretendard'],
  ['Cyrillic', 'Ёлкина Өлзий', 'ru', 'Pretendard'],
  ['Uzbek', 'Gʻulomov Oʻgʻiloy', 'uz', 'Pretendard'],
  ['Devanagari', 'किरण लक्ष्मी श्रेष्ठ', 'ne', 'NotoSansDevanagari'],
  ['Thai', 'สมศักดิ์ น้ำผึ้ง', 'th', 'NotoSansThai'],
];

describe.each(NAMES)('a %s name', (_, name, lang, font) => {
  test('is extracted as typed, in a font of its script', async () => {
    const pdf = await renderPdf(page(text(name, { lang })));
    expect(pdfText(pdf)).toBe(name);
    expect(pdfFonts(pdf)).toContain(`${font}-Regular`);
  });

  test('has ink in every letter, and other ink for other letters', async () => {
    const letters = [...new Set(name.match(/\p{L}/gu))];
    const pdf = await renderPdf(page(text(letters.join('  '), { lang, size: 24 })));
    const inks = pdfWords(pdf).map(inkOn(pdf));
    expect(inks).toHaveLength(letters.length);
    expect(Math.min(...inks)).toBeGreaterThan(0.02);
    expect(new Set(inks).size).toBe(letters.length);
  });
});

test('张伟, 김민준 and Nguyễn on one line in bold are all drawn, and all bold', async () => {
  const line = '张伟 김민준 Nguyễn';
  const pdf = await renderPdf(page([text(line, { size: 20 }), text(line, { size: 20, bold: true })]));
  const inks = pdfWords(pdf).map(inkOn(pdf));
  expect(pdfText(pdf)).toBe(`${line} ${line}`);
  for (const word of [0, 1, 2]) expect(inks[word + 3]).toBeGreaterThan(inks[word] * 1.15);
});

test('decomposed text, as macOS has it, gives the same file as typed text', async () => {
  const typed = '통장 Nguyễn';
  expect(await renderPdf(page(typed.normalize('NFD')))).toEqual(await renderPdf(page(typed)));
});

test("users' text stays text: PDF syntax, arrows and sizes come out as typed", async () => {
  const typed = ') Tj ET \\ <</JS (x)>> -> 3x4';
  expect(pdfText(await renderPdf(page(typed)))).toBe(typed);
});

test('a character that no font has is named with its field', async () => {
  await expect(renderPdf(page(box('웃음 😀', { field: 'Summary' })))).rejects.toMatchObject({
    code: 'pdf.noGlyph',
    params: { character: '😀', field: 'Summary' },
  });
});

test("a language pack's font draws what the bundled ones lack", async () => {
  const font = join(root, 'node_modules/pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf');
  await expect(renderPdf(page('ŉ'))).rejects.toMatchObject({ code: 'pdf.noGlyph' });
  const pdf = await renderPdf(page(text('ŉ', { size: 24 })), [font]);
  expect(pdfWords(pdf).map(inkOn(pdf))[0]).toBeGreaterThan(0.02);
  expect(pdfFonts(pdf)).toEqual(['LiberationSans-Regular']);
});

test('only web, mail and phone addresses become links', async () => {
  const linksIn = async (link) => Buffer.from(await renderPdf(page(text({ text: 'here', link })))).includes('/Link');
  expect(await linksIn('https://example.com/가')).toBe(true);
  expect(await linksIn('javascript:alert(1)')).toBe(false);
  expect(await linksIn('file:///notes.txt')).toBe(false);
});

test('a picture is drawn, and one that is broken or huge is refused before it is decoded', async () => {
  const png = pageImage(await renderPdf(page(box(text(' ', { size: 400 }), { fill: '#000000' }))), 1, 10);
  const pdf = await renderPdf(page(image(png, { width: 200 })));
  expect(inkOn(pdf)({ left: 100, top: 100, right: 200, bottom: 200 })).toBe(1);

  const huge = Buffer.from(png).fill(0x10, 17, 18);
  await expect(renderPdf(page(image(huge)))).rejects.toMatchObject({ code: 'pdf.imageTooLarge' });
  await expect(renderPdf(page(image(png.subarray(0, 30))))).rejects.toMatchObject({ code: 'pdf.unreadableImage' });
});

test('the same document gives the same bytes in another process and time zone, whatever came before it', async () => {
  const document = page(NAMES.map(([, name, lang]) => text(name, { lang })));
  const script = `
    const { renderPdf } = await import('#core/pdf/render.ts');
    process.stdout.write(await renderPdf(${JSON.stringify(document)}));`;
  const env = { ...process.env, TZ: 'America/Los_Angeles', LANG: 'tr_TR.UTF-8' };
  const elsewhere = execFileSync(process.execPath, ['--input-type=module', '--eval', script], { env });
  expect(elsewhere.equals(await renderPdf(document))).toBe(true);
});

test('a fingerprint follows the text, the pictures and the fonts', () => {
  const added = join(testFolder(), 'Pack.ttf');
  copyFileSync(resourcePath('fonts', 'NotoSansThai-Regular.ttf'), added);
  const withPicture = (words, byte) => page([words, image(Buffer.of(byte))]);
  const fingerprint = fingerprinter([]);
  const original = fingerprint(withPicture('가', 1));
  expect(fingerprint(withPicture('가', 1))).toBe(original);
  expect([
    fingerprint(withPicture('나', 1)),
    fingerprint(withPicture('가', 2)),
    fingerprinter([added])(withPicture('가', 1)),
  ]).not.toContain(original);
});

test.each([
  ['李/明', '李_明.pdf'],
  ['CON', 'CON_.pdf'],
  ['nul.txt', 'nul_.txt.pdf'],
  ['Connor', 'Connor.pdf'],
  ['../../x', '_.._x.pdf'],
  ['통장. '.normalize('NFD'), '통장.pdf'],
  ['가'.repeat(300), `${'가'.repeat(60)}.pdf`],
])('a student named %s gets a valid file name that is still recognisable', (title, name) => {
  expect(safeFileName(title)).toBe(name);
});
