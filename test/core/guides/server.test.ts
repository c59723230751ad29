import { expect, test } from 'vitest';
import { titleOrderIn } from '#core/guides/server.ts';
import { BANK, DOT, importGuides, publishText, typeDraft } from '#test/support/guides.ts';
import { joinedDesk, runSql, testServer } from '#test/support/servers.ts';

const EN = { slug: 'bank', language: 'en' };
const INSERT = 'INSERT INTO guide (slug, title, body) VALUES ($1, $2, $3)';

async function syncAll(...desks) {
  for (const desk of [...desks, ...desks]) await desk.sync();
}

test('a website lists guides by title through the three expression indexes, and by recency otherwise', async () => {
  const server = await testServer();
  const { postgres } = await server.addSite();
  await server.sql(`INSERT INTO guide (slug, title)
    SELECT n, jsonb_build_object('ko', '하 ' || n, 'en', 'Z ' || n, 'vi', 'Y ' || n) FROM generate_series(1, 500) AS n`);
  for (const vi of ['Em', 'Đi', 'Ăn', 'Du']) await runSql(postgres, INSERT, [vi, { vi }, {}]);
  await server.sql('ANALYZE guide');

  for (const language of ['ko', 'en', 'vi']) {
    const plan = await runSql(postgres, `EXPLAIN SELECT * FROM guide ORDER BY ${titleOrderIn(language)} LIMIT 20`);
    expect(JSON.stringify(plan)).toContain(`Index Scan using guide_by_title_${language}`);
  }
  const list = async (language) =>
    (await runSql(postgres, 'SELECT slug FROM changgu.list_guides($1, 4)', [language])).map(({ slug }) => slug);
  expect(await list('vi')).toEqual(['Ăn', 'Du', 'Đi', 'Em']);
  expect(await list('uz')).toEqual(['Du', 'Ăn', 'Đi', 'Em']);
});

test('one desk edits Korean and another English, in a guide made by SQL: both survive, with no conflict', async () => {
  const server = await testServer();
  await server.sql(INSERT, ['bank', BANK.title, BANK.body]);
  const [one, other] = [await joinedDesk(server, ['guides']), await joinedDesk(server, ['guides'])];
  await syncAll(one, other);
  await publishText(one, 'bank', 'ko', '통장', '5시에 닫습니다.');
  await publishText(other, 'bank', 'en', 'Accounts', 'Closed at 4.');
  await syncAll(one, other);

  for (const desk of [one, other]) {
    expect(await desk.call('sync.status')).toMatchObject({ pending: 0, refused: 0, conflicts: 0 });
    expect(await desk.call('guides.show', EN)).toMatchObject({ title: 'Accounts', outdated: true });
  }
  expect(await server.sql('SELECT body FROM guide')).toEqual([{ body: { ko: '5시에 닫습니다.', en: 'Closed at 4.' } }]);
});

test('a counter desk gets published guides with their pictures and no drafts, and sees SQL outdate them', async () => {
  const server = await testServer();
  const [editor, counter] = [await joinedDesk(server, ['guides']), await joinedDesk(server, ['counter'])];
  await importGuides(editor, BANK);
  const hash = await editor.call('guides.addImage', { bytes: DOT });
  await publishText(editor, 'bank', 'en', 'Accounts', `![Form](attachment:${hash})`);
  await typeDraft(editor, 'bank', 'vi', 'Nháp', 'Nháp');
  await syncAll(editor, counter);
  expect(await counter.call('guides.image', { hash })).toMatch(/^data:image\/png/);
  expect(counter.store.value('SELECT count(*) FROM guide_draft')).toBe(0);
  expect(await counter.call('guides.show', EN)).toMatchObject({ title: 'Accounts', outdated: false });

  await server.sql(`UPDATE guide SET body = body || '{"ko": "바뀌었습니다.", "vi": null, "zh_CN": "?"}'`);
  await counter.sync();
  expect(await counter.call('sync.reconcile', { mode: 'check' })).toMatchObject({ drift: 0 });
  expect(await counter.call('guides.show', EN)).toMatchObject({ title: 'Accounts', outdated: true });
});

test('a website that changes an original outdates the translation, until it changes that too', async () => {
  const server = await testServer();
  const [{ postgres }, desk] = [await server.addSite(), await joinedDesk(server, ['counter'])];
  await runSql(postgres, INSERT, ['bank', BANK.title, BANK.body]);
  async function outdatedAfter(body) {
    await runSql(postgres, 'UPDATE guide SET body = body || $1', [body]);
    await desk.sync();
    return (await desk.call('guides.show', EN)).outdated;
  }
  expect(await outdatedAfter({ vi: 'Mới' })).toBe(false);
  expect(await outdatedAfter({ ko: '5시에 닫습니다.' })).toBe(true);
  expect(await outdatedAfter({ en: 'Closed at 5.' })).toBe(false);
  expect(await outdatedAfter({ ko: '6시에 닫습니다.', en: 'Closed at 6.' })).toBe(false);
});
