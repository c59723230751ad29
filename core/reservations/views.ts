// Reservations as screens and receipts show them.
import { z } from 'zod';
import { recordAccess } from '../accounts/audit.ts';
import { type Day, day, daysBetween } from '../calendar.ts';
import { contactKind } from '../counter/kinds.ts';
import { byId, type Context, nothing, operation } from '../operation.ts';
import type { Row } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { expireWhatIsDue, serverJudges } from './booking.ts';
import { ceilingOf, dayPrice, daysFrom, slotsOf } from './capacity.ts';
import { itemKind, paymentKind, reservationKind } from './kinds.ts';
import { DAYS_AHEAD, type Reservation, sku } from './reservation.ts';
import { accountOf, isOpen, shortCode, stateOf, statusOf } from './states.ts';
import { paidFor, takenIn } from './tallies.ts';

const LISTED = 200;

export function viewOf(store: Store, reservation: Row<Reservation>, today: Day) {
  const { id, lines } = reservation;
  return {
    ...reservation,
    code: shortCode(id),
    status: statusOf(reservation, serverJudges(store, id)),
    state: stateOf(reservation, today),
    open: isOpen(reservation),
    lines: lines.map((line) => ({ ...line, name: store.get(itemKind, line.sku)?.name ?? line.sku })),
    account: accountOf(reservation, paidFor(store, id)),
  };
}
export type ReservationView = ReturnType<typeof viewOf>;

/** Closed reservations on which money is still to be given back. */
export function refundsToMake({ store, today }: Pick<Context, 'store' | 'today'>): ReservationView[] {
  const due = store.find(reservationKind, 'WHERE id IN (SELECT id FROM refund_due)');
  return due.map((reservation) => viewOf(store, reservation, today));
}

/** By its number or key, its IMEI, its customer or its item; newest first. */
function search(store: Store, query: string): Row<Reservation>[] {
  const plain = (text: string) => text.toLowerCase().replaceAll('-', '');
  const wanted = plain(query);
  const idsOf = (records: readonly { id: string }[]) => JSON.stringify(records.map(({ id }) => id));
  const customers = store.all(contactKind).filter(({ name, reach }) => plain(`${name} ${reach}`).includes(wanted));
  const items = store.all(itemKind).filter(({ name }) => plain(name).includes(wanted));
  const newest = (condition: string) =>
    `SELECT row FROM (SELECT row FROM reservation WHERE ${condition} ORDER BY made_at DESC LIMIT ${LISTED})`;
  const ways = [
    'id = :query',
    `code BETWEEN upper(:query) AND upper(:query) || '~'`,
    'imei = :query',
    'contact IN (SELECT value FROM json_each(:customers))',
    'first_sku IN (SELECT value FROM json_each(:items))',
  ];
  return store.find(
    reservationKind,
    `WHERE row IN (${ways.map(newest).join(' UNION ')}) ORDER BY made_at DESC LIMIT ${LISTED}`,
    { query, customers: idsOf(customers), items: idsOf(items) },
  );
}

const span = z
  .object({ from: day, to: day })
  .refine(({ from, to }) => from <= to && daysBetween(from, to) <= DAYS_AHEAD);

export const viewOperations = {
  /** Everything, oldest first, for the command line. */
  list: operation({
    input: nothing,
    permission: 'serve',
    background: true,
    async run(_, { store, today }) {
      await expireWhatIsDue(store);
      return store.find(reservationKind, 'ORDER BY row').map((each) => viewOf(store, each, today));
    },
  }),

  /** A query looks at all of them: whoever asks at the counter does not know its state. */
  find: operation({
    input: z.object({
      show: z.enum(['open', 'refunds', 'all']).default('all'),
      query: z.string().trim().normalize().max(200).default(''),
    }),
    permission: 'serve',
    run({ show, query }, context) {
      const { store, today } = context;
      const newest = `ORDER BY made_at DESC LIMIT ${LISTED}`;
      const view = (found: Row<Reservation>[]) => found.map((each) => viewOf(store, each, today));
      if (query) return view(search(store, query));
      if (show === 'refunds') return refundsToMake(context);
      if (show === 'all') return view(store.find(reservationKind, newest));
      return view(
        store.find(reservationKind, `WHERE open = 1 AND (+type <> 'appointment' OR +first_day >= ?) ${newest}`, today),
      );
    },
  }),

  ofQuote: operation({
    input: byId,
    permission: 'serve',
    run: ({ id }, { store, today }) =>
      store.find(reservationKind, 'WHERE quote = ? ORDER BY made_at', id).map((each) => viewOf(store, each, today)),
  }),

  get: operation({
    input: byId,
    permission: 'serve',
    async run({ id }, context) {
      const { store, today } = context;
      const view = viewOf(store, store.require(reservationKind, id), today);
      const payments = store.find(paymentKind, 'WHERE reservation = ?', id).sort((a, b) => a.at - b.at);
      const contact = store.get(contactKind, view.contact ?? '');
      if (contact) await recordAccess(context, 'view', contactKind, contact.id);
      return { ...view, payments, customer: contact ? { name: contact.name, reach: contact.reach } : null };
    },
  }),

  /** What is free of a rental on each day, and at what price. On a joined desk it is only a hint. */
  availability: operation({
    input: z.object({ sku, span }),
    permission: 'serve',
    run({ sku, span: { from, to } }, { store }) {
      const item = store.require(itemKind, sku);
      const days = daysFrom(from, to);
      return takenIn(store, sku, days).map((taken, index) => {
        return { day: days[index] ?? from, taken, free: ceilingOf(item, 0) - taken, price: dayPrice(item, taken) };
      });
    },
  }),

  slots: operation({
    input: z.object({ sku, day }),
    permission: 'serve',
    run({ sku, day }, { store }) {
      const item = store.require(itemKind, sku);
      const times = slotsOf(item, day);
      const taken = takenIn(
        store,
        sku,
        times.map((time) => `${day} ${time}`),
      );
      return times.map((time, index) => ({ time, free: ceilingOf(item, 0) - (taken[index] ?? 0) }));
    },
  }),

  /** The appointments of these days, and the rentals that begin or end in them. */
  calendar: operation({
    input: span,
    permission: 'serve',
    run({ from, to }, { store, today }) {
      const appointments = store.find(
        reservationKind,
        `WHERE type = 'appointment' AND first_day BETWEEN ? AND ? AND state IN ('paid', 'fulfilled')`,
        from,
        to,
      );
      const rentals = store.find(reservationKind, `WHERE open = 1 AND +type = 'rental'`);
      const within = (date: Day | null): date is Day => date !== null && from <= date && date <= to;
      return [...appointments, ...rentals].flatMap((reservation) =>
        reservation.verdict.status === 'refused' ||
        !reservation.lines.some((line) => within(line.from) || within(line.to))
          ? []
          : viewOf(store, reservation, today),
      );
    },
  }),
};
