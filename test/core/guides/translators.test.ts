import { expect, test } from 'vitest';
import { readWorkbook } from '#core/sheets/read.ts';
import { writeCsv, writeWorkbook } from '#core/sheets/write.ts';
import { testDesk } from '#test/support/core.ts';
import { BANK, importGuides, LATER_HOURS } from '#test/support/guides.ts';

const VI = { slug: 'bank', language: 'vi' };
const VIETNAMESE = ['Mở tài khoản', 'Mang theo **thẻ cư trú**.', 'Miễn phí & <nhanh>.', 'Đóng cửa lúc 4 giờ.'];

async function handedOut(format, language = 'vi', ...changes) {
  const desk = await testDesk();
  await importGuides(desk, BANK, ...changes);
  const { bytes } = await desk.call('guides.handOut', { language, format });
  if (format === 'xliff') return { desk, xml: Buffer.from(bytes).toString() };
  const [header, ...rows] = (await readWorkbook({ content: bytes })).sheets[0].rows;
  return { desk, header, rows, filled: rows.map(([source, , key], place) => [source, VIETNAMESE[place], key]) };
}

const takeIn = async (desk, rows) =>
  desk.call('guides.takeIn', { content: await writeWorkbook([{ name: 'vi', rows }]) });

async function published(desk) {
  await desk.call('guides.publish', VI);
  return desk.call('guides.show', VI);
}

const WHOLE = {
  title: 'Mở tài khoản',
  body: 'Mang theo **thẻ cư trú**.\n\n- Miễn phí & \\<nhanh>.\n- Đóng cửa lúc 4 giờ.',
  outdated: false,
};

test('a workbook comes back as a draft with the structure of its source', async () => {
  const { desk, header, filled } = await handedOut('xlsx');
  expect((await takeIn(desk, [header, ...filled])).drafts).toMatchObject([{ ...VI, moved: 0, untranslated: 0 }]);
  expect((await desk.call('guides.show', VI)).locale).toBe('ko');
  expect(await published(desk)).toMatchObject(WHOLE);
});

test('it may come back as CSV, sorted, under a title', async () => {
  const { desk, header, filled } = await handedOut('xlsx');
  await desk.call('guides.takeIn', { content: writeCsv([['Bản dịch'], [], header, ...filled.toReversed()]) });
  expect(await published(desk)).toMatchObject(WHOLE);
});

test('a source that moved while the file was out is noticed, and the translation is outdated', async () => {
  const { desk, header, filled } = await handedOut('xlsx');
  await importGuides(desk, { slug: 'bank', body: { ko: `새 안내입니다.\n\n${LATER_HOURS.body.ko}` } });
  expect((await takeIn(desk, [header, ...filled])).drafts).toMatchObject([{ moved: 1, untranslated: 1 }]);
  expect(await published(desk)).toMatchObject({ body: `새 안내입니다.\n\n${WHOLE.body}`, outdated: true });
});

test('a row left blank keeps the source’s words and is not passed off as translated', async () => {
  const { desk, header, rows, filled } = await handedOut('xlsx');
  await expect(takeIn(desk, [header, ...rows])).rejects.toThrow('guides.nothingTranslated');
  await takeIn(desk, [header, ...filled.with(2, rows[2])]);
  expect(await published(desk)).toMatchObject({ body: expect.stringContaining('수수료는 없습니다'), outdated: true });
});

test('an outdated translation goes out with only the changed paragraph blank', async () => {
  const { rows } = await handedOut('xlsx', 'en', LATER_HOURS);
  const english = ['Opening an account', 'Bring your **residence card**.', 'There is no fee.', ''];
  expect(rows.map(([, target]) => target ?? '')).toEqual(english);
});

test('the preview changes nothing, and names fixed terms rendered otherwise and guides deleted since', async () => {
  const { desk, header, filled } = await handedOut('xlsx');
  await desk.call('guides.saveTerm', { term: '외국인등록증', renderings: { vi: 'thẻ người nước ngoài' } });
  const content = writeCsv([header, ...filled, ['', 'Thuế', 'vi:0:00000000:tax']]);
  const preview = await desk.call('guides.takeIn', { content, dryRun: true });
  expect(preview).toMatchObject({ gone: ['tax'], drafts: [{ terms: ['외국인등록증'] }] });
  expect((await desk.call('guides.open', VI)).hasDraft).toBe(false);
  await expect(takeIn(desk, [header, ['', 'Thuế', 'tax']])).rejects.toThrow('guides.unknownKey');
});

const inXml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

test('XLIFF 1.2 comes back through a tool that marks sentences and adds suggestions', async () => {
  const { desk, xml } = await handedOut('xliff');
  const targets = VIETNAMESE.map((text) => inXml(text).replaceAll(/\S+/g, '<mrk mtype="seg">$&</mrk>'));
  const suggestion = '<alt-trans><target>Sai</target></alt-trans>';
  const content = xml.replaceAll(/<target.*<\/target>/g, () => `<target>${targets.shift()}</target>${suggestion}`);
  await desk.call('guides.takeIn', { name: 'bank.XLF', content: Buffer.from(`\uFEFF${content}`, 'utf16le') });
  expect(await published(desk)).toMatchObject(WHOLE);
  await expect(desk.call('guides.takeIn', { name: 'a.xlf', content: content.slice(0, 400) })).rejects.toThrow(
    'badXliff',
  );
});

test('XLIFF 2.0 is read as well', async () => {
  const { desk, xml } = await handedOut('xliff');
  const units = [...xml.matchAll(/ id="(.*?)"/g)].map(
    ([, id], place) =>
      `<unit id="${id}"><segment><source/><target>${inXml(VIETNAMESE[place])}</target></segment></unit>`,
  );
  await desk.call('guides.takeIn', { name: 'a.xliff', content: `<xliff><file>${units.join('')}</file></xliff>` });
  expect(await published(desk)).toMatchObject(WHOLE);
});
