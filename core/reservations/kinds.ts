import { instantInSeoul } from '../calendar.ts';
import { contactKind } from '../counter/kinds.ts';
import { kind } from '../store/kind.ts';
import { Closing, Item, Movement, Payment, Reservation } from './reservation.ts';
import { isOpen, lastDay } from './states.ts';
import { unitsOnHand, unitsTaken } from './tallies.ts';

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
      // What the shop keeps of one that is over, as in `accountOf`; null where it keeps whatever was paid.
      kept: `CASE WHEN open OR type = 'appointment' THEN NULL WHEN state = 'returned' THEN data ->> '$.verdict.rent'
        WHEN state <> 'fulfilled' THEN 0 WHEN quote IS NOT NULL THEN data ->> 'quotedPrice' END`,
      first_day: `data ->> '$.lines[0].from'`,
    },
  ],
  indexes: [
    '(made_at)',
    '(open, made_at)',
    `(expires_at) WHERE open AND state = 'awaiting'`,
    '(type, first_day)',
    '(kept, id) WHERE kept IS NOT NULL',
    '(quote)',
    '(contact)',
  ],
  derived: [unitsTaken],
  server: { permanent: true },
  belongsTo: {
    kind: contactKind.name,
    field: 'contact',
    kept: true,
    neededUntil(reservation) {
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
  columns: ['reservation', 'day', 'amount'],
  indexes: ['(reservation, amount)', '(day)'],
  server: { permanent: true },
});

/** What the till held against what it should, as the manager left it. A day may be closed again. */
export const closingKind = kind({
  name: 'day_closing',
  area: 'counter',
  merge: 'append',
  schema: Closing,
  columns: ['day', 'at'],
  indexes: ['(day, at)'],
});
