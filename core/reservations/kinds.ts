import { instantInSeoul } from '../calendar.ts';
import { contactKind } from '../counter/kinds.ts';
import { kind } from '../store/kind.ts';
import { Closing, Item, Movement, Payment, Reservation } from './reservation.ts';
import { isOpen, lastDay } from './states.ts';
import { refundsAfterPayment, refundsDue, unitsOnHand, unitsTaken } from './tallies.ts';

export const itemKind = kind({ name: 'reservable', area: 'counter', key: ['sku'], schema: Item });

export const movementKind = kind({
  name: 'stock_movement',
  area: 'counter',
  schema: Movement,
  columns: ['sku', 'type', 'at', 'review'],
  indexes: ['(sku, at)', `(sku) WHERE review = 'open'`],
  derived: [unitsOnHand],
  server: { permanent: true },
});

export const reservationKind = kind({
  name: 'reservation',
  area: 'counter',
  key: ['key'],
  schema: Reservation,
  columns: [
    'type',
    'quote',
    'contact',
    {
      made_at: `data ->> '$.history[0].at'`,
      state: `data ->> '$.history[#-1].state'`,
      expires_at: `data ->> '$.verdict.expiresAt'`,
      // `isOpen`, for an index.
      open: `data ->> '$.verdict.status' <> 'refused' AND CASE data ->> '$.history[#-1].state'
        WHEN 'awaiting' THEN NOT data ->> '$.verdict.expired' WHEN 'paid' THEN 1
        WHEN 'fulfilled' THEN data ->> 'type' = 'rental' ELSE 0 END`,
      // `shortCode`, and what else a customer may be found by.
      code: `upper(iif(length(id) > 12, substr(id, -6), id))`,
      imei: `data ->> '$.imeis[0]'`,
      first_sku: `data ->> '$.lines[0].sku'`,
      first_day: `data ->> '$.lines[0].from'`,
    },
  ],
  indexes: [
    '(made_at)',
    '(open, made_at)',
    `(expires_at) WHERE open AND state = 'awaiting'`,
    '(type, first_day)',
    '(code)',
    '(imei) WHERE imei IS NOT NULL',
    '(first_sku, made_at)',
    '(quote)',
    '(contact)',
  ],
  derived: [unitsTaken, refundsDue],
  server: { permanent: true },
  belongsTo: {
    kind: contactKind.name,
    field: 'contact',
    kept: true,
    neededUntil(reservation, store) {
      // Someone who is owed money must stay within reach.
      if (store.value('SELECT 1 FROM refund_due WHERE id = ?', reservation.key)) return Infinity;
      const lastStep = reservation.history.at(-1)?.at ?? 0;
      // Nobody closes the appointment of a customer who never came.
      if (reservation.type === 'appointment') return instantInSeoul(lastDay(reservation) ?? '1970-01-01', '23:59');
      return isOpen(reservation) ? Infinity : lastStep;
    },
  },
});

export const paymentKind = kind({
  name: 'payment',
  area: 'counter',
  merge: 'append',
  schema: Payment,
  personal: ['personName'],
  columns: ['reservation', 'day', 'amount'],
  indexes: ['(reservation, amount)', '(day)'],
  derived: [refundsAfterPayment],
  server: { permanent: true },
});

/** What the till held against what it should, as the manager left it. A day may be closed again. */
export const closingKind = kind({
  name: 'day_closing',
  area: 'counter',
  merge: 'append',
  schema: Closing,
  personal: ['personName'],
  columns: ['day', 'at'],
  indexes: ['(day, at)'],
});
