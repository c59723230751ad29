import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { guide } from '#core/guides/kinds.ts';
import { guideSummaries } from '#core/guides/summaries.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { BANK, DOT, fileOf, importGuides, LATER_HOURS } from '#test/support/guides.ts';
import { blankWords, pdfText } from '#test/support/pdf.ts';

const show = (desk, slug, language) => desk.call('guides.show', { slug, language });
const titled = (language, ...titles) => titles.map((title) => ({ slug: title, title: { [language]: title } }));
const slugsBy = async (desk, input) => (await desk.call('guides.page', input)).cards.map(({ slug }) => slug);

test('a language that is missing falls back to the original, then to English, and says so', async () => {
  const desk = await testDesk();
  await importGuides(desk, BANK, { slug: 'tax', authored: 'ru', title: { en: 'Tax', vi: 'Thuế' } });
  expect(await show(desk, 'bank', 'en')).toMatchObject({ locale: 'en', fellBack: false, body: BANK.body.en });
  expect(await show(desk, 'bank', 'vi')).toMatchObject({ locale: 'ko', fellBack: true, title: '통장 만들기' });
  expect(await show(desk, 'tax', 'uz')).toMatchObject({ locale: 'en', fellBack: true });
});

test('an empty-string title is not a translation', async () => {
  const desk = await testDesk();
  await importGuides(desk, { ...BANK, title: { ko: '통장 만들기', en: '', vi: ' \u3000' } });
  for (const language of ['en', 'vi']) {
    expect(await desk.call('guides.titles', { language })).toMatchObject([{ title: '통장 만들기', locale: 'ko' }]);
  }
});

test('a card never has an English title over a Korean body', async () => {
  const desk = await testDesk();
  await importGuides(desk, { ...BANK, body: { ko: BANK.body.ko } });
  const { cards } = await desk.call('guides.page', { language: 'en', order: 'recent' });
  expect(cards).toMatchObject([
    { title: '통장 만들기', locale: 'ko', excerpt: expect.stringMatching(/^외국인등록증을/) },
  ]);
});

test('titles sort in the order of the reader’s own alphabet', async () => {
  const desk = await testDesk();
  await importGuides(desk, ...titled('vi', 'Em', 'Đi', 'Du', 'Ăn', 'Anh'));
  expect(await slugsBy(desk, { language: 'vi', order: 'title' })).toEqual(['Anh', 'Ăn', 'Du', 'Đi', 'Em']);
  await importGuides(desk, { slug: 'Du', title: { vi: 'Xe' } }, ...titled('vi', 'Ba'));
  await desk.call('guides.remove', { slug: 'Anh' });
  expect(await slugsBy(desk, { language: 'vi', order: 'title' })).toEqual(['Ăn', 'Ba', 'Đi', 'Em', 'Du']);
  const uzbek = await testDesk();
  await importGuides(uzbek, ...titled('uz', 'Shahar', 'Zal', 'Oʻqish', 'Soliq'));
  expect(await slugsBy(uzbek, { language: 'uz', order: 'title' })).toEqual(['Soliq', 'Zal', 'Oʻqish', 'Shahar']);
});

test('the library sorts by views and likes or by recency, and narrows to a category or tag', async () => {
  const desk = await testDesk({ now: '2027-01-04T09:00Z' });
  await importGuides(desk, ...titled('en', 'a', 'b', 'c'));
  desk.clock.now += 1000;
  await importGuides(desk, { slug: 'a', category: 'visa', tags: ['D-2'] });
  await show(desk, 'c', 'en');
  expect(await show(desk, 'c', 'en')).toMatchObject({ views: 2 });
  await desk.call('guides.like', { slug: 'b', liked: true });
  expect(await slugsBy(desk, { language: 'en', order: 'popular' })).toEqual(['b', 'c', 'a']);
  expect(await slugsBy(desk, { language: 'en', order: 'recent' })).toEqual(['a', 'c', 'b']);
  expect(await slugsBy(desk, { language: 'en', order: 'title', category: 'visa' })).toEqual(['a']);
  expect(await slugsBy(desk, { language: 'en', order: 'title', tag: 'D-2' })).toEqual(['a']);
});

test('a known slug has only the given languages updated, and a repeat changes nothing', async () => {
  const desk = await testDesk();
  await importGuides(desk, BANK);
  expect(await importGuides(desk, BANK)).toEqual({ added: 0, updated: 0, unchanged: 1 });
  await importGuides(desk, { slug: 'bank', title: { 'zh-CN': '开户' }, body: { ZH_HANS: '带上护照。' } });
  expect(await show(desk, 'bank', 'zh-Hans')).toMatchObject({ title: '开户', locale: 'zh-Hans', category: 'money' });
  expect(await show(desk, 'bank', 'en')).toMatchObject({ body: BANK.body.en, outdated: false });
});

test('one bad line is named, and nothing of the file is imported', async () => {
  const desk = await testDesk();
  const refusalOf = (line) => importGuides(desk, BANK, line).catch((error) => error);
  expect(await refusalOf({ slug: 'x', title: 'Tax' })).toMatchObject({ params: { line: 2, field: 'title' } });
  expect(await refusalOf({ title: { en: 'Tax' } })).toMatchObject({ params: { line: 2, field: 'slug' } });
  expect(await refusalOf({ slug: 'x', title: { en: ' ' } })).toMatchObject({ code: 'guides.emptyLine' });
  expect(await refusalOf({ slug: 'x', body: { en: 'a'.repeat(200_001) } })).toMatchObject({ code: 'guides.badLine' });
  expect(await refusalOf({ slug: 'x', body: { en: 'No.\n900101-5123456' } })).toMatchObject({ params: { line: 2 } });
  expect(desk.store.count(guide)).toBe(0);
});

test('통장 in decomposed form is the same as typed text', async () => {
  const desk = await testDesk();
  await importGuides(desk, { slug: '통장'.normalize('NFD'), title: { ko: '통장'.normalize('NFD') } });
  expect(await show(desk, '통장', 'ko')).toMatchObject({ title: '통장' });
});

test('JSON Lines and Markdown carry a guide to another desk, with its picture and what is outdated', async () => {
  const [here, byLines, byMarkdown] = [await testDesk(), await testDesk(), await testDesk()];
  const picture = `![Form](data:image/png;base64,${DOT.toString('base64')})`;
  await importGuides(here, { ...BANK, tags: ['은행', 'first week'] }, { slug: 'bank', body: { ko: picture } });

  await byLines.call('guides.import', { file: await here.call('guides.export', { format: 'jsonl' }) });
  expect(await show(byLines, 'bank', 'en')).toMatchObject({ body: BANK.body.en, outdated: true });

  const zip = await here.call('guides.export', { format: 'zip' });
  await byMarkdown.call('guides.import', { file: zip });
  const cut = { ...zip, bytes: zip.bytes.subarray(0, 200) };
  await expect(byMarkdown.call('guides.import', { file: cut })).rejects.toThrow('guides.badZip');
  for (const desk of [byLines, byMarkdown]) {
    const { blocks, ...read } = await desk.call('guides.read', { slug: 'bank', language: 'vi' });
    expect(read).toMatchObject({ title: '통장 만들기', tags: ['은행', 'first week'], category: 'money' });
    expect(picture).toContain(await desk.call('guides.image', blocks[0].attrs));
  }
});

test('a plain Markdown file is named by its file name and first heading', async () => {
  const desk = await testDesk();
  await desk.call('guides.import', { file: fileOf('Tax.vi.MD', '\uFEFF# Thuế\r\n\r\nNộp thuế.\r\n') });
  expect(await show(desk, 'Tax', 'en')).toMatchObject({ locale: 'vi', title: 'Thuế', body: 'Nộp thuế.' });
  await expect(desk.call('guides.import', { file: fileOf('tax.md', '# Tax') })).rejects.toThrow('guides.whichLanguage');
});

test('front matter may have trailing spaces, capitals, and any date that reads one way', async () => {
  const desk = await testDesk();
  const dated = (date) => {
    const text = `--- \nlanguage: EN \ncategory: Daily life\ntags: ["a", "b c"]\nreviewBy: ${date}\n--- \n# Tax\nPay.`;
    return desk.call('guides.import', { file: fileOf('tax.md', text) });
  };
  await dated('25.03.2027');
  const stored = { authored: 'en', category: 'daily-life', tags: ['a', 'b c'], reviewBy: '2027-03-25' };
  expect(desk.store.get(guide, 'tax')).toMatchObject(stored);
  await expect(dated('01/02/2027')).rejects.toMatchObject({ params: { field: 'reviewBy' } });
});

test('a guide prints in two languages, with the notice that one is outdated', async () => {
  const desk = await testDesk();
  await importGuides(desk, BANK, { ...LATER_HOURS, title: { ko: '통장 만들기 🏦' } });
  const { bytes } = await desk.call('guides.print', { slug: 'bank', languages: ['en', 'ko'] });
  const text = (await pdfText(bytes)).replaceAll(/\s+/g, ' ');
  for (const words of ['Banks close at 4', '5시에', 'The original has changed']) expect(text).toContain(words);
  expect(await blankWords(bytes)).toEqual([]);
});

test('two long texts of different shapes print whole, with a picture and keycap digits', async () => {
  const desk = await testDesk();
  const steps = (word, count) => Array.from({ length: count }, (_, step) => `${word}${step}`).join('\n\n');
  const picture = `![Form](data:image/png;base64,${DOT.toString('base64')})`;
  await importGuides(desk, {
    ...BANK,
    body: { ko: steps('단계', 70), en: `${picture}\n\n${steps('Step', 90)} Dial 7️⃣` },
  });
  const { bytes } = await desk.call('guides.print', { slug: 'bank', languages: ['en', 'ko'] });
  const text = await pdfText(bytes);
  for (const words of ['Form', '단계69', 'Step89 Dial 7']) expect(text).toContain(words);
});

test('a damaged summary counts as drift', async () => {
  const desk = await testDesk();
  await importGuides(desk, BANK);
  const drift = () => guideSummaries.drift(desk.store, desk.store.scan(guide));
  expect(drift()).toBe(0);
  desk.store.db.exec("UPDATE guide_summary SET summary = '{}'");
  expect(drift()).toBe(1);
});

test('the command line imports, lists, shows and exports', async () => {
  const { folder } = await testDesk();
  const [file, out] = ['in.jsonl', 'out.md'].map((name) => join(testFolder(), name));
  writeFileSync(file, `${JSON.stringify(BANK)}\n`);
  expect((await changgu(folder, ['guides', 'import', file])).code).toBe(0);
  const [list, shown, missing] = await Promise.all([
    changgu(folder, ['guides', 'list', '--lang', 'vi', '--json']),
    changgu(folder, ['guides', 'show', 'bank', '--lang', 'en', '--json']),
    changgu(folder, ['guides', 'show', 'tax', '--lang', 'en']),
    changgu(folder, ['guides', 'export', out, '--slug', 'bank', '--lang', 'en']),
  ]);
  expect(list.json).toEqual([{ slug: 'bank', title: '통장 만들기', locale: 'ko' }]);
  expect(shown.json).toMatchObject({ slug: 'bank', locale: 'en', title: BANK.title.en, body: BANK.body.en, views: 1 });
  expect(missing).toMatchObject({ code: 1, stderr: 'There is no guide “tax” on this desk.\n' });
  expect(readFileSync(out, 'utf8')).toContain('# Opening an account');
});
