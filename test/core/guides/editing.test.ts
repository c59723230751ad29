import { expect, test } from 'vitest';
import { changesBetween } from '#core/guides/changes.ts';
import { fingerprintOf } from '#core/guides/fingerprint.ts';
import { fromMarkdown } from '#core/guides/from-markdown.ts';
import { checkTerms } from '#core/guides/glossary.ts';
import { testDesk } from '#test/support/core.ts';
import { BANK, DOT, importGuides, LATER_HOURS, publishText, typeDraft } from '#test/support/guides.ts';

const [KO, EN] = ['ko', 'en'].map((language) => ({ slug: 'bank', language }));

async function deskWithBank() {
  const desk = await testDesk({ now: '2027-01-04T09:00Z' });
  await importGuides(desk, BANK);
  return desk;
}

async function statesOf(desk) {
  const { rows } = await desk.call('guides.coverage', { language: 'en' });
  return Object.fromEntries(rows[0].cells.map(({ language, state }) => [language, state]));
}

test('readers see nothing of a guide until it is published, a language at a time', async () => {
  const desk = await testDesk();
  await desk.call('guides.create', { ...KO, title: '통장', category: 'money' });
  await expect(desk.call('guides.publish', KO)).rejects.toThrow('guides.incomplete');
  await typeDraft(desk, 'bank', 'en', 'Bank', 'Go early.');
  await expect(desk.call('guides.publish', EN)).rejects.toThrow('guides.sourceFirst');
  expect(await desk.call('guides.titles', EN)).toEqual([]);
  expect(await statesOf(desk)).toMatchObject({ ko: 'draft', en: 'draft', vi: 'missing' });

  await publishText(desk, 'bank', 'ko', '통장', '일찍 가세요.');
  expect(await desk.call('guides.titles', EN)).toMatchObject([{ locale: 'ko', category: 'money' }]);
  expect((await desk.call('guides.search', { query: 'early', language: 'en' })).matches).toEqual([]);
  await expect(desk.call('guides.create', { ...EN, title: 'Bank' })).rejects.toThrow('guides.slugTaken');
});

test('only editors reach drafts, history and unpublished pictures', async () => {
  const desk = await deskWithBank();
  const hash = await desk.call('guides.addImage', { bytes: DOT });
  const staff = desk.as('counter');
  for (const name of ['open', 'history', 'publish'])
    await expect(staff(`guides.${name}`, EN)).rejects.toThrow('notAllowed');
  expect(await staff('guides.image', { hash })).toBeNull();
  await publishText(desk, 'bank', 'en', 'Bank', `![Form](attachment:${hash})`);
  expect(await staff('guides.image', { hash })).toMatch(/^data:image\/png/);
  await expect(desk.call('guides.addImage', { bytes: Buffer.from('<svg/>') })).rejects.toThrow('unreadableImage');
});

test('a translation goes outdated when its source changes, and shows which words changed', async () => {
  const desk = await deskWithBank();
  await publishText(desk, 'bank', 'ko', BANK.title.ko, LATER_HOURS.body.ko);
  expect(await statesOf(desk)).toMatchObject({ ko: 'current', en: 'outdated' });
  expect(await desk.call('guides.read', EN)).toMatchObject({ locale: 'en', outdated: true });

  const { earlierSource, source } = await desk.call('guides.open', EN);
  const changes = changesBetween(earlierSource, source, 'ko');
  expect(changes.map(({ same }) => same)).toEqual([true, true, true, false]);
  expect(changes[3].words.filter(({ change }) => change).map(({ text }) => text[0])).toEqual(['4', '5']);
});

test('a change of emphasis in the source outdates nothing, and a changed link does', async () => {
  const desk = await deskWithBank();
  await publishText(desk, 'bank', 'ko', BANK.title.ko, BANK.body.ko.replaceAll('**', ''));
  expect((await statesOf(desk)).en).toBe('current');
  await publishText(desk, 'bank', 'ko', BANK.title.ko, BANK.body.ko.replace('은행', '[은행](https://example.org)'));
  expect((await statesOf(desk)).en).toBe('outdated');
});

test('mending a typo leaves a translation outdated, until an editor says that it agrees with the source', async () => {
  const desk = await deskWithBank();
  await importGuides(desk, LATER_HOURS);
  await publishText(desk, 'bank', 'en', 'Opening a bank account', BANK.body.en);
  expect((await statesOf(desk)).en).toBe('outdated');
  const { source } = await desk.call('guides.open', EN);
  await desk.call('guides.confirm', { ...EN, source: fingerprintOf(source) });
  expect((await statesOf(desk)).en).toBe('current');
});

test('a source that changes while someone translates leaves the new translation outdated', async () => {
  const desk = await deskWithBank();
  await typeDraft(desk, 'bank', 'vi', 'Mở tài khoản', 'Đóng cửa lúc 4 giờ.');
  await importGuides(desk, LATER_HOURS);
  await publishText(desk, 'bank', 'vi', 'Mở tài khoản', 'Ngân hàng đóng cửa lúc 4 giờ.');
  expect((await statesOf(desk)).vi).toBe('outdated');
});

test('the history keeps each published text, and restoring one makes it the draft', async () => {
  const desk = await deskWithBank();
  await publishText(desk, 'bank', 'en', 'Second', 'Two');
  await publishText(desk, 'bank', 'en', 'Third', 'Three');
  const history = await desk.call('guides.history', EN);
  expect(history.map(({ title }) => title)).toEqual(['Third', 'Second', 'Opening an account']);
  await desk.call('guides.restore', history[2]);
  expect((await desk.call('guides.show', EN)).title).toBe('Third');
  await desk.call('guides.publish', EN);
  expect((await desk.call('guides.show', EN)).body).toBe(BANK.body.en);
});

test('typing that is saved over a change from another desk keeps both', async () => {
  const desk = await testDesk();
  await desk.call('guides.create', { ...EN, title: 'Bank' });
  const textOf = (...paragraphs) => ({ title: 'Bank', blocks: fromMarkdown(paragraphs.join('\n\n')) });
  await desk.call('guides.saveDraft', { ...EN, ...textOf('One, theirs', 'Two', 'Three, theirs'), title: 'Banks' });
  const typed = [textOf('One', 'Two', 'Three'), textOf('One', 'Two', 'Three, m'), textOf('One', 'Two', 'Three, mine')];
  for (const step of [1, 2]) await desk.call('guides.saveDraft', { ...EN, ...typed[step], base: typed[step - 1] });
  const { text } = await desk.call('guides.open', EN);
  expect(text).toEqual({ ...textOf('One, theirs', 'Two', 'Three, mine', 'Three, theirs'), title: 'Banks' });
});

test('withdrawing the source takes the whole guide from readers and loses nothing', async () => {
  const desk = await deskWithBank();
  await desk.call('guides.withdraw', KO);
  expect(await desk.call('guides.titles', EN)).toEqual([]);
  for (const edition of [KO, EN]) await desk.call('guides.publish', edition);
  expect(await desk.call('guides.show', EN)).toMatchObject({ body: BANK.body.en, category: 'money', outdated: false });
});

test('deleting a guide can be undone, drafts and all', async () => {
  const desk = await deskWithBank();
  await importGuides(desk, LATER_HOURS);
  await typeDraft(desk, 'bank', 'vi', 'Mở tài khoản', 'Nháp');
  const removed = await desk.call('guides.remove', KO);
  expect((await desk.call('guides.coverage', EN)).total).toBe(0);
  await desk.call('guides.putBack', removed);
  expect(await statesOf(desk)).toMatchObject({ ko: 'current', en: 'outdated', vi: 'draft' });
});

test('a guide is due for review from that day in Seoul', async () => {
  const desk = await deskWithBank();
  await desk.call('guides.setDetails', { slug: 'bank', reviewBy: '2027-01-05' });
  const due = async () => (await desk.call('guides.coverage', { language: 'en', only: 'due' })).total;
  expect(await due()).toBe(0);
  desk.clock.now = Date.parse('2027-01-04T15:00Z');
  expect(await due()).toBe(1);
});

test.each([
  ['en', 'Bring your Residence Cards.', true],
  ['en', 'Bring your ARC.', true],
  ['en', 'Bring your alien card.', false],
  ['en', 'Search for your card.', false],
  ['ru', 'Возьмите карту резидента.', true],
  ['ru', 'Возьмите удостоверение.', false],
  ['zh-Hans', '请带外国人登录证。', true],
])('the glossary in %s: “%s” keeps the term: %s', (language, text, isKept) => {
  const renderings = { en: 'residence card; ARC', ru: 'карта резидента', 'zh-Hans': '外国人登录证' };
  const terms = [
    { term: '외국인등록증', renderings },
    { term: '선택약정', renderings },
  ];
  const source = { language: 'ko', text: '외국인 등록증을 가져가세요.' };
  expect(checkTerms(terms, source, { language, text })).toMatchObject([{ term: '외국인등록증', isKept }]);
});
