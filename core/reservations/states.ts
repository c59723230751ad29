// A reservation's life. The server's rules are generated from the same table.
import type { Day } from '../calendar.ts';
import type { Reservation, State } from './reservation.ts';

/** What staff can do next. `expired` follows from the verdict and `overdue` from the date, so nobody sets them. */
export const NEXT_STATES: Partial<Record<State, readonly State[]>> = {
  awaiting: ['paid', 'paymentFailed', 'cancelled'],
  paid: ['fulfilled', 'refunded'],
  fulfilled: ['returned'],
};

/** The last state that staff set. */
export function lastState({ history }: Pick<Reservation, 'history'>): State {
  return history.at(-1)?.state ?? 'awaiting';
}

export function wentThrough(reservation: Pick<Reservation, 'history'>): boolean {
  return ['fulfilled', 'returned'].includes(lastState(reservation));
}

export function lastDay({ lines }: Pick<Reservation, 'lines'>): Day | null {
  return (
    lines
      .flatMap(({ from, to }) => to ?? from ?? [])
      .sort()
      .at(-1) ?? null
  );
}

export function stateOf(reservation: Reservation, today: Day): State {
  const state = lastState(reservation);
  if (reservation.verdict.expired && state === 'awaiting') return 'expired';
  if ((lastDay(reservation) ?? today) >= today) return state;
  // An appointment that nobody came to is over by itself.
  if (reservation.type === 'appointment') return state === 'paid' ? 'expired' : state;
  return state === 'fulfilled' ? 'overdue' : state;
}

/** Whether it takes up capacity. A phone handed over has left the stock instead, as a sale. */
export function isOpen(reservation: Reservation): boolean {
  const { verdict, type } = reservation;
  const state = lastState(reservation);
  if (verdict.status === 'refused') return false;
  return state === 'paid' || (state === 'awaiting' && !verdict.expired) || (state === 'fulfilled' && type === 'rental');
}

export function takesCapacity(reservation: Reservation): boolean {
  return isOpen(reservation) || (reservation.type === 'appointment' && lastState(reservation) === 'fulfilled');
}

/** What a desk confirmed by itself is a request again once the desk has joined. */
export function statusOf(reservation: Reservation, joined: boolean): Reservation['verdict']['status'] {
  const { status, by } = reservation.verdict;
  return joined && by === 'desk' && isOpen(reservation) ? 'requested' : status;
}

export function mayBecome(reservation: Reservation, next: State): boolean {
  if (next === 'returned' && reservation.type !== 'rental') return false;
  return isOpen(reservation) && (NEXT_STATES[lastState(reservation)]?.includes(next) ?? false);
}

export interface Account {
  /** The price and any deposit. */
  total: number;
  /** Payments less refunds. */
  paid: number;
  toPay: number;
  toRefund: number;
}

/** What is owed either way. When a reservation falls through, all that was paid is a refund to make. */
export function accountOf(reservation: Reservation, paid: number): Account {
  const { quotedPrice, verdict } = reservation;
  const state = lastState(reservation);
  const total = quotedPrice + verdict.rent + verdict.deposit;
  const stands = isOpen(reservation) || state === 'fulfilled';
  const owed = state === 'returned' ? verdict.rent : stands ? total : 0;
  // A deposit on a phone may exceed what its quote asks at the till. The excess goes back at the hand-over.
  const keepsAll = stands && reservation.type === 'stock' && (state !== 'fulfilled' || reservation.quote === null);
  return { total, paid, toPay: Math.max(0, owed - paid), toRefund: keepsAll ? 0 : Math.max(0, paid - owed) };
}

/** What a customer is asked for at the counter. */
export function shortCode(key: string): string {
  return key.length > 12 ? key.slice(-6).toUpperCase() : key;
}

/** Fifteen digits, of which the last is a Luhn check. */
export function isImei(text: string): boolean {
  const digits = Array.from(text, Number).map((digit, index) =>
    index % 2 ? ((digit * 2) % 10) + Math.floor(digit / 5) : digit,
  );
  return /^\d{15}$/.test(text) && digits.reduce((sum, digit) => sum + digit) % 10 === 0;
}
