// The desk's running totals, so that availability is a look-up and never a sum over history.
import type { Derived } from '../store/derived.ts';
import type { Store } from '../store/store.ts';
import { type Period, periodsOf } from './capacity.ts';
import type { Line, Movement, Payment, Reservation } from './reservation.ts';
import { accountOf, takesCapacity } from './states.ts';

type Entry = [sku: string, period: Period, units: number];

/** A table of sums per item and period, to which each record contributes `entriesOf` it. */
function tally<Data>(name: string, entriesOf: (record: Data) => Entry[]): Derived<Data> {
  return {
    name,
    tables: {
      [name]: `CREATE TABLE ${name} (sku TEXT, period TEXT, units INTEGER NOT NULL, PRIMARY KEY (sku, period)) STRICT, WITHOUT ROWID`,
    },
    update(store, changes) {
      const add = store.sql(
        `INSERT INTO ${name} VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET units = units + excluded.units`,
      );
      for (const { before, after } of changes) {
        for (const [sku, period, units] of before ? entriesOf(before) : []) add.run(sku, period, -units);
        for (const entry of after ? entriesOf(after) : []) add.run(entry);
      }
    },
    drift(store, records) {
      const balance = new Map<string, number>();
      const add = ([sku, period, units]: Entry) =>
        balance.set(`${sku}\n${period}`, (balance.get(`${sku}\n${period}`) ?? 0) + units);
      for (const [, record] of records) entriesOf(record).forEach(add);
      for (const entry of store.sql<Entry>(`SELECT sku, period, -units FROM ${name}`).raw().iterate()) add(entry);
      return [...balance.values()].filter(Boolean).length;
    },
  };
}

export const unitsTaken = tally<Reservation>('units_taken', (reservation) =>
  takesCapacity(reservation)
    ? reservation.lines.flatMap((line) => periodsOf(line).map((period): Entry => [line.sku, period, line.quantity]))
    : [],
);

export const unitsOnHand = tally<Movement>('units_on_hand', ({ sku, change }) => [[sku, '', change]]);

export function paidFor(store: Store, id: string): number {
  return store.value<number>('SELECT total(amount) FROM payment WHERE reservation = ?', id) ?? 0;
}

const owesRefund = (store: Store, id: string, reservation: Reservation) =>
  accountOf(reservation, paidFor(store, id)).toRefund > 0;

function reviewRefund(store: Store, id: string): void {
  const json = store.value<string>('SELECT data FROM reservation WHERE id = ?', id);
  const isDue = json !== undefined && owesRefund(store, id, JSON.parse(json));
  store.sql(isDue ? 'INSERT OR IGNORE INTO refund_due VALUES (?)' : 'DELETE FROM refund_due WHERE id = ?').run(id);
}

/** The reservations on which money is to be given back. A reservation and its payments may arrive in either order. */
export const refundsDue: Derived<Reservation> = {
  name: 'refund_due',
  tables: { refund_due: 'CREATE TABLE refund_due (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID' },
  update: (store, changes) => changes.forEach(({ before, after = before }) => after && reviewRefund(store, after.id)),
  drift(store, records) {
    const due = new Set<string>();
    for (const [, record] of records) if (owesRefund(store, record.id, record)) due.add(record.id);
    return due.symmetricDifference(new Set(store.values<string>('SELECT id FROM refund_due'))).size;
  },
};

export const refundsAfterPayment: Derived<Payment> = {
  name: 'refund_after_payment',
  tables: {},
  update: (store, changes) =>
    changes.forEach(({ before, after = before }) => after && reviewRefund(store, after.reservation)),
  // The table is that of `refundsDue`, which checks it.
  drift: () => 0,
};

export function onHand(store: Store, sku: string): number {
  return store.value<number>('SELECT units FROM units_on_hand WHERE sku = ?', sku) ?? 0;
}

/** What is taken of an item in each of these periods, which are in order. */
export function takenIn(store: Store, sku: Line['sku'], periods: Period[]): number[] {
  const rows = store
    .sql<[Period, number]>('SELECT period, units FROM units_taken WHERE sku = ? AND period BETWEEN ? AND ?')
    .raw()
    .all(sku, periods[0] ?? '', periods.at(-1) ?? '');
  const taken = new Map(rows);
  return periods.map((period) => taken.get(period) ?? 0);
}
