import { randomInt, randomUUID } from 'node:crypto';
import { addDays, DAY, dayInSeoul } from '#core/calendar.ts';
import { advance, handOver, Order, pay, refund, reserve } from '#core/reservations/booking.ts';
import { itemKind } from '#core/reservations/kinds.ts';
import { move } from '#core/reservations/stock.ts';

const PER_DAY = 10;
const PHONES = 100;
const STAFF = ['가', '나', '다'].map((name) => ({ id: name, name, roles: ['counter'] }));

/** More data is a longer history: ten reservations a day, of which the last weeks' are still open. */
export async function seed({ store, clock }, factor) {
  const [present, days] = [clock.now, Math.round((5000 * factor) / PER_DAY)];
  const now = store.clock();
  await store.write((tx) => {
    tx.put(itemKind, {
      sku: 'wifi',
      type: 'rental',
      name: '포켓 Wi-Fi',
      units: 500,
      dailyPrice: 4400,
      deposit: 50_000,
      surge: [{ occupancy: 5, raise: 10 }],
    });
    tx.put(itemKind, { sku: 'vi', type: 'appointment', name: 'Tiếng Việt', language: 'vi', units: 20, closedOn: [] });
    for (let phone = 0; phone < PHONES; phone++) {
      tx.put(itemKind, { sku: `phone-${phone}`, type: 'stock', name: `갤럭시 S${phone} 256GB` });
      move(tx, { sku: `phone-${phone}`, type: 'received', change: 100_000 });
    }
  });

  for (let ago = days - 1; ago >= 0; ago--) {
    clock.now = now - ago * DAY;
    await store.write((tx) => {
      const today = dayInSeoul(tx.now);
      for (let index = 0; index < PER_DAY; index++) {
        const person = STAFF[index % STAFF.length];
        const line = [
          { sku: 'wifi', from: today, to: addDays(today, randomInt(7)) },
          { sku: 'vi', from: today, time: `1${randomInt(10)}:30` },
        ][index] ?? { sku: `phone-${randomInt(PHONES)}` };
        const { id, type, verdict } = reserve(tx, Order.parse({ key: randomUUID(), lines: [line] }), person);
        const tender = (amount) => ({ key: randomUUID(), amount, method: 'card' });
        if (type !== 'appointment') pay(tx, id, tender(verdict.rent + verdict.deposit || 50_000), person);
        if (ago < 25) continue;
        handOver(tx, id, [], person);
        if (type !== 'rental') continue;
        advance(tx, id, 'returned', person);
        refund(tx, id, tender(verdict.deposit), person);
      }
    });
  }
  clock.now = present;
}

export async function trials(desk) {
  const [{ id, code }] = await desk.call('reservations.find', { show: 'open' });
  const today = dayInSeoul(desk.store.clock());
  const week = { from: today, to: addDays(today, 6) };
  const trial = (name, input, more = {}) => ({ name: `reservations.${name}`, input, ...more });
  return [
    ...['open', 'refunds', 'all'].map((show) => trial('find', () => ({ show }), { label: show })),
    trial('find', () => ({ query: code }), { label: 'by number' }),
    trial('find', () => ({ query: '갤럭시' }), { label: 'by item' }),
    trial('get', () => ({ id })),
    trial('items', () => undefined),
    trial('movements', () => ({ sku: 'phone-1' })),
    trial('calendar', () => week),
    trial('availability', () => ({ sku: 'wifi', span: week })),
    trial('slots', () => ({ sku: 'vi', day: today })),
    trial('estimate', () => ({ lines: [{ sku: 'wifi', ...week }] })),
    trial('takings', () => ({ day: addDays(today, -1) })),
    trial('reserve', () => ({ key: randomUUID(), lines: [{ sku: 'phone-2' }] })),
    trial('pay', () => ({ id, tender: { key: randomUUID(), amount: 1, method: 'cash' } })),
    trial('move', () => ({ sku: 'phone-3', type: 'received', quantity: 1 })),
    trial('receipt', () => ({ id, language: 'vi' })),
    trial('list', () => undefined, { bulk: true }),
  ];
}

export const commands = [
  ['stock', 'list'],
  ['stock', 'set', 'phone-4', '5'],
  ['reserve', '--sku', 'phone-5', '--key', 'again'],
  ['reservations', 'list'],
];
