import { addDays, weekdayOf } from '../calendar.ts';
import { KOREAN, LAST_RESORT } from '../language/language.ts';
import type { Context } from '../operation.ts';
import { handOver, Order, pay, reserve } from './booking.ts';
import { itemKind, reservationKind } from './kinds.ts';
import { stockItem } from './reservation.ts';
import { move } from './stock.ts';

const PHONES = [
  ['KT', '갤럭시 S25', '256GB', '네이비', 3],
  ['KT', '갤럭시 A16', '128GB', '블랙', 5],
  ['SKT', 'iPhone 16', '128GB', '화이트', 1],
  ['SKT', '갤럭시 A16', '128GB', '그레이', 4],
  ['LG U+', '갤럭시 A16', '128GB', '블랙', 4],
  ['LG U+', '갤럭시 A36', '128GB', '라벤더', 2],
] as const;

export function addSampleReservations({ write, today, person, languages }: Context): Promise<void> {
  return write((tx) => {
    const [galaxy, budget] = PHONES.map(([carrier, model, storage, colour, change]) => {
      const { sku } = tx.put(itemKind, stockItem({ carrier, model, storage, colour }));
      move(tx, { sku, type: 'received', change });
      return sku;
    });
    const surge = [
      { occupancy: 50, raise: 10 },
      { occupancy: 80, raise: 30 },
    ];
    tx.put(itemKind, {
      sku: 'sample-wifi',
      type: 'rental',
      name: '포켓 Wi-Fi',
      units: 6,
      dailyPrice: 4_400,
      deposit: 50_000,
      surge,
    });
    tx.put(itemKind, {
      sku: 'sample-phone',
      type: 'rental',
      name: '임대폰 갤럭시 A15',
      units: 3,
      dailyPrice: 3_300,
      deposit: 100_000,
    });

    const spoken = languages
      .list()
      .filter(({ code }) => code !== KOREAN)
      .slice(0, 3);
    const order = (key: string, line: object, more: object = {}) =>
      reserve(tx, Order.parse({ key, lines: [line], language: LAST_RESORT, ...more }), person).id;
    for (const [index, { code: language, name }] of spoken.entries()) {
      const { sku } = tx.put(itemKind, {
        sku: `sample-${language}`,
        type: 'appointment',
        name,
        language,
        units: 1,
        overbooking: 10,
      });
      const from = addDays(today, index + Number(weekdayOf(addDays(today, index)) === 0));
      order(`A-30${index + 1}`, { sku, from, time: `${14 + index}:30` }, { language });
    }
    order('S-101', { sku: galaxy }, { quotedPrice: 107_700, payment: { amount: 50_000, method: 'card' } });
    order('S-102', { sku: budget }, { quotedPrice: 7_700 });
    order('R-201', { sku: 'sample-wifi', quantity: 3, from: addDays(today, 2), to: addDays(today, 6) });
    const out = order('R-202', { sku: 'sample-wifi', from: today, to: addDays(today, 3) });
    const { verdict } = tx.store.require(reservationKind, out);
    pay(tx, out, { key: `${out}/first`, amount: verdict.rent + verdict.deposit, method: 'cash' }, person);
    handOver(tx, out, [], person);
  });
}
