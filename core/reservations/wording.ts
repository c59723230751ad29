// How a reservation is told, alike on the screen and on the receipt.
import type { TFunction } from 'i18next';
import type { Formats } from '../language/formats.ts';
import type { Line } from './reservation.ts';
import type { ReservationView } from './views.ts';

export type ReservationTexts = TFunction<'reservations'>;

const OF_APPOINTMENT = { paid: 'booked', fulfilled: 'came', refunded: 'cancelled' } as const;

/** The one word for where it stands. Until it is confirmed, that is all that matters. */
export function standingOf({ status, state, type, open }: Pick<ReservationView, 'status' | 'state' | 'type' | 'open'>) {
  if (status === 'refused' || (status === 'requested' && open)) return status;
  if (type === 'appointment' && state in OF_APPOINTMENT) return OF_APPOINTMENT[state as keyof typeof OF_APPOINTMENT];
  // Whether the money has gone back is the account's to say.
  if (state === 'refunded') return 'cancelled';
  return state === 'fulfilled' && type === 'rental' ? 'out' : state;
}
export type Standing = ReturnType<typeof standingOf>;

export function periodOf({ from, to, time }: Line, { day }: Pick<Formats, 'day'>): string {
  if (!from) return '';
  return time ? `${day(from)} ${time}` : to && to !== from ? `${day(from)} – ${day(to)}` : day(from);
}

/** What the customer must know of where it stands. */
export function noticesOf(view: ReservationView): ((t: ReservationTexts) => string)[] {
  const { account, verdict } = view;
  const standing = standingOf(view);
  const notices: (((t: ReservationTexts) => string) | false)[] = [
    standing === 'requested' && ((t) => t('notices.requested')),
    standing === 'refused' && ((t) => t('notices.refused')),
    standing === 'awaiting' && verdict.expiresAt !== null && ((t) => t('notices.payBy', { until: verdict.expiresAt })),
    account.toRefund > 0 && ((t) => t('notices.refundDue', { amount: account.toRefund })),
  ];
  return notices.filter((notice) => notice !== false);
}

/** What it costs, by the key of each amount's label. One that fell through costs nothing. */
export function chargesOf({ quotedPrice, verdict, status, state, open }: ReservationView) {
  const stands = open || state === 'fulfilled';
  const charges = [
    ['receipt.quoted', stands ? quotedPrice : 0],
    [status === 'requested' ? 'receipt.rentEstimate' : 'rent', stands || state === 'returned' ? verdict.rent : 0],
    ['deposit', stands ? verdict.deposit : 0],
  ] as const;
  return charges.filter(([, amount]) => amount > 0);
}
