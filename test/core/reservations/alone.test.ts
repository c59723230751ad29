import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '#core/calendar.ts';
import { quoteKind, saleKind } from '#core/counter/kinds.ts';
import { expireOnTime } from '#core/reservations/area.ts';
import { reservationKind } from '#core/reservations/kinds.ts';
import { isOpen } from '#core/reservations/states.ts';
import { unitsTaken } from '#core/reservations/tallies.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { aFullQuote } from '#test/support/counter.ts';
import { blankWords, pdfText } from '#test/support/pdf.ts';
import { cash, hold, IMEI, rent, wifi } from '#test/support/reservations.ts';
import { filesHolding } from '#test/support/scratch.ts';

async function shop(item = wifi()) {
  const desk = await testDesk({ now: '2027-01-04T10:00+09:00' });
  const act = (name, ...more) => desk.call(`reservations.${name}`, ...more);
  await act('setStock', { sku: 'phone', count: 1 });
  await act('saveItem', item);
  const phone = async () => (await act('items')).find(({ sku }) => sku === 'phone');
  return { ...desk, act, phone, get: (id) => act('get', { id }) };
}
const refusal = (code) => ({ code: `reservations.${code}` });

describe('a stock hold', () => {
  test('takes the last unit once, and a double click is one reservation and one payment', async () => {
    const { act, get } = await shop();
    const order = hold('a', { payment: { amount: 50_000, method: 'cash' } });
    const answers = await Promise.all([act('reserve', order), act('reserve', order), act('reserve', hold('b'))]);
    expect(answers.map(({ status }) => status)).toEqual(['confirmed', 'confirmed', 'refused']);
    expect(await get('a')).toMatchObject({ state: 'paid', payments: [{ amount: 50_000 }] });
    await expect(act('reserve', rent('a', '2027-01-05'))).rejects.toMatchObject(refusal('keyReused'));
  });

  test('expires unpaid and frees its unit, but a paid one stands', async () => {
    const { act, get, clock, desk, phone } = await shop();
    await act('reserve', hold('a'));
    clock.now += 48 * HOUR;
    await expireOnTime(desk);
    expect([(await get('a')).state, (await phone()).free]).toEqual(['expired', 1]);
    await expect(act('pay', { id: 'a', tender: cash('late', 1000) })).rejects.toMatchObject(refusal('illegalChange'));

    await act('reserve', hold('b', { payment: { amount: 1000, method: 'card' } }));
    clock.now += 30 * DAY;
    expect((await act('reserve', hold('c'))).status).toBe('refused');
  });

  test('is handed over under its IMEI, and leaves the stock as one sale', async () => {
    const { act, get, phone } = await shop();
    await act('reserve', hold('a'));
    await expect(act('move', { sku: 'phone', type: 'sold', quantity: 1 })).rejects.toMatchObject(refusal('notEnough'));
    await expect(act('handOver', { id: 'a', imeis: ['356938035643808'] })).rejects.toMatchObject(refusal('badImei'));
    await act('handOver', { id: 'a', imeis: [IMEI] });
    await act('handOver', { id: 'a', imeis: [IMEI] });
    expect(await get('a')).toMatchObject({ state: 'fulfilled', imeis: [IMEI] });
    expect(await phone()).toMatchObject({ onHand: 0, held: 0 });
    expect((await act('movements', { sku: 'phone' })).map(({ type, change }) => [type, change])).toEqual([
      ['sold', -1],
      ['counted', 1],
    ]);
    expect(await act('find', { show: 'all', query: IMEI })).toHaveLength(1);
  });

  test('called off after a deposit is a refund to make, until it is made in full', async () => {
    const { act } = await shop();
    await act('reserve', hold('a', { payment: { amount: 50_000, method: 'cash' } }));
    await expect(act('advance', { id: 'a', state: 'cancelled' })).rejects.toMatchObject(refusal('illegalChange'));
    await act('refund', { id: 'a', cancel: true, tender: cash('first', 20_000) });
    expect(await act('find', { show: 'refunds' })).toMatchObject([{ account: { toRefund: 30_000 } }]);
    await expect(act('refund', { id: 'a', tender: cash('second', 30_001) })).rejects.toMatchObject(
      refusal('overRefunded'),
    );
    await act('refund', { id: 'a', tender: cash('second', 30_000) });
    expect(await act('find', { show: 'refunds' })).toEqual([]);
  });

  test('keeps its customer’s contact for as long as a refund is owed', async () => {
    const { act, call, clock } = await shop();
    const customer = {
      name: 'Lan',
      reach: '',
      consent: await call('accounts.consent', { purpose: 'contact', language: 'vi' }),
    };
    await act('reserve', hold('a', { customer, payment: { amount: 50_000, method: 'cash' } }));
    await act('advance', { id: 'a', state: 'refunded' });
    clock.now += 40 * DAY;
    expect(await call('accounts.applyRetention')).toEqual({ erased: 0 });
    await act('refund', { id: 'a', tender: cash('r', 50_000) });
    expect(await call('accounts.applyRetention')).toEqual({ erased: 1 });
  });

  test('is found by its customer’s name, which rests sealed', async () => {
    const { act, store, call } = await shop();
    const consent = await call('accounts.consent', { purpose: 'contact', language: 'vi' });
    await act('reserve', hold('a', { customer: { name: 'Nguyễn Lan', reach: '010-1234-5678', consent } }));
    expect(await act('find', { show: 'open', query: '12345678' })).toHaveLength(1);
    expect(
      JSON.stringify(store.values('SELECT data FROM reservation UNION ALL SELECT data FROM contact')),
    ).not.toContain('Nguyễn Lan');
  });
});

test('a hold under a quote takes its price, returns an excess deposit, and records the sale at hand-over', async () => {
  const { act, get, store } = await shop();
  const quote = await store.write((tx) => tx.put(quoteKind, aFullQuote('vi')));
  const { today } = quote.figures;
  await act('reserve', hold('a', { quote: quote.id, payment: { amount: today + 10_000, method: 'cash' } }));
  expect((await get('a')).account).toMatchObject({ total: today, toPay: 0, toRefund: 0 });
  await act('handOver', { id: 'a' });
  expect(await act('find', { show: 'refunds' })).toMatchObject([{ account: { toRefund: 10_000 } }]);
  expect(store.get(saleKind, quote.id)).toMatchObject({ activation: '2027-01-04' });
});

test('a quote that has expired no longer holds its price', async () => {
  const { act, store } = await shop();
  const quote = await store.write((tx) => tx.put(quoteKind, { ...aFullQuote('vi'), validUntil: '2027-01-03' }));
  await expect(act('reserve', hold('a', { quote: quote.id }))).rejects.toMatchObject(refusal('quoteExpired'));
});

describe('a rental', () => {
  test('with one full day takes nothing', async () => {
    const { act } = await shop(wifi({ units: 1 }));
    await act('reserve', rent('a', '2027-01-07'));
    expect((await act('reserve', rent('b', '2027-01-05', '2027-01-09'))).status).toBe('refused');
    const days = await act('availability', { sku: 'wifi', span: { from: '2027-01-06', to: '2027-01-08' } });
    expect(days.map(({ free }) => free)).toEqual([1, 0, 1]);
  });

  test.each([
    ['2027-01-03', '2027-01-05'],
    ['2027-01-06', '2027-01-05'],
    ['2029-01-01', '2029-01-06'],
  ])('from %s to %s is refused', async (from, to) => {
    await expect((await shop()).act('reserve', rent('a', from, to))).rejects.toMatchObject(refusal('badPeriod'));
  });

  test('does not go out before its first day', async () => {
    const { act } = await shop();
    await act('reserve', rent('a', '2027-01-05'));
    await expect(act('handOver', { id: 'a', tender: cash('p', 5000) })).rejects.toMatchObject(refusal('notItsDays'));
    expect((await act('get', { id: 'a' })).payments).toEqual([]);
  });

  test('keeps its price, goes out paid, falls overdue, and gives the deposit back on return', async () => {
    const { act, get, clock } = await shop(wifi({ deposit: 50_000 }));
    await act('reserve', rent('a', '2027-01-04', '2027-01-06'));
    await act('saveItem', wifi({ dailyPrice: 9000 }));
    await expect(act('handOver', { id: 'a' })).rejects.toMatchObject({
      ...refusal('unpaid'),
      params: { amount: 65_000 },
    });
    await act('handOver', { id: 'a', tender: cash('p', 65_000) });
    clock.now += 3 * DAY;
    expect((await get('a')).state).toBe('overdue');
    await act('advance', { id: 'a', state: 'returned' });
    expect(await act('find', { show: 'refunds' })).toMatchObject([{ account: { toRefund: 50_000 } }]);
  });
});

test('counter staff give a rental’s deposit back, but a refund takes a manager', async () => {
  const { act, as, get, folder } = await shop(wifi({ deposit: 50_000 }));
  const staff = (name, input) => as('counter')(`reservations.${name}`, input);
  await act('reserve', hold('a', { payment: { amount: 30_000, method: 'cash' } }));
  await staff('advance', { id: 'a', state: 'refunded' });
  for (const name of ['refund', 'giveBack']) {
    await expect(staff(name, { id: 'a', tender: cash('r', 30_000) })).rejects.toThrow('common.notAllowed');
  }

  await act('reserve', rent('b', '2027-01-04'));
  await staff('handOver', { id: 'b', tender: cash('p', 55_000) });
  await staff('advance', { id: 'b', state: 'returned' });
  const person = { id: 'lan', name: 'Nguyễn Lan', roles: ['counter'] };
  await act('giveBack', { id: 'b', tender: cash('d', 50_000) }, { person });
  expect((await get('b')).account).toMatchObject({ paid: 5000, toRefund: 0 });
  expect(filesHolding(folder, person.name)).toEqual([]);
});

test('a real count of a sample item still holds once the samples have gone', async () => {
  const { call } = await testDesk({ sample: true });
  const { sku } = (await call('reservations.items')).find(({ onHand }) => onHand === 3);
  await call('reservations.setStock', { sku, count: 5 });
  await call('accounts.removeSamples');
  expect(await call('reservations.items')).toMatchObject([{ sku, onHand: 5, held: 0 }]);
});

test('a slot takes one more than ten for no-shows, and only within opening hours', async () => {
  const { act } = await shop({
    item: { sku: 'vi', type: 'appointment', name: 'Tiếng Việt', language: 'vi', units: 10, overbooking: 10 },
  });
  const book = (key, from, time) => act('reserve', { key, lines: [{ sku: 'vi', from, time }] });
  const answers = await Promise.all(Array.from({ length: 12 }, (_, n) => book(`k${n}`, '2027-01-05', '19:30')));
  expect(answers.filter(({ status }) => status === 'confirmed')).toHaveLength(11);
  expect(await act('calendar', { from: '2027-01-05', to: '2027-01-05' })).toHaveLength(11);
  await expect(book('late', '2027-01-05', '20:00')).rejects.toMatchObject(refusal('badPeriod'));
  await expect(book('sunday', '2027-01-10', '11:00')).rejects.toMatchObject(refusal('badPeriod'));
});

test('an appointment that nobody came to leaves the open list by itself', async () => {
  const { act, clock } = await shop({ item: { sku: 'vi', type: 'appointment', name: 'Tiếng Việt', units: 1 } });
  await act('reserve', { key: 'a', lines: [{ sku: 'vi', from: '2027-01-04', time: '11:00' }] });
  expect(await act('find', { show: 'open' })).toHaveLength(1);
  clock.now += DAY;
  expect([await act('find', { show: 'open' }), await act('find', { query: 'tiếng' })]).toMatchObject([
    [],
    [{ state: 'expired' }],
  ]);
});

test('closing the day lists payments and refunds per person, by the day in Seoul', async () => {
  const { act, as, clock } = await shop();
  await as('counter')('reservations.reserve', hold('a', { payment: { amount: 50_000, method: 'cash' } }));
  await as('manager')(
    'reservations.reserve',
    rent('b', '2027-01-05', '2027-01-05', { payment: { amount: 5000, method: 'card' } }),
  );
  await as('manager')('reservations.refund', { id: 'a', cancel: true, tender: cash('r', 20_000) });
  await act('closeDay', { day: '2027-01-04', cashCounted: 29_000 });
  clock.now = Date.parse('2027-01-05T00:00+09:00');
  await act('refund', { id: 'a', tender: cash('tomorrow', 30_000) });

  expect(await act('takings', { day: '2027-01-04' })).toMatchObject({
    net: 35_000,
    people: [
      { name: 'counter', taken: 50_000, refunded: 0 },
      { name: 'manager', taken: 5000, refunded: 20_000, methods: { cash: -20_000, card: 5000 } },
    ],
    closing: { entries: 3, cashExpected: 30_000, cashCounted: 29_000 },
  });
  await expect(as('counter')('reservations.takings', { day: '2027-01-04' })).rejects.toMatchObject({
    code: 'common.notAllowed',
  });
});

test('a receipt is in the customer’s language and in Korean, with ink in every word', async () => {
  const { act } = await shop(wifi({ deposit: 50_000 }));
  await act(
    'reserve',
    rent('R-1', '2027-01-05', '2027-01-07', { language: 'ne', payment: { amount: 20_000, method: 'cash' } }),
  );
  const { bytes } = await act('receipt', { id: 'R-1' });
  for (const expected of ['R-1', 'रसिद', '접수증', '15,000', '50,000', '45,000'])
    expect(await pdfText(bytes)).toContain(expected);
  expect(await blankWords(bytes)).toEqual([]);
});

test('the index of open reservations and the tallies agree with the records, and drift is noticed', async () => {
  const { act, store } = await shop();
  await act('reserve', rent('out', '2027-01-04', '2027-01-05'));
  await act('handOver', { id: 'out', tender: cash('p', 10_000) });
  for (const key of ['cancelled', 'refused']) await act('reserve', hold(key));
  await act('advance', { id: 'cancelled', state: 'cancelled' });
  await act('reserve', hold('waiting'));
  expect(store.find(reservationKind, 'WHERE open ORDER BY row')).toEqual(
    store.find(reservationKind, 'ORDER BY row').filter(isOpen),
  );
  expect(unitsTaken.drift(store, store.scan(reservationKind))).toBe(0);
  store.db.exec(`DELETE FROM units_taken WHERE sku = 'wifi'`);
  expect(unitsTaken.drift(store, store.scan(reservationKind))).toBe(2);
});

test('the command line sets stock, reserves and lists', async () => {
  const folder = testFolder();
  await changgu(folder, ['init', '--owner', 'owner']);
  await changgu(folder, ['stock', 'set', 'S25', '1']);
  const reserve = async (key) => (await changgu(folder, ['reserve', '--sku', 'S25', '--key', key, '--json'])).json;
  expect([await reserve('a'), await reserve('b')]).toEqual([
    { key: 'a', status: 'confirmed' },
    { key: 'b', status: 'refused' },
  ]);
  expect((await changgu(folder, ['reservations', 'list', '--json'])).json).toMatchObject([
    { key: 'a', sku: 'S25', status: 'confirmed' },
    { key: 'b', status: 'refused' },
  ]);
});
