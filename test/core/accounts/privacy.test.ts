import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { recordAccess } from '#core/accounts/audit.ts';
import { audit, erasure } from '#core/accounts/kinds.ts';
import { keepUp } from '#core/accounts/upkeep.ts';
import { DAY, HOUR } from '#core/calendar.ts';
import { registrationNumbersIn } from '#core/store/registration-number.ts';
import { buyer, hold, memo, namesOf, openOffice, pupil } from './office.ts';

const photo = (byte) => Uint8Array.of(0xff, byte);
const holding = (...roles) => ({ person: { id: 'someone', name: '', roles } });

describe('a registration number', () => {
  test.each([
    '900101-5123456',
    '외국인등록번호:900101-5123456입니다',
    'ARC 030229 - 7123456.',
    'No.991231–2123456',
    '９００１０１－６１２３４５６',
    '900101 5123456',
    'Lan/ARC900101-5123456',
    '번호9001015123456',
    'first line\n900101-5123456',
  ])('is caught in %j', async (text) => {
    const app = await openOffice();
    await expect(app.write((tx) => tx.put(memo, { pupil: 'p', text }))).rejects.toThrow('accounts.registrationNumber');
    expect(app.store.count(memo)).toBe(0);
  });

  test.each([
    'IMEI 350101512345678',
    '010-1234-5678, +8201012345678, 8201012345678, +9779812345678',
    '1,078,000원 or 1001011000000.5',
    'a3f9001015123456be',
    'https://example.org/item/9001015123456',
    'barcode 8801011234567',
    '901301-5123456, 900101-9123456, 900101-5******',
    '20270302-1234567',
  ])('is not seen in %j', (text) => expect(registrationNumbersIn(text)).toEqual([]));

  test('needs its hyphen or its check digit in a field that is not about a person', () => {
    const found = (text) => registrationNumbersIn(text, false).length;
    expect(['1002125456789', '9001011234568', '900101-5123456'].map(found)).toEqual([0, 1, 1]);
  });

  test('is starred out of a draft, and the rest is kept', async () => {
    const app = await openOffice();
    await app.call('desk.saveDraft', { name: 'n', json: '{"text":"ARC 900101-5123456 seen","at":1801011234567}' });
    expect(await app.call('desk.draft', { name: 'n' })).toBe('{"text":"ARC 900101-******* seen","at":1801011234567}');
  });

  test('that came from the server does not block other changes to its record', async () => {
    const app = await openOffice();
    await app.write((tx) => tx.adopt(hold, 'h', { buyer: 'b', endedAt: null, label: '900101-5123456' }, 1));
    expect((await app.write((tx) => tx.patch(hold, 'h', { endedAt: 5 }))).endedAt).toBe(5);
  });
});

describe('the audit trail', () => {
  test('tells an import as one entry and an hour of autosave as a few, with ids and no values', async () => {
    const app = await openOffice();
    const [{ id }] = await app.write((tx) => Array.from({ length: 300 }, () => tx.put(pupil, { name: 'Sita' })));
    for (let minute = 0; minute < 60; minute++, app.clock.now += 60_000) {
      await app.write((tx) => tx.patch(pupil, id, { name: `Sita ${minute}` }));
    }
    expect(await app.call('accounts.trail', { action: 'create' })).toMatchObject([{ count: 300, person: 'guest' }]);
    expect(await app.call('accounts.trail', { action: 'update', record: id })).toHaveLength(6);
    expect(JSON.stringify(app.store.find(audit))).not.toContain('Sita');
  });

  test('has views and every print, by day in Seoul, and exports what the filter shows', async () => {
    const app = await openOffice();
    const { id } = await app.write((tx) => tx.put(pupil, { name: 'Sita' }));
    app.clock.now = Date.parse('2027-03-04T15:30Z');
    const context = app.host.context(app.host.desk.person);
    for (const action of ['view', 'view', 'print', 'print']) await recordAccess(context, action, pupil, id);

    const day = { from: '2027-03-05', to: '2027-03-05' };
    expect((await app.call('accounts.trail', day)).map(({ action }) => action)).toEqual(['print', 'print', 'view']);
    const { bytes } = await app.call('accounts.exportTrail', { ...day, action: 'view', language: 'ko' });
    expect(strFromU8(bytes).trim().split('\r\n').slice(1)).toEqual([expect.stringMatching(/^2027-03-05 00:30,.*열람/)]);
  });
});

describe('erasing a person', () => {
  async function twoPupils() {
    const app = await openOffice();
    const [sita, lan] = await app.write((tx) =>
      ['Sita', 'Lan'].map((name, byte) => {
        const { id } = tx.put(pupil, { name, photo: tx.attach(pupil, photo(byte)) });
        tx.put(memo, { id: `about ${name}`, pupil: id, text: `${name} wants a café job` });
        return id;
      }),
    );
    return { app, sita, lan };
  }
  const logged = (app) => app.store.values(`SELECT record FROM write_log WHERE kind IN ('pupil', 'memo') ORDER BY seq`);

  test('takes their records, past states, photos and drafts, and nobody else’s', async () => {
    const { app, sita, lan } = await twoPupils();
    await app.write(() => app.store.sql(`UPDATE write_log SET state = 'confirmed'`).run());
    await app.write((tx) => {
      tx.patch(pupil, sita, { photo: tx.attach(pupil, photo(9)) });
      tx.remove(memo, 'about Sita');
    });
    await app.call('desk.saveDraft', { name: `essay:${sita}`, json: '"I was born in Pokhara"' });

    await app.call('accounts.erase', { kind: 'pupil', id: sita });
    expect(namesOf(app, pupil)).toEqual(['Lan']);
    expect(logged(app)).toEqual([lan, 'about Lan']);
    expect(app.store.values('SELECT seq FROM log_content EXCEPT SELECT seq FROM write_log')).toEqual([]);
    expect(app.store.values('SELECT hash FROM attachment')).toEqual([app.store.get(pupil, lan).photo]);
    expect(await app.call('desk.draft', { name: `essay:${sita}` })).toBeNull();
    expect(await app.call('accounts.trail', { action: 'erase' })).toMatchObject([{ records: [sita] }]);
  });

  test('happens when the marker arrives from another desk, and neither a pull nor an open form undoes it', async () => {
    const { app, sita, lan } = await twoPupils();
    await app.write((tx) => tx.adopt(erasure, `pupil\u001F${sita}`, { kind: 'pupil', record: sita }, 1));
    expect(logged(app)).toEqual([lan, 'about Lan']);
    expect(app.store.values('SELECT seq FROM log_content EXCEPT SELECT seq FROM write_log')).toEqual([]);

    await app.write((tx) => tx.adopt(pupil, sita, { name: 'Sita' }, 7));
    await app.write((tx) => tx.adopt(memo, 'late', { pupil: sita, text: 'late' }, 8));
    await expect(app.write((tx) => tx.put(pupil, { id: sita, name: 'Sita' }))).rejects.toThrow('accounts.erased');
    await expect(app.write((tx) => tx.put(memo, { pupil: sita, text: 'x' }))).rejects.toThrow('accounts.erased');
    expect([namesOf(app, pupil), app.store.count(memo)]).toEqual([['Lan'], 1]);
  });

  test('like finding and exporting them, is for those who work with them', async () => {
    const { app, sita } = await twoPupils();
    for (const name of ['erase', 'exportPerson', 'keep']) {
      const attempt = app.call(`accounts.${name}`, { kind: 'pupil', id: sita }, holding('counter', 'editor'));
      await expect(attempt).rejects.toThrow('common.notAllowed');
    }
    expect(await app.call('accounts.findPeople', { name: 'sít' }, holding('counter'))).toEqual([]);
    expect(await app.call('accounts.findPeople', { name: 'sít' }, holding('advisor'))).toMatchObject([{ id: sita }]);
  });

  test('can be preceded by an export of all that is held on them', async () => {
    const { app, sita } = await twoPupils();
    const { name, bytes } = await app.call('accounts.exportPerson', { kind: 'pupil', id: sita });
    const { 'data.json': data, ...files } = unzipSync(bytes);
    expect(name).toBe('Sita.zip');
    expect(Object.values(files)).toEqual([photo(0)]);
    expect(JSON.parse(strFromU8(data))).toMatchObject({
      records: { pupil: [{ name: 'Sita' }], memo: [{ text: 'Sita wants a café job' }] },
      history: [{ action: 'create' }, { action: 'export' }],
    });
  });
});

describe('retention', () => {
  test('erases a customer 30 days after their last reservation ended, and keeps the reservation', async () => {
    const app = await openOffice();
    await app.write((tx) => {
      for (const id of ['passer-by', 'waiting']) tx.put(buyer, { id, name: id });
      tx.put(hold, { id: 'h', buyer: 'waiting', endedAt: null });
    });
    const leftAfter = async (days) => {
      app.clock.now += days * DAY;
      await app.call('accounts.applyRetention');
      return namesOf(app, buyer);
    };
    expect(await leftAfter(29)).toHaveLength(2);
    expect(await leftAfter(100)).toEqual(['waiting']);
    await app.write((tx) => tx.patch(hold, 'h', { endedAt: tx.now }));
    await app.call('accounts.setRetention', { kind: 'buyer', days: 45 });
    expect(await leftAfter(44)).toEqual(['waiting']);
    expect(await leftAfter(2)).toEqual([]);
    expect(app.store.count(hold)).toBe(1);
  });

  test('only proposes a student, and the advisor may keep them', async () => {
    const app = await openOffice();
    const { id } = await app.write((tx) => tx.put(pupil, { name: 'Sita' }));
    app.clock.now += 400 * DAY;
    await app.call('accounts.applyRetention');
    const proposed = () => app.call('accounts.retention', undefined, holding('advisor'));
    expect(await proposed()).toMatchObject([{ kind: 'pupil', due: [{ name: 'Sita' }] }]);
    await app.call('accounts.keep', { kind: 'pupil', id }, holding('advisor'));
    expect(await proposed()).toMatchObject([{ due: [] }]);
  });

  test('waits a day when the clock leaps a year', async () => {
    const app = await openOffice();
    await app.write((tx) => tx.put(buyer, { name: 'Lan' }));
    for (const step of [0, 365 * DAY, HOUR]) {
      app.clock.now += step;
      await keepUp(app.host.desk);
    }
    expect(namesOf(app, buyer)).toEqual(['Lan']);
    app.clock.now += DAY;
    await keepUp(app.host.desk);
    expect(namesOf(app, buyer)).toEqual([]);
  });

  test('removes a form that was abandoned 30 days ago', async () => {
    const app = await openOffice();
    for (const name of ['abandoned', 'recent']) {
      await app.call('desk.saveDraft', { name, json: '"Lan, 010-5555-0199"' });
      app.clock.now += 16 * DAY;
    }
    await app.call('accounts.applyRetention');
    expect(await app.call('desk.draft', { name: 'abandoned' })).toBeNull();
    expect(await app.call('desk.draft', { name: 'recent' })).toContain('Lan');
  });

  test('removes a file that nothing names after a day', async () => {
    const app = await openOffice();
    const [named, drafted] = await app.write((tx) => [1, 2, 3].map((byte) => tx.attach(pupil, photo(byte))));
    await app.write((tx) => tx.put(pupil, { name: 'Sita', photo: named }));
    await app.call('desk.saveDraft', { name: 'new', json: JSON.stringify({ photo: drafted }) });
    const stored = async () => (
      await app.call('accounts.applyRetention'),
      app.store.values('SELECT hash FROM attachment')
    );
    expect(await stored()).toHaveLength(3);
    app.clock.now += 2 * DAY;
    expect(new Set(await stored())).toEqual(new Set([named, drafted]));
  });
});

test('consent is worded in the person’s language, with the time that their data is kept', async () => {
  const app = await openOffice();
  expect(await app.call('accounts.consent', { purpose: 'contact', language: 'vi' })).toEqual({
    wording: expect.stringContaining('xóa 30 ngày'),
    language: 'vi',
    at: app.clock.now,
    takenBy: 'guest',
  });
});
