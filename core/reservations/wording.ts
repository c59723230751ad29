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
