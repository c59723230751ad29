// Orders as the tests and benchmarks of reservations write them.
import { addDays, dayInSeoul } from '#core/calendar.ts';
import { reservationKind } from '#core/reservations/kinds.ts';
import { Reservation } from '#core/reservations/reservation.ts';
import { pushQuery } from './push.ts';

export const IMEI = '356938035643809';

export const inDays = (days) => addDays(dayInSeoul(Date.now()), days);

export const wifi = (changes = {}) => ({
  item: { sku: 'wifi', type: 'rental', name: '포켓 Wi-Fi', units: 2, dailyPrice: 5000, ...changes },
});

export const hold = (key, more = {}) => ({ key, lines: [{ sku: 'phone' }], ...more });

export const rent = (key, from, to = from, more = {}) => ({ key, lines: [{ sku: 'wifi', from, to }], ...more });

export const cash = (key, amount) => ({ key, amount, method: 'cash' });

/** An order as a joined desk sends it. */
export const requestOf = (order, states = ['awaiting']) =>
  Reservation.parse({
    type: order.lines[0].from ? 'rental' : 'stock',
    language: 'ko',
    history: states.map((state) => ({ state, at: 0, person: '' })),
    verdict: {
      status: 'requested',
      by: 'desk',
      cause: null,
      sku: null,
      rent: 0,
      deposit: 0,
      expiresAt: null,
      expired: false,
    },
    ...order,
  });

/** The statement by which a desk pushes new reservations. */
export const pushOf = (requests) =>
  pushQuery(
    reservationKind,
    'insert',
    requests.map((fields) => ({ record: fields.key, fields })),
  );

export const STOCK_IN_SQL = `
  WITH item AS (INSERT INTO reservable (sku, type, name) VALUES ($1, 'stock', $1))
  INSERT INTO stock_movement (sku, type, change, at, person, desk, alone) VALUES ($1, 'received', $2, 0, '', 'psql', false)`;
