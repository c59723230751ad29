import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Transformer } from '@napi-rs/image';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { DAY } from '#core/calendar.ts';
import { readWorkbook } from '#core/sheets/read.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { decide, flagsOf, importing, listingAt, samplePhoto } from '#test/support/marketplace.ts';

const DESK = { title: 'IKEA desk, white', description: 'Good condition. Collect near Hongdae station at the weekend.' };

describe('flags', () => {
  test('prohibited goods and unsafe requests are found in every language, and their harmless neighbours are not', async () => {
    const cases = {
      'Two bottles of WHISKY': ['alcohol'],
      '감기약 팝니다': ['medicine'],
      ['통장 삽니다'.normalize('NFD')]: ['account'],
      出售電子煙: ['tobacco'],
      'ban sim chinh chu': ['sim'],
      'Продам паспорт': ['identity'],
      'चुरोटहरू बिक्रीमा': ['tobacco'],
      "Oldindan to'lov kerak": ['prepayment'],
      'Chair, 010 1234 5678': ['contact'],
      'Six wine glasses': [],
      'Drum kit with pillows': [],
      '채소 주문 받는 선반': [],
      '소주잔 세트': [],
    };
    const desk = await testDesk();
    await importing(desk, ...Object.keys(cases).map((title) => ({ key: title.normalize(), title })));
    const expected = Object.entries(cases).map(([title, flags]) => [title.normalize(), flags]);
    expect(await flagsOf(desk)).toEqual(Object.fromEntries(expected));
  });

  test('a reworded repeat is flagged with its original, and another item with the same directions is not', async () => {
    const desk = await testDesk();
    await importing(
      desk,
      { key: 'first', seller: 'mover', ...DESK },
      { key: 'lamp', seller: 'mover', ...DESK, title: 'Floor lamp' },
      {
        key: 'repeat',
        title: 'Ikea Desk (white)!!',
        description: 'Good condition, collect near Hongdae station on weekends',
      },
    );
    expect(Object.entries(await flagsOf(desk))).toEqual([
      ['repeat', ['duplicate']],
      ['first', []],
      ['lamp', []],
    ]);
    const { flags } = await desk.call('marketplace.inspect', { key: 'repeat' });
    expect(flags).toMatchObject([{ of: 'first', seller: 'mover' }]);
  });

  test.each(['jpeg', 'webp'])('a photo is recognised after it was shrunk and saved again as %s', async (format) => {
    const desk = await testDesk();
    const sofa = samplePhoto('sofa');
    const copy = { name: `copy.${format}`, bytes: await new Transformer(sofa.bytes).resize(320)[format](50) };
    const keys = [];
    for (const [seller, file] of Object.entries({ a: sofa, b: copy, c: samplePhoto('bike') })) {
      const photos = [await desk.call('marketplace.addPhoto', file)];
      keys.push((await desk.call('marketplace.post', { seller, title: { en: `Thing ${seller}` }, photos })).key);
    }
    const flags = await flagsOf(desk);
    expect(keys.map((key) => flags[key])).toEqual([[], ['photo'], []]);
    const text = { name: 'notes.jpg', bytes: Buffer.from('This is no picture, whatever it is called.') };
    await expect(desk.call('marketplace.addPhoto', text)).rejects.toThrow('pdf.unreadableImage');
  });

  test('a rule is tried on past listings before it is turned on', async () => {
    const desk = await testDesk();
    await importing(desk, { key: 'a', title: 'Puppies' }, { key: 'b', title: 'Puppy bed' }, { key: 'c', title: 'Cup' });
    await decide(desk, 'a', 'rejected');
    const rule = { code: 'animals', name: 'Animals', words: { en: 'pupp*' } };
    await desk.call('marketplace.saveRule', rule);
    expect(await desk.call('marketplace.tryRule', rule)).toMatchObject({ tried: 3, flagged: 2, turnedDown: 1 });
    expect(await flagsOf(desk)).toEqual({ b: [], c: [] });
    await desk.call('marketplace.saveRule', { ...rule, enabled: true });
    expect(await flagsOf(desk)).toEqual({ b: ['animals'], c: [] });
  });

  test('the samples show each kind of flag, and stay samples when they are decided', async () => {
    const desk = await testDesk({ sample: true });
    const flags = await flagsOf(desk);
    const codes = ['contact', 'duplicate', 'identity', 'medicine', 'photo', 'prepayment', 'price', 'reported', 'sim'];
    expect([...new Set(Object.values(flags).flat())].toSorted()).toEqual(codes);
    await decide(desk, Object.keys(flags)[0]);
    expect(desk.store.value("SELECT count(*) FROM write_log WHERE kind = 'listing'")).toBe(0);
  });
});

describe('decisions', () => {
  test('a seller edits a listing while it is being reviewed: the new version is reviewed', async () => {
    const desk = await testDesk();
    await importing(desk, { key: 'a', title: 'Kettle' }, { key: 'b', title: 'Mirror' });
    const listings = [await listingAt(desk, 'a'), await listingAt(desk, 'b')];
    await importing(desk, { key: 'a', title: 'Vodka' });
    const results = await desk.call('marketplace.decide', { listings, verdict: 'approved' });
    expect(results.map(({ failure }) => failure?.code)).toEqual(['marketplace.changedMeanwhile', undefined]);
    expect(await flagsOf(desk)).toEqual({ a: ['alcohol'] });
  });

  test('a reason is written in the seller’s language, and undo takes back the decision and its count', async () => {
    const desk = await testDesk();
    await importing(desk, { key: 'a', title: '책상' });
    const result = await decide(desk, 'a', 'rejected', ['duplicate']);
    expect((await listingAt(desk, 'a')).reason).toBe('이미 등록된 물품입니다. 하나만 올려 주세요.');
    const figures = await desk.call('marketplace.dashboard', {});
    expect(figures).toMatchObject({ rejected: 1, byReason: [{ reason: 'duplicate', count: 1 }], queue: { size: 0 } });
    const { bytes } = await desk.call('marketplace.exportDashboard', { language: 'en' });
    expect((await readWorkbook({ content: bytes })).sheets[1].rows[1]).toEqual(['Duplicate', 1]);

    await desk.call('marketplace.undo', { listings: [result] });
    expect(await listingAt(desk, 'a')).toMatchObject({ status: 'pending', reason: '' });
    expect(await desk.call('marketplace.dashboard', {})).toMatchObject({ total: 0, queue: { size: 1 } });
  });

  test('a price edit leaves the search index alone', async () => {
    const desk = await testDesk();
    const indexed = () => desk.store.value("SELECT number FROM revision WHERE topic = 'listing_search'");
    await importing(desk, { key: 'a', title: 'Kettle' });
    const before = indexed();
    expect(await importing(desk, { key: 'a', title: 'Kettle', price: 9000 })).toMatchObject({ updated: 1 });
    expect(indexed()).toBe(before);
    await importing(desk, { key: 'a', title: 'Steel kettle' });
    expect(indexed()).toBeGreaterThan(before);
  });

  test('a live listing expires after ninety quiet days, and one in the queue does not', async () => {
    const desk = await testDesk({ now: '2027-01-01T00:00Z' });
    await importing(desk, { key: 'a', title: 'Kettle' }, { key: 'b', title: 'Mirror' });
    await decide(desk, 'a');
    desk.clock.now += 91 * DAY;
    await desk.call('marketplace.expire');
    expect([(await listingAt(desk, 'a')).status, (await listingAt(desk, 'b')).status]).toEqual(['expired', 'pending']);
  });
});

describe('importing', () => {
  test('a Korean spreadsheet with a title row gives what the clean file gives', async () => {
    const desk = await testDesk();
    await importing(desk, { key: 'a', seller: 's', title: '책상\0', category: 'furniture', price: 30_000 });
    const content = iconv.encode('3월 매물\r\n\r\n번호;판매자;제목;분류;가격\r\na;s;책상;가구;3만원\r\n', 'cp949');
    expect(await desk.call('marketplace.import', { source: { content } })).toMatchObject({ added: 0, unchanged: 1 });
  });

  test('one bad row refuses the file by its cell, and nothing is added', async () => {
    const desk = await testDesk();
    const refused = importing(desk, { key: 'a', title: 'Cup' }, { key: 'b', title: 'Pan', price: 'ask me' });
    await expect(refused).rejects.toMatchObject({ code: 'sheets.notAnAmount', params: { row: 2 } });
    expect(await flagsOf(desk)).toEqual({});
  });

  test.each(['n/a', '-'])('a price of %s is asked about, and not taken for free', async (price) => {
    const refused = importing(await testDesk(), { key: 'a', title: 'Cup', price });
    await expect(refused).rejects.toMatchObject({ code: 'sheets.notAnAmount', params: { value: price } });
  });

  test('the command line imports a file twice without adding anything, lists the queue and searches', async () => {
    const folder = testFolder();
    const [file, data] = [join(folder, 'listings.csv'), join(folder, 'desk')];
    const row = (key) => `${key},${key},"${DESK.title}",${DESK.description},furniture,30000\n`;
    writeFileSync(file, `key,seller,title,description,category,price\n${row('a')}${row('b')}`);
    await (await testDesk({ folder: data })).close();
    const json = async (...args) => (await changgu(data, [...args, '--json'])).json;
    expect(await json('listings', 'import', file)).toMatchObject({ added: 2 });
    expect(await json('listings', 'import', file)).toMatchObject({ added: 0, unchanged: 2 });
    expect(await json('listings', 'queue')).toEqual([
      { key: 'b', title: DESK.title, flags: ['duplicate'] },
      { key: 'a', title: DESK.title, flags: [] },
    ]);
    expect((await json('search', 'listings', 'desks', '--lang', 'en')).matches.toSorted()).toEqual(['a', 'b']);
  });
});
