import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { offeredPackFolder } from '#core/language/packs.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { fileOf, importGuides } from '#test/support/guides.ts';
import { blankWords, pdfText } from '#test/support/pdf.ts';

const GUIDE = {
  slug: 'bank',
  authored: 'ko',
  title: { ko: '통장 만들기', mn: 'Банканд данс нээх' },
  body: { ko: '여권을 가져가세요.', mn: 'Өөрийн гадаад паспорт, үнэмлэх авч очно уу.' },
};

const codesOf = (desk) => desk.host.languages.list().map(({ code }) => code);
const schemaOf = ({ store }) => store.values('SELECT sql FROM sqlite_schema');

test('the eighth language is content: once installed it works in texts, guides, search and PDFs', async () => {
  const desk = await testDesk();
  const found = async (query) =>
    (await desk.call('guides.search', { query, language: 'mn' })).matches.map(({ id }) => id);
  await importGuides(desk, GUIDE);
  const schema = schemaOf(desk);
  expect(codesOf(desk)).not.toContain('mn');
  expect(await found('дансны')).toEqual([]);

  await expect(desk.as('manager')('packs.install', { code: 'mn' })).rejects.toThrow('common.notAllowed');
  await desk.call('packs.install', { code: 'mn' });
  expect(codesOf(desk)).toContain('mn');
  expect(desk.host.languages.t('mn', 'search')('similar')).toBe('Төстэй илэрц');
  expect(await desk.call('guides.titles', { language: 'mn' })).toMatchObject([{ title: GUIDE.title.mn, locale: 'mn' }]);
  for (const query of ['дансны', 'унэмлэх', ';gyv']) expect(await found(query), query).toEqual(['bank']);

  const { bytes } = await desk.call('guides.print', { slug: 'bank', languages: ['mn', 'ko'] });
  expect(pdfText(bytes)).toContain('Өөрийн');
  expect(blankWords(bytes)).toEqual([]);
  const deal = fileOf(
    'deal.json',
    JSON.stringify({ plan: { monthlyFee: 33_000 }, benefit: 'none', contractMonths: 24 }),
  );
  expect(pdfText(await desk.call('counter.priceSheet', { file: deal, language: 'mn' }))).toMatch(/[өү]/);
  expect(schemaOf(desk)).toEqual(schema);

  const { json } = await changgu(desk.folder, ['search', 'guides', 'дансны', '--lang', 'mn', '--json']);
  expect(json).toEqual({ matches: ['bank'], similar: [] });

  await desk.call('packs.remove', { code: 'mn' });
  expect(codesOf(desk)).not.toContain('mn');
  expect(await found('данс')).toEqual(['bank']);
});

function packNamed(code, files = {}) {
  const folder = join(testFolder(), code);
  cpSync(offeredPackFolder('mn'), folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const description = JSON.parse(readFileSync(join(offeredPackFolder('mn'), 'language.json'), 'utf8'));
const described = (changes) => ({ 'language.json': JSON.stringify({ ...description, ...changes }) });

test('a pack of one’s own, saved by Notepad and half translated, shows English for the rest', async () => {
  const desk = await testDesk();
  await desk.call('packs.installFolder', {
    folder: packNamed('kk', { 'search.json': '\uFEFF{"similar": "Ұқсас"}\r\n' }),
  });
  const t = desk.host.languages.t('kk', 'search');
  expect([t('similar'), t('aliases.title')]).toEqual(['Ұқсас', 'Aliases']);
});

test.each([
  ['a folder with another name', 'My pack', {}, { code: 'search.notAPack' }],
  ['a built-in language', 'ru', {}, { code: 'search.packBuiltIn' }],
  [
    'broken JSON',
    'mn',
    { 'common.json': '{"a": ' },
    { code: 'search.packUnreadable', params: { file: 'common.json' } },
  ],
  [
    'texts saved as CP1251',
    'mn',
    { 'common.json': Buffer.from('{"a": "\xc4\xe0"}', 'latin1') },
    { code: 'search.packUnreadable' },
  ],
  ['eleven months', 'mn', described({ months: description.months.slice(1) }), { params: { detail: 'months' } }],
  ['an unknown script', 'mn', described({ search: { script: 'Elvish' } }), { params: { detail: 'search.script' } }],
  [
    'a font outside the folder',
    'mn',
    described({ fonts: [{ regular: '../mn/sync.json', bold: 'b.ttf' }] }),
    { code: 'search.packFontMissing' },
  ],
  [
    'a font that is none',
    'mn',
    { ...described({ fonts: [{ regular: 'a.ttf', bold: 'a.ttf' }] }), 'a.ttf': '<html>' },
    { code: 'search.packFontMissing' },
  ],
])('a pack with %s is refused, and the installed one stays', async (_, code, files, refusal) => {
  const desk = await testDesk();
  await desk.call('packs.install', { code: 'mn' });
  await expect(desk.call('packs.installFolder', { folder: packNamed(code, files) })).rejects.toMatchObject(refusal);
  expect(await desk.call('packs.list')).toEqual([{ code: 'mn', name: description.name, isInstalled: true }]);
  expect(desk.host.languages.t('mn', 'search')('similar')).toBe('Төстэй илэрц');
});
