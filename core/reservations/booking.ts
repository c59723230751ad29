// Making a reservation and moving it on, each inside the caller's transaction.
import { z } from 'zod';
import { dayInSeoul, HOUR } from '../calendar.ts';
import { KOREAN, languageCode } from '../language/language.ts';
import type { Person } from '../permissions.ts';
import { Refusal } from '../refusal.ts';
import { isJoined } from '../server/membership.ts';
import type { Row } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { type Demand, fitsItem, judge, periodsOf } from './capacity.ts';
import { itemKind, paymentKind, reservationKind } from './kinds.ts';
import { type Line, type Method, METHODS, Reservation, type State, won } from './reservation.ts';
import { accountOf, isImei, isOpen, lastState, mayBecome, statusOf } from './states.ts';
import { move } from './stock.ts';
import { onHand, paidFor, takenIn } from './tallies.ts';

/** `key` is made when the form opens, so money is recorded once however often it is sent. */
export const Tender = z.object({ key: z.string().min(1).max(200), amount: won, method: z.enum(METHODS) });
export type Tender = z.output<typeof Tender>;

export const Order = Reservation.pick({ key: true, lines: true, quotedPrice: true, quote: true, contact: true }).extend(
  {
    language: languageCode.default(KOREAN),
    /** Taken at the till with the order. */
    payment: Tender.omit({ key: true }).optional(),
  },
);
export type Order = z.output<typeof Order>;

/** Samples never reach the server, so the desk goes on judging them. */
export function serverJudges(store: Store, key: string): boolean {
  return isJoined(store) && !store.isSample(reservationKind, key);
}

export function demandsOf(store: Store, lines: Line[]): Demand[] {
  const today = dayInSeoul(store.clock());
  const demands = lines.map((line) => {
    const item = store.get(itemKind, line.sku);
    if (!item || item.archived) throw new Refusal('reservations.unknownItem', { sku: line.sku });
    if (!fitsItem(line, item, today)) throw new Refusal('reservations.badPeriod', { name: item.name });
    return { line, item, onHand: onHand(store, item.sku), taken: takenIn(store, item.sku, periodsOf(line)) };
  });
  const distinct = (values: string[]) => new Set(values).size;
  if (distinct(lines.map(({ sku }) => sku)) < lines.length || distinct(demands.map(({ item }) => item.type)) > 1) {
    throw new Refusal('reservations.mixedOrder');
  }
  return demands;
}

/** Alone, the desk confirms or refuses at once. Joined, it records a request: what it knows of availability is a hint. */
export function reserve(tx: Transaction, { payment, ...order }: Order, person: Person): Row<Reservation> {
  const { store, now } = tx;
  const earlier = store.get(reservationKind, order.key);
  if (earlier) {
    const linesOf = ({ lines }: Pick<Order, 'lines'>) =>
      lines.map(({ sku, quantity, from, to, time }) => [sku, quantity, from, to, time]).join();
    if (linesOf(earlier) !== linesOf(order)) throw new Refusal('reservations.keyReused', { key: order.key });
    return earlier;
  }

  expireHolds(tx);
  const demands = demandsOf(store, order.lines);
  const type = demands[0]?.item.type ?? 'stock';
  const { sku: short, rent, deposit } = judge(demands);
  const joined = isJoined(store) && !tx.author.sample;
  const status = joined ? 'requested' : short ? 'refused' : 'confirmed';
  const refused = status === 'refused';
  // An appointment costs nothing, so it waits for no payment.
  const states: State[] = type === 'appointment' && !refused ? ['awaiting', 'paid'] : ['awaiting'];
  const holdHours = Math.min(...demands.map(({ item }) => item.holdHours));
  const made = tx.put(reservationKind, {
    ...order,
    type,
    history: states.map((state) => ({ state, at: now, person: person.id })),
    verdict: {
      status,
      by: 'desk',
      cause: refused ? 'full' : null,
      sku: refused ? short : null,
      rent,
      deposit,
      expiresAt: status === 'confirmed' ? now + holdHours * HOUR : null,
      expired: false,
    },
  });
  tx.flush();
  return payment?.amount && !refused ? pay(tx, made.id, { ...payment, key: `${made.id}/first` }, person) : made;
}

/** On a joined desk the server's clock does this, for all that the server judges. */
function dueToExpire(store: Store, now: number): Row<Reservation>[] {
  const due = store.find(reservationKind, `WHERE open AND state = 'awaiting' AND expires_at <= ?`, now);
  return due.filter(({ id }) => !serverJudges(store, id));
}

/** Writes only where something is due, so that it may precede a look-up. */
export async function expireWhatIsDue(store: Store): Promise<void> {
  if (dueToExpire(store, store.clock()).length > 0) await store.write(expireHolds);
}

export function expireHolds(tx: Transaction): void {
  for (const { id, verdict } of dueToExpire(tx.store, tx.now)) {
    tx.patch(reservationKind, id, { verdict: { ...verdict, expired: true } });
  }
  tx.flush();
}

/** Records a deposit or the balance. The first payment stops the hold from expiring. */
export function pay(tx: Transaction, id: string, tender: Tender, person: Person): Row<Reservation> {
  const reservation = current(tx, id);
  if (tx.store.get(paymentKind, tender.key)) return reservation;
  const { toPay } = accountOf(reservation, paidFor(tx.store, id));
  if (!isOpen(reservation) && toPay === 0) throw new Refusal('reservations.illegalChange');
  if (reservation.type !== 'stock' && tender.amount > toPay)
    throw new Refusal('reservations.overpaid', { amount: toPay });
  recordMoney(tx, id, tender, person);
  return lastState(reservation) === 'awaiting' ? advance(tx, id, 'paid', person) : reservation;
}

/** Gives back what is owed, or part of it. */
export function refund(tx: Transaction, id: string, tender: Tender, person: Person): void {
  if (tx.store.get(paymentKind, tender.key)) return;
  const { toRefund } = accountOf(current(tx, id), paidFor(tx.store, id));
  if (tender.amount > toRefund) throw new Refusal('reservations.overRefunded', { amount: toRefund });
  recordMoney(tx, id, { ...tender, amount: -tender.amount }, person);
}

/** Only what is confirmed and fully paid leaves the shop. A phone leaves the stock as a sale, under its IMEI. */
export function handOver(tx: Transaction, id: string, imeis: string[], person: Person): void {
  const { store } = tx;
  const reservation = current(tx, id);
  if (lastState(reservation) === 'fulfilled') return;
  if (statusOf(reservation, serverJudges(store, id)) !== 'confirmed') throw new Refusal('reservations.notConfirmed');
  // Outside its own days, a rental's unit may be promised to someone else.
  const today = dayInSeoul(tx.now);
  const offDays = reservation.lines.find(({ from, to }) => from && to && (today < from || today > to));
  if (offDays) throw new Refusal('reservations.notItsDays', { from: offDays.from ?? '', to: offDays.to ?? '' });
  const { toPay } = accountOf(reservation, paidFor(store, id));
  if (toPay > 0) throw new Refusal('reservations.unpaid', { amount: toPay });
  const mistyped = imeis.find((imei) => !isImei(imei));
  if (mistyped !== undefined) throw new Refusal('reservations.badImei', { imei: mistyped });

  if (lastState(reservation) === 'awaiting') advance(tx, id, 'paid', person);
  advance(tx, id, 'fulfilled', person);
  tx.patch(reservationKind, id, { imeis });
  if (reservation.type !== 'stock') return;
  for (const { sku, quantity } of reservation.lines) {
    move(tx, { id: `${id}/${sku}`, sku, type: 'sold', change: -quantity, reservation: id });
  }
}

export function advance(tx: Transaction, id: string, state: State, person: Person): Row<Reservation> {
  const reservation = current(tx, id);
  if (lastState(reservation) === state) return reservation;
  if (!mayBecome(reservation, state)) throw new Refusal('reservations.illegalChange');
  return tx.patch(reservationKind, id, { history: [...reservation.history, { state, at: tx.now, person: person.id }] });
}

function current(tx: Transaction, id: string): Row<Reservation> {
  expireHolds(tx);
  return tx.store.require(reservationKind, id);
}

function recordMoney(
  tx: Transaction,
  reservation: string,
  tender: { key: string; amount: number; method: Method },
  person: Person,
) {
  const { key: id, amount, method } = tender;
  if (amount === 0) return;
  const { now } = tx;
  tx.put(paymentKind, {
    id,
    reservation,
    amount,
    method,
    day: dayInSeoul(now),
    at: now,
    person: person.id,
    personName: person.name,
  });
}
